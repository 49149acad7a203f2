"""Inside a kernel's process: start a stock ipykernel, and confine it before it takes any code."""
# mypy: allow-untyped-calls

import gc
import os
import shutil
import signal
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path

from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

from bayeslib.grading.sandbox import stand_ins
from bayeslib.grading.sandbox.jobs import Job, Settings

_FORGOTTEN = ("LD_LIBRARY_PATH", "PATH", "PYTHONPATH", "PYTHONUSERBASE", "XDG_CACHE_HOME")


def live(settings: Settings, job: Job, home: Path, supervisor: Connection) -> None:
    """Work in `home/work`. The first message says how to connect, or why nobody can."""
    _blank_descriptors(settings, keep=supervisor.fileno())
    _move_in(home, settings)
    try:
        if settings.confined:
            from bayeslib.grading.sandbox import confinement

            # Threads inherit this half, and ipykernel can still bind its sockets.
            confinement.restrict_files(home, tuple(settings.hidden), settings.allowance(job))
        app = IPKernelApp.instance(config=_configuration())
        app.initialize([])
        stand_ins.install(app.shell, job, supervisor)
        if settings.confined:
            # No file's mode or times can be changed, so a copy has the contents alone.
            shutil.copymode = shutil.copystat = lambda *_, **__: None
            confinement.restrict_calls()
    except Exception as error:  # Its own output goes nowhere.
        supervisor.send(f"the kernel did not start ({type(error).__name__}: {error})")
        return
    gc.enable()
    supervisor.send(app.get_connection_info())
    app.start()


def _configuration() -> Config:
    config = Config()
    if sys.platform != "win32":
        # A relative path, since a socket's is limited to about a hundred characters.
        config.IPKernelApp.update(transport="ipc", ip="../socket")
    config.IPKernelApp.update(connection_file="../connection.json", capture_fd_output=False)
    config.HistoryManager.enabled = False
    config.InteractiveShell.update(xmode="Plain", colors="nocolor")
    return config


def _move_in(home: Path, settings: Settings) -> None:
    os.chdir(home / "work")
    sys.dont_write_bytecode = True
    tempfile.tempdir = str(home)
    for name in _FORGOTTEN if settings.confined else ():
        os.environ.pop(name, None)
    os.environ.update(dict.fromkeys(("HOME", "IPYTHONDIR", "MPLCONFIGDIR", "TMPDIR"), str(home)))
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _blank_descriptors(settings: Settings, keep: int) -> None:
    """Point inherited files and pipes at nothing. Closed, their numbers would be reused."""
    nothing = os.open(os.devnull, os.O_RDWR)
    inherited = [path.name for path in Path("/proc/self/fd").iterdir()] if settings.forking else []
    for descriptor in {0, 1, 2, *map(int, inherited)} - {keep, nothing}:
        os.dup2(nothing, descriptor)
