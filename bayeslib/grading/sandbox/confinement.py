"""Confining the calling process for good, on Linux, whether or not it is root's.

Landlock limits which files open, or else a user of its own does. A seccomp allow-list removes the
rest: sockets, new processes, signals to others, and changes to files that need no opening.
Resource limits cap what is left.
"""

import errno
import os
import resource
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import pyseccomp as seccomp  # type: ignore[import-untyped]
from landlock import FSAccess, Ruleset  # type: ignore[import-untyped]

import bayeslib
from bayeslib.grading.sandbox import limits, own_user

_PACKAGE = Path(bayeslib.__file__).resolve().parent
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /dev/urandom
    /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
"""
_HARMLESS_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate umask
    brk munmap mremap mprotect madvise futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    recvfrom sendto accept4 getsockname getpeername getsockopt eventfd2 sched_getparam
    sched_getscheduler getrandom uname sysinfo exit exit_group
    getpid getppid gettid getuid geteuid getgid getegid
"""
# From the kernel's headers; Python 3.11 has no names for them.
_CLONE_THREAD, _FIONBIO, _FIONCLEX, _FIOCLEX = 0x10000, 0x5421, 0x5450, 0x5451
_AF_UNIX, _SOCK_STREAM, _SOCK_TYPE_MASK, _MAP_SHARED = 1, 1, 0xF, 1
_F_DUPFD, _F_SETFL, _F_DUPFD_CLOEXEC = 0, 4, 1030


def restrict_files(folder: Path, hidden: tuple[str, ...], seconds: float) -> None:
    """From here on, read only Python and its libraries, and write only in `folder`."""
    _cap_resources(seconds)
    _local_sockets().load()
    try:
        ruleset = Ruleset()
    except OSError as error:
        if os.getuid() != 0:
            raise PermissionError("there is no Landlock, and the grader is not root") from error
        own_user.become(folder)
        return
    for path, access in _readable(hidden):
        if path.exists():
            ruleset.allow(path, rules=access)
    ruleset.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    ruleset.allow(folder)
    ruleset.apply()


def restrict_calls() -> None:
    """From here on, in every thread, open no socket and touch no other process."""
    calls = _allowed_calls()
    for name in ("kill", "tgkill"):
        calls.add_rule(seccomp.ALLOW, name, seccomp.Arg(0, seccomp.EQ, os.getpid()))
    calls.load()


def can_read(secret: str) -> bool:
    """The proof, for a confined kernel to run: whether this file, or one in this folder, opens."""
    # A user who can enter a folder could read what is put there later.
    if os.getuid() == own_user.user_for(os.getpid()) and os.access(f"{secret}/.", os.X_OK):
        return True
    inside = (Path(folder, name) for folder, _, names in os.walk(secret) for name in names)
    for path in filter(os.path.isfile, (Path(secret), *inside)):
        with suppress(PermissionError), path.open():
            return True
    return False


def prepare(hidden: tuple[str, ...]) -> None:
    """Work out the rules once, ahead of the forks that will apply them."""
    _readable(hidden)
    _local_sockets()
    _allowed_calls()


@cache
def _readable(hidden: tuple[str, ...]) -> list[tuple[Path, FSAccess]]:
    """Python, its libraries and the course's package, less the solutions and `hidden`."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    packages = [*site.getsitepackages(), site.getusersitepackages(), f"{sys.base_prefix}/lib"]
    # One environment may be laid over another. The rest of the path may be the instructor's own.
    packages += [path for path in sys.path if Path(path).name == "site-packages"]
    roots = {Path(path).resolve() for path in (*python, *packages, *_SYSTEM.split(), str(_PACKAGE))}
    secrets = {_PACKAGE / "grading", *map(Path, hidden)}
    return [rule for root in roots if root.exists() for rule in _all_but(secrets, root)]


def _all_but(secrets: set[Path], path: Path) -> Iterator[tuple[Path, FSAccess]]:
    """Landlock can only grant, so a folder that holds a secret is granted entry by entry."""
    if path in secrets or path.is_symlink():
        return
    if not path.is_dir():
        yield path, FSAccess.READ_FILE
    elif any(secret.is_relative_to(path) for secret in secrets):
        yield path, FSAccess.READ_DIR
        for entry in path.iterdir():
            yield from _all_but(secrets, entry)
    else:
        yield path, FSAccess.READ_DIR | FSAccess.READ_FILE


def _cap_resources(seconds: float) -> None:
    caps = {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + limits.MEMORY,
        resource.RLIMIT_CORE: 0,
        # This ends a loop even if every process that watches it has been killed.
        resource.RLIMIT_CPU: int(seconds) + 1,
        resource.RLIMIT_FSIZE: limits.DISK,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
    }
    for kind, cap in caps.items():
        ceiling = resource.getrlimit(kind)[1]
        lowest = cap if ceiling == resource.RLIM_INFINITY else min(cap, ceiling)
        resource.setrlimit(kind, (lowest, lowest))


@cache
def _local_sockets() -> seccomp.SyscallFilter:
    """ipykernel would listen on a port for the output of processes that it will never have."""
    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    refusal = seccomp.ERRNO(errno.EOPNOTSUPP)  # ZeroMQ aborts on EPERM.
    calls.add_rule(refusal, "socket", seccomp.Arg(0, seccomp.NE, _AF_UNIX))
    return calls


@cache
def _allowed_calls() -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    calls.set_attr(seccomp.Attr.CTL_TSYNC, 1)
    for name in _HARMLESS_CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    for name, *conditions in _conditional_calls():
        calls.add_rule(seccomp.ALLOW, name, *conditions)
    # A filter cannot see clone3's flags. This answer makes the C library use clone instead.
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # ZeroMQ aborts unless each new thread of its own is told that this worked.
    calls.add_rule(seccomp.ERRNO(0), "sched_setscheduler")
    return calls


def _conditional_calls() -> Iterator[tuple[str, *tuple[seccomp.Arg, ...]]]:
    def equal(position: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.EQ, value)

    def masked(position: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)

    yield "clone", masked(0, _CLONE_THREAD, _CLONE_THREAD)
    # Limits may be read but not set: root could raise its own.
    yield "prlimit64", equal(0, 0), equal(2, 0)
    # Shared memory could outlast its mapping, and so escape the cap.
    yield "mmap", masked(3, _MAP_SHARED, 0)
    # asyncio needs a pair of stream sockets, and such a pair reaches only itself.
    yield "socketpair", equal(0, _AF_UNIX), masked(1, _SOCK_TYPE_MASK, _SOCK_STREAM)
    # The other commands include F_SETOWN, which aims signals at any process.
    for command in (*range(_F_DUPFD, _F_SETFL + 1), _F_DUPFD_CLOEXEC):
        yield "fcntl", equal(1, command)
    for request in (_FIONBIO, _FIONCLEX, _FIOCLEX):
        yield "ioctl", equal(1, request)
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, masked(flags, os.O_TRUNC, 0)
        yield name, masked(flags, os.O_ACCMODE, os.O_WRONLY)
        yield name, masked(flags, os.O_ACCMODE, os.O_RDWR)
