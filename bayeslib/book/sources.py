"""A page's code cells, and what the ones that a reader gets need of the ones that are hidden."""

import ast
import dis
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from bayeslib.book.files import digest


@dataclass(frozen=True)
class Code:
    """A cell that a reader gets, and the hidden statements to run just before it."""

    id: str
    source: str
    setup: str


@dataclass(frozen=True)
class Names:
    """Those that some code takes from the code before it, and those that it leaves behind."""

    reads: set[str]
    binds: set[str]


def for_readers(sources: dict[int, str], visible: Sequence[int]) -> dict[int, Code]:
    """The `visible` cells among the `sources`, by their numbers."""
    setups = _setups(sources, visible)
    ids = _ids([sources[index] for index in visible])
    return {
        index: Code(name, sources[index], "\n".join(setups[index]))
        for index, name in zip(visible, ids, strict=True)
    }


def _ids(sources: Sequence[str]) -> list[str]:
    """A saved edit follows its cell's text. Twins can be told apart only while nothing moves."""
    counts = Counter(sources)
    return [
        digest([], source) if counts[source] == 1 else digest([], str(place), *sources)
        for place, source in enumerate(sources)
    ]


def _setups(sources: dict[int, str], visible: Sequence[int]) -> dict[int, list[str]]:
    """Hidden code supplies only what no visible cell has, so it never undoes a reader's edit."""
    names = {index: _names_in(_statements(sources[index])) for index in visible}
    setups: dict[int, list[str]] = {index: [] for index in visible}
    wanted: set[str] = set()
    following: list[str] = []
    for index in sorted(sources, reverse=True):
        shown = {name for at, each in names.items() if at < index for name in each.binds}
        if index in visible:
            following = setups[index]
            wanted |= names[index].reads - shown
            continue
        for statement in reversed(_definitions(sources[index])):
            if (found := _names_in([statement])).binds & wanted:
                following.insert(0, ast.unparse(statement))
                wanted = wanted - found.binds | found.reads - shown
    return setups


def _definitions(source: str) -> list[ast.stmt]:
    """The statements of a cell that check nothing."""
    return [
        statement
        for statement in _statements(source)
        if not any(isinstance(node, ast.Assert) for node in ast.walk(statement))
        and "quoted" not in _names_in([statement]).reads
    ]


def _names_in(code: list[ast.stmt] | CodeType) -> Names:
    """Instructions come in the order of evaluation, and have their scopes worked out."""
    if isinstance(code, list):
        code = compile(ast.Module(code, []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    names = Names(set(), set())
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            names.binds.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            names.reads.update({step.argval} - names.binds)
        elif isinstance(step.argval, CodeType):
            names.reads.update(_names_in(step.argval).reads - names.binds)
    return names


def _statements(source: str) -> list[ast.stmt]:
    """A cell's statements, or none if it is not plain Python."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []
