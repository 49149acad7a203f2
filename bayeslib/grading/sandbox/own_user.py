"""Where Linux has no Landlock, root gives each kernel an unprivileged user of its own."""

import os
import sysconfig
from pathlib import Path

import numpy

# Far above the numbers that accounts and containers are usually given.
_FIRST_USER = 0x70000000


def user_for(pid: int) -> int:
    """No two kernels that run at once have the same process id, so none share a user."""
    return _FIRST_USER + pid


def become(home: Path) -> None:
    """Take over `home`, which lies in a supervisor's folder, and give up root for good."""
    user = user_for(os.getpid())
    home.parents[1].chmod(0o711)
    os.chown(home.parent, 0, user)
    home.parent.chmod(0o710)
    for path in (home, *home.rglob("*")):
        os.chown(path, user, user)
    os.umask(0o077)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    for needed in (sysconfig.get_path("stdlib"), numpy.__file__, Path(__file__).parents[2], home):
        if not os.access(needed, os.R_OK):
            raise PermissionError(f"there is no Landlock, and only root can read {needed}")
