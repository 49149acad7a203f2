"""A cell that did not run to its end, in words."""

import re
from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from bayeslib.grading.sandbox import limits
from bayeslib.grading.sandbox.jobs import Accident

_TOLD: dict[Accident, str] = {
    "exit": "called exit(), which ends the program. Take that call out.",
    "timeout": "was stopped after {timeout:g} seconds. Does a loop never end?",
    "memory": f"needed more than {limits.MEMORY // limits.MEGABYTE:,} MB of memory.",
    "output": f"printed over {limits.PRINTING // limits.MEGABYTE} MB. Does a loop never end?",
    "limit": (
        f"was stopped at a limit of the grader's: {limits.DISK // limits.MEGABYTE} MB written, "
        f"{limits.FILES:,} files or {limits.THREADS} threads."
    ),
    "crash": "crashed the kernel.",
    "killed": "was running when the kernel was killed from outside, or aborted.",
}
_CELLS_FILE = re.compile(r" \(\d+\.py, line \d+\)")
_LINE = re.compile(r"Cell In\[\d+\](?::|, line )(\d+)")


def told(
    place: str, source: str, reply: Mapping[str, Any], accident: Accident | None, timeout: float
) -> str:
    """What went wrong in a cell, from the kernel's reply and from what befell the kernel."""
    if not accident and reply.get("status") == "ok":
        return ""
    trace, lines = "\n".join(map(str, reply.get("traceback", ()))), source.strip("\n").split("\n")
    if source and (found := _LINE.search(trace)) and (number := int(found[1])) <= len(lines):
        place += f", line {number} ({shorten(lines[number - 1][:200], 60, placeholder=' …')}),"
    if accident:
        return f"{place} {_TOLD[accident].format(timeout=timeout)}"
    error = f"{reply.get('ename')}: {reply.get('evalue')}"[: limits.MESSAGE_CHARACTERS]
    return f"{place} stopped with {_CELLS_FILE.sub('', error).rstrip('.: ')}."
