"""What `bayeslib grade` was asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Request:
    """The command's options."""

    source: Path | None
    out: Path
    assignment: str | None
    roster: Path | None
    column: str | None
    out_of: float | None
    without: Sequence[str]
    timeout: float
    jobs: int | None
    confined: bool
    solutions: bool
    plain_names: bool
    gradescope: bool
