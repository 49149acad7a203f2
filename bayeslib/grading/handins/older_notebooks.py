"""Before version 0.3 a check saved only its words. This turns them into values, on loading.

The patterns are those releases' wording, which is now fixed. They never meet today's messages.
"""

import re
from collections.abc import Iterable, Iterator

from bayeslib.practice.answers.output import Checked
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.notebooks.ipynb import literal

_CALL = re.compile(r"""\b(?:check|question)\(\s*["']([\w-]+)["']""")
_NUMBERS = re.compile(r"Numbers for the id\* `(.{1,300})`")
_RECEIPT = re.compile(
    r"Ready to hand in: ([\w-]+), for the id (\S+)\. It is marked later\.\nRead as: (.{0,2000})"
)
_PART = re.compile(r"(?:^|; )\(([a-z])\) ")
_RIGHT = re.compile(r"^(?:\(([a-z])\) )?✓ (?:Correct|Follows through)\.", re.MULTILINE)


def checked_before_0_3(shown: Iterable[tuple[str, str]]) -> list[Checked]:
    """From the code of each cell and the text of each of its outputs."""
    return [each for code, text in shown for each in _checked(code, text)]


def _checked(code: str, text: str) -> Iterator[Checked]:
    for name, student, line in _RECEIPT.findall(text):
        _, *parts = pieces = _PART.split(line)
        for label, said in zip(parts[::2] or [""], parts[1::2] or pieces, strict=True):
            yield Checked(name, label, 0, student, plain(literal(said) or said))
    told = [("", student, 0) for student in _NUMBERS.findall(text)]
    told += [(label, "", 1) for label in _RIGHT.findall(text)]
    # These do not name their exercise, so it is the last that the cell names.
    for name in _CALL.findall(code)[-1:] if told else ():
        yield from (Checked(name, label, 0, student, None, right) for label, student, right in told)
