"""Which names a piece of code takes from the code before it, and which it leaves behind."""

import dis
import warnings
from dataclasses import dataclass
from types import CodeType


@dataclass(frozen=True)
class Names:
    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()


def names_in(source: str) -> Names:
    """A name that is bound before it is read is not among the reads. Broken code has neither."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _names(compile(source, "", "exec"))
    except (SyntaxError, ValueError):
        return Names()


def _names(code: CodeType) -> Names:
    # Instructions come in the order of evaluation, and have their scopes worked out.
    reads: set[str] = set()
    binds: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in binds:
            reads.add(step.argval)
        elif isinstance(step.argval, CodeType):
            reads |= _names(step.argval).reads - binds
    return Names(frozenset(reads), frozenset(binds))
