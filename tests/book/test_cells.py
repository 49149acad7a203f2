"""Running cells, finding what they need of hidden ones, and writing a page as a notebook."""

import base64
import os
import sys
from pathlib import Path

import numpy as np
import pytest

from bayeslib.book.browser.cells import CUT_SHORT, LEFT_OUT, run
from bayeslib.book.browser.outputs import CUT, MOST_CHARACTERS, MOST_DISPLAYS
from bayeslib.book.chapter_notebook import chapter_as_notebook
from bayeslib.book.markdown import cells, parsed
from bayeslib.book.sources import for_readers
from bayeslib.practice import Exercise, Number
from bayeslib.views.explorers import find
from bayeslib.views.explorers.page import as_page


def ran(*cells, files=None):
    """Whether the last cell succeeded, and each cell's output as kinds and contents."""
    shown = {}

    def send(kind, content):
        if kind == "cell":
            shown[int(content)] = []
        elif (last := shown[max(shown)]) and last[-1][0] == kind != "html":
            last[-1] = (kind, last[-1][1] + content)
        else:
            last.append((kind, content))

    usual = {"setup": "", "stopped": False}
    given = [usual | (cell if isinstance(cell, dict) else {"code": cell}) for cell in cells]
    encoded = {name: base64.b64encode(data).decode() for name, data in (files or {}).items()}
    return run(given, encoded, send), shown


def output(*cells, **options):
    return ran(*cells, **options)[1][len(cells)]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("1 + 1", "2\n"),
        ("print('a', end='')\n'<b>'", "a'<b>'\n"),
        ("display(1, 2)\n3;", "1\n2\n"),
        ("from IPython.display import display\ndisplay(None)", "None\n"),
        ("{'b': 1, 'a': 2}", "{'b': 1, 'a': 2}\n"),
        ("['x' * 50, 'y' * 50]", f"['{'x' * 50}',\n '{'y' * 50}']\n"),
        ("import bayeslib\nbayeslib.Joint", "<class 'bayeslib.core.joint.Joint'>\n"),
        ("None", ""),
        ("# nothing", ""),
    ],
)
def test_values_show_as_in_jupyter(code, text):
    assert output(code) == ([("text", text)] if text else [])


def test_tables_pictures_and_explorers_are_html_and_warnings_are_set_apart():
    kinds, contents = zip(
        *output(
            "import warnings\nfrom bayeslib import Distribution, views\n"
            "d = Distribution({'<i>': 1})\ndisplay(d, views.bars({'d': d}))\n"
            "warnings.warn('careful')\nviews.explore('vampire-test')"
        ),
        strict=True,
    )
    assert kinds == ("html", "html", "warning", "html")
    assert "&lt;i&gt;" in contents[0]
    assert "<svg" in contents[1]
    assert contents[2] == "UserWarning: careful\n"
    assert 'data-explorer="vampire-test"' in contents[3]


def test_a_run_is_the_same_whatever_ran_before():
    cells = ["import numpy as np\nrng, x = np.random.default_rng(1), 1", "x += 1\nx, rng.random()"]
    expected = [("text", f"(2, {np.random.default_rng(1).random()})\n")]
    assert output(*cells) == output(*cells) == expected
    assert "NameError" in output("x")[0][1]


def test_a_run_leaves_python_as_it_was():
    def state():
        return Path.cwd(), np.get_printoptions(), np.pi, sys.modules.get("IPython"), {**os.environ}

    before, draws = state(), set()
    for _ in range(2):
        ran("import numpy as np\nnp.set_printoptions(precision=1)\nnp.pi = 3\nnp.random.seed(0)")
        draws.add(np.random.random())
    assert state() == before
    assert len(draws) == 2


def test_an_error_shows_the_reader_s_lines_and_no_library_s():
    [(kind, text)] = output(
        "from bayeslib import Distribution\ndef make():\n    return Distribution({'a': 0.5})",
        "x = 1\nmake()",
    )
    assert kind == "error"
    assert text.startswith(
        "Cell 2, line 2: make()\nCell 1, line 3: return Distribution({'a': 0.5})\n"
        "ProbabilityError: "
    )
    assert output("x = 1\nif x")[0][1] == "Cell 1, line 2: if x\nSyntaxError: expected ':'"
    assert output("raise SystemExit(3)")[0][1].endswith("SystemExit: 3")
    assert len(output("def f():\n    f()\nf()")[0][1].splitlines()) == 3


def test_a_run_goes_on_after_an_error_leaves_out_a_stopped_cell_and_names_both():
    loop = {"code": "x = 3\nwhile True: pass", "stopped": True}
    succeeded, shown = ran("x = 2\n1 / 0\nx = 4", loop, "x")
    assert succeeded
    assert list(shown) == [1, 3]
    assert shown[3] == [("note", CUT_SHORT.format(1) + LEFT_OUT.format(2)), ("text", "2\n")]


def test_a_stopped_cell_runs_when_it_is_asked_for():
    succeeded, shown = ran({"code": "print(1)\n1 / 0", "stopped": True})
    assert not succeeded
    assert shown[1][0] == ("text", "1\n")


