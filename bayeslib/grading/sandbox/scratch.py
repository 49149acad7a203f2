"""Measuring and removing folders that a student's code has written to."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR
from uuid import uuid4

from bayeslib.grading.sandbox import limits

_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")


def is_overfull(folder: Path) -> bool:
    """Whether a folder holds too many files or bytes, or hides how much it holds."""
    unvisited, files, size = [str(folder)], 0, 0
    while unvisited and files <= limits.FILES and size <= limits.DISK:
        try:
            for entry in list(os.scandir(unvisited.pop())):
                status = entry.stat(follow_symlinks=False)
                files, size = files + 1, size + status.st_size
                if S_ISDIR(status.st_mode):
                    unvisited.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return files > limits.FILES or size > limits.DISK


def remove(folder: Path) -> None:
    """Remove a tree. Unlike shutil.rmtree, this copes with any depth and with locked folders."""
    with suppress(FileNotFoundError):
        while entries := list(os.scandir(folder)):
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    _dissolve(Path(entry))
                else:
                    Path(entry).unlink()
        folder.rmdir()


def remove_strays(user: int) -> None:
    """Remove what a kernel's own user has left in the folders where every user may write."""
    for folder in {*_OPEN_TO_ALL, tempfile.gettempdir()}:
        for path in Path(folder).glob("*"):
            with suppress(FileNotFoundError):
                if (status := path.lstat()).st_uid == user:
                    remove(path) if S_ISDIR(status.st_mode) else path.unlink()


def _dissolve(folder: Path) -> None:
    """Remove a folder by moving its contents up a level."""
    folder.chmod(0o700)
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            Path(entry).chmod(0o700)
        Path(entry).rename(folder.parent / uuid4().hex)
    folder.rmdir()
