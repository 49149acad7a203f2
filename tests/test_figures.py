"""A figure that drifts from the code turns the run red."""

from pathlib import Path

import pytest

from bayeslib.book.claims import quoted
from tests.figures import unchecked_figures

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("text", ["0.102", "0.1", "10.2%", "10%", "5/49", "90/882"])
def test_a_figure_is_the_value_as_printed(text):
    quoted(text, 5 / 49)
    with pytest.raises(AssertionError, match="The text says"):
        quoted(text, 0.16)


def test_figures_are_found_in_prose_and_in_maths():
    page = r"""It is 0.39, or $12.5\%$, or $\frac{3}{8}$ of 10{,}000, in chapter 2.
```{code-cell}
people = 10_000; quoted("0.125", x)
```
"""
    assert unchecked_figures(page) == ["0.39", "3/8"]


@pytest.mark.parametrize(("edits", "failure"), [(1, "*in the prose*"), (-1, "*The text says*")])
def test_a_wrong_figure_turns_a_new_chapter_red(pytester, monkeypatch, edits, failure):
    primer = (ROOT / "chapters" / "00-primer.md").read_text(encoding="utf-8")
    page = pytester.mkdir("chapters") / "new.md"
    page.write_text(primer.replace("1/12", "1/13", edits), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    result = pytester.runpytest_subprocess("-p", "tests.notebooks", "--nbval-current-env")
    result.assert_outcomes(failed=1, passed=2)
    result.stdout.fnmatch_lines([failure])