def test_the_cell_under_a_card_has_the_set_up_and_the_files_of_its_draw(monkeypatch, tmp_path):
    (tmp_path / "wells.csv").write_text("depth")
    exercise = Exercise(
        title="Wells",
        prompt="How deep?",
        numbers={"n": [2, 3]},
        setup="wells = <<n>>",
        files=["wells.csv"],
        answer=Number(lambda n: n / 10),
        origin=(str(tmp_path / "bank.py"), 1),
    )
    monkeypatch.setattr("bayeslib.book.browser.cells.find", {"wells": exercise}.get)
    working = {"code": "above, wells, open('wells.csv').read()", "question": ["wells", 1]}
    assert output("above = 1", working) == [("text", "(1, 3, 'depth')\n")]


def test_floods_are_cut_and_an_error_after_one_still_shows():
    _, shown = ran("for n in range(50_000): print(n)\n1 / 0", "2")
    text, note, error = shown[1]
    assert (len(text[1]), note, error[0]) == (MOST_CHARACTERS, ("note", CUT), "error")
    assert shown[2][-1] == ("text", "2\n")
    tables = output("import bayeslib\nfor n in range(99): display(bayeslib.Distribution({n: 1}))")
    assert [kind for kind, _ in tables] == ["html"] * MOST_DISPLAYS + ["note"]


@pytest.mark.parametrize(
    "content", [b"name,n\nZo\xc3\xab,1\n", b"\xef\xbb\xbfname,n\r\nZo\xc3\xab,1"]
)
def test_a_file_opens_by_its_name_as_excel_saves_it_too(content):
    code = "import csv\nlist(csv.DictReader(open('my data.csv', encoding='utf-8')))"
    assert output(code, files={"my data.csv": content})[-1] == (
        "text",
        "[{'name': 'Zoë', 'n': '1'}]\n",
    )


@pytest.mark.parametrize(
    ("code", "files", "remedy"),
    [
        ("open('mine.csv')", {}, "Add a CSV file"),
        ("open('C:/data/mine.csv')", {"mine.csv": b"a"}, '"mine.csv"'),
        ("open('mine.csv', encoding='utf-8').read()", {"mine.csv": b"Zo\xeb,"}, "CSV UTF-8"),
        ("%pip install pandas", {}, "only in Jupyter"),
        ("import not_in_the_page", {}, "as a notebook"),
    ],
)
def test_what_cannot_work_here_says_what_to_do(code, files, remedy):
    assert remedy in dict(output(code, files=files))["note"]


def test_hidden_code_supplies_only_what_is_missing_and_never_a_check():
    sources = {
        0: "import math, json\nimport pandas\nr = 2\nassert r\narea = math.pi * r\ndraw(area)",
        1: "prior = 1\nfor q in [1]:\n    print(q)",
        2: "prior = q = 5\nfor area in [3]:\n    quoted('3', area)\nscale = prior * 2",
        3: "area * scale * prior",
    }
    code = for_readers(sources, [1, 3])
    assert code[1].setup == "import math, json\nr = 2\narea = math.pi * r"
    assert code[3].setup == "scale = prior * 2"


def test_an_edit_s_id_follows_its_cell_and_never_passes_to_another():
    def ids(*sources):
        cells = dict(enumerate(sources))
        return [each.id for each in for_readers(cells, list(cells)).values()]

    a, b = ids("a", "b")
    assert ids("new", "b", "a")[1:] == [b, a]
    assert len({a, *ids("a", "a"), *ids("a", "a", "a")}) == 6


def test_an_explorer_starts_in_the_notebook_as_it_does_in_the_page_and_only_once():
    explorer = find("test-run")
    html = as_page(explorer, explorer.start(results="++", correlation=0.2)).html
    cell = f'<div data-cell="a" data-source="mine()" data-setup="">{html}</div>'
    _, _, *code = chapter_as_notebook(f"<h1>Tests</h1>{html}{cell}")["cells"]
    last_lines = ["".join(each["source"]).splitlines()[-1] for each in code]
    assert last_lines == ["""explore("test-run", correlation=0.2, results='++')""", "mine()"]


DETAILS = "<details><summary>Why?</summary>\n\na - b\n\n</details>"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ('<h2>Odds<a class="headerlink" href="#">#</a></h2>', "## Odds"),
        ("<p>2 * 3 &lt; <em>$7 </em><code>a_b</code></p>", r"2 \* 3 &lt; *\$7* `a_b`"),
        ('<p><a href="b.html">b</a> <a href="https://x.org">x</a></p>', "b [x](https://x.org)"),
        ("<details><summary>Why?</summary><p>a\n- b</p></details>", DETAILS),
        ("<ol><li><p>a</p><ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n\n   - b\n2. c"),
        (
            '<div class="admonition"><p class="admonition-title">Theorem 1</p>'
            "<div><tex-display>a &amp;\n&lt; b_1</tex-display></div></div>",
            "> **Theorem 1**\n>\n> $$a & < b_1$$",
        ),
        (
            '<table><tr><td></td><th class="text-right">n</th></tr><tr><td>a|b</td><td>1</td></tr>'
            "</table>",
            "|  | n |\n| :-- | --: |\n| a\\|b | 1 |",
        ),
    ],
)
def test_a_page_s_html_becomes_markdown(html, markdown):
    assert list(cells(parsed(html))) == [markdown]
