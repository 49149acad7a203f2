"""A student's own Markdown, as the marker and the feedback show it."""

import re
import tracemalloc

import pytest
from bs4 import BeautifulSoup

from bayeslib.grading.reports.pages import TEMPLATES
from bayeslib.safe_markdown import LONGEST

PHOTO = "data:image/jpeg;base64,/9j/4A=="


def shown(text):
    return BeautifulSoup(TEMPLATES.filters["markdown"](text), "html.parser")


def formulas(text):
    return [formula.text for formula in shown(text)("math")]


@pytest.mark.parametrize(
    "text",
    [
        '<script>1</script> <b onclick="1">b</b> <img src=x> <style>*{}</style> <!-- c -->',
        "[a](javascript:1) [b](JAV&#65;SCRIPT:1) <tel:12> [c](data:text/html,1) [d](file:///a)",
        "![a](data:image/svg+xml;base64,AAAA)",
        r"$\href{javascript:1}{x}$ $\style{position:fixed}{x}$ $\class{note}{x}$",
        r"$\href{::}{x}$ $\style{;}{x}$ $\class{-}{x}$ $\color{white}{x}$ $\textcolor{red}{x}$",
        r"$\text{<b>b</b> &lt;script&gt;}$ $\unicode{x3c}b\unicode{x3e}$ $<b>^$",
        r"$\hspace{900em} x$ $\Huge x$ $\llap{x}$",
        '$$x \\label{"><b>}$$ ("><b>)',
    ],
)
def test_it_gives_no_markup_link_or_style(text):
    page = shown(text)
    assert page.text.strip()
    assert not page(["script", "style", "b", "img", "a"])
    given = {f"{name}={value}" for tag in page() for name, value in tag.attrs.items()}
    harmless = r"class|display|mathvariant|stretchy|data-latex=[\w%.-]*$"
    assert not [each for each in given if not re.match(harmless, each)]
    classes = {name for tag in page() for name in tag.get_attribute_list("class")}
    assert classes <= {"math", "inline", "block"}


def test_a_picture_from_elsewhere_is_only_a_link():
    page = shown("![plot](https://elsewhere.invalid/a.png)")
    assert (page.img, page.a.text) == (None, "plot")


@pytest.mark.parametrize(
    "form",
    ["![a]({})", "    ![a]({})", '<img src="{}">', "$ ![a]({}) $", "[a]({})", "![a][r]\n\n[r]: {}"],
)
def test_a_picture_is_seen_wherever_it_was_put_and_its_data_never_is(form):
    page = shown(form.format(PHOTO))
    assert [picture["src"] for picture in page("img")] == [PHOTO]
    assert str(page).count("base64") == 1


def test_a_long_photograph_stays_in_its_place_and_out_of_memory():
    tracemalloc.start()
    for student in range(5):
        html = TEMPLATES.filters["markdown"](f"*{student}* ![a]({PHOTO}{'A' * 10**6}) after")
        assert re.fullmatch(r"<p><em>\d</em> <img [^>]+> after</p>\n", html)
    del html
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10**6


@pytest.mark.parametrize(
    "text", ["It costs $5 and $10.", "From $5-$10, or $20", "$$ x", "[1]: Bayes", "<b>so</b>"]
)
def test_what_is_not_maths_stays_as_typed(text):
    assert shown(text).text.strip() == text


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{a}{b^",
        r"\left( a",
        r"\kern{some words}",
        r"\def\a#1{#1#1}\a{\a{x}}",
        "{" * 2000 + "x" + "}" * 2000,
    ],
    ids=lambda tex: tex[:12],
)
def test_tex_that_cannot_be_typeset_whole_stays_as_typed(tex):
    assert shown(f"${tex}$").code.text == tex


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A $5 bet wins $ p $ or $2q$", ["p", "2q"]),
        (r"$50% + \text{5%}$ and `$y$`", ["50%+5%"]),
        ("| a | b |\n|-|-|\n| $P(A|B)$ | $c$ |", ["P(A|B)", "c"]),
        ("So\n$$\na\n- b\n=\nc\n$$\nholds", ["a−b=c"]),
        ("$a*b*c$, $d_1 e_2$", ["a*b*c", "d1e2"]),
    ],
)
def test_formulas_are_found_before_the_markdown_is_read(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "gather", "eqnarray", "cases"])
@pytest.mark.parametrize("dollars", ["$$", ""])
def test_lines_of_maths_are_rows(name, dollars):
    page = shown(
        f"So\n{dollars}\\begin{{{name}}}\na &= 1 \\\\[2pt]\nb &= 2\n\\end{{{name}}}{dollars}"
    )
    assert [row.text for row in page("mtr")] == ["a=1", "b=2"]


def test_lines_break_where_they_do_in_jupyterlab():
    assert re.sub(r"\s", "", str(shown("a\nb  \nc<br>d\n\ne"))) == "<p>ab<br/>c<br/>d</p><p>e</p>"


@pytest.mark.parametrize(
    "text",
    ["*a* " * LONGEST, "> " * 30 + "deep", "|a" * 300 + "\n" + "|-" * 300 + "\nb" * 300],
    ids=["long", "deep", "wide"],
)
def test_what_is_too_much_to_lay_out_is_shown_as_typed(text):
    page = shown(f"{text} {PHOTO}")
    assert (page.pre.text, page.img["src"]) == (f"{text} picture-1", PHOTO)
