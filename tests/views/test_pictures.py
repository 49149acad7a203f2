import re
import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayeslib import Distribution, Joint
from bayeslib.data import berkeley
from bayeslib.views import HYPOTHESES, bars, icon_array, mosaic, regions, tree, unit_square
from bayeslib.views.areas import SIDE
from bayeslib.views.lettering import decimal, percent, width_of, wrap
from bayeslib.views.trees import THINNEST, TRUNK
from tests.views.samples import DICE, SEPSIS, VAMPIRE, shapes, words


@st.composite
def problems(draw):
    weights = draw(st.lists(st.integers(0, 1000), min_size=2, max_size=4).filter(any))
    prior = {f"h{i}": weight / sum(weights) for i, weight in enumerate(weights)}
    return prior, {label: draw(st.integers(0, 1000)) / 1000 for label in reversed(prior)}


def area(rect):
    return float(rect["width"]) * float(rect["height"]) / SIDE**2


def marks(path):
    """The (row, column) of each dash that starts on a path's runs."""
    pitch = float(path["stroke-dasharray"].split()[1])
    runs = [
        [float(n) / pitch for n in run] for run in re.findall(r"M(.+?) (.+?)h([\d.]+)", path["d"])
    ]
    return [(y, int(x) + i) for x, y, length in runs for i in range(int(length) + 1)]


@given(problems())
def test_a_unit_squares_areas_are_the_joint_probabilities(problem):
    prior, likelihood = problem
    html = unit_square(prior, likelihood).html
    for (label, p), colour in zip(prior.items(), HYPOTHESES, strict=False):
        pale, solid = shapes(html, "rect", fill=colour, rx="0")
        assert solid["opacity"] == "1" != pale["opacity"]
        assert area(solid) == pytest.approx(p * likelihood[label], abs=1e-4)
        assert area(solid) + area(pale) == pytest.approx(p, abs=1e-4)
    [line] = shapes(html, "path", **{"stroke-dasharray": "4 3"})
    level = float(solid["y"]) + float(solid["height"]) - float(re.split("[ H]", line["d"])[1])
    assert level / SIDE == pytest.approx(sum(prior[h] * likelihood[h] for h in prior), abs=1e-4)


@given(problems())
def test_a_trees_branches_are_as_thick_as_they_are_likely(problem):
    prior, likelihood = problem
    html = tree(prior, likelihood).html
    for (label, p), colour in zip(prior.items(), HYPOTHESES, strict=False):
        drawn = [float(path["stroke-width"]) for path in shapes(html, "path", stroke=colour)]
        shares = p, p * likelihood[label], p * (1 - likelihood[label])
        assert drawn == pytest.approx([max(TRUNK * s, THINNEST) for s in shares], abs=0.01)


@given(problems(), st.integers(1, 10_000))
def test_an_icon_array_has_one_mark_for_each_person(problem, people):
    prior, likelihood = problem
    html = icon_array(prior, likelihood, people).html
    places = [place for path in shapes(html, "path") for place in marks(path)]
    assert len(places) == len(set(places)) == people
    for (label, p), colour in zip(prior.items(), HYPOTHESES, strict=False):
        solid, pale = (len(marks(path)) for path in shapes(html, "path", stroke=colour))
        assert abs(solid + pale - people * p) < 1
        assert abs(solid - people * p * likelihood[label]) < 1.5


def test_a_tree_of_counts_shows_the_vampire_figures():
    drawn = words(tree(*VAMPIRE, people=10_000).html)
    assert {"100", "9,900", "90", "10", "792", "9,108", "positive: 90 + 792 = 882"} <= set(drawn)


@pytest.mark.parametrize("picture", [tree, icon_array])
def test_rounding_to_whole_people_is_owned_up_to(picture):
    assert "rounded" in picture(*VAMPIRE, people=1000).html
    assert "rounded" not in picture(*VAMPIRE, people=10_000).html


def test_a_mosaics_areas_are_the_cells():
    joint = berkeley().marginal("department", "decision")
    cells = [r for r in shapes(mosaic(joint).html, "rect") if r["fill"] in HYPOTHESES]
    assert list(map(area, cells)) == pytest.approx(list(map(float, joint.values())), abs=1e-4)


def test_a_label_keeps_its_colour_from_one_panel_of_bars_to_the_next():
    html = bars({"one": {"a": 0.2, "b": 0.8}, "two": {"b": 0.1, "a": 0.9}}).html
    track = float(shapes(html, "rect", fill="currentColor")[0]["width"])
    lengths = [float(bar["width"]) / track for bar in shapes(html, "rect", fill=HYPOTHESES[0])]
    assert lengths == pytest.approx([0.2, 0.9], abs=1e-3)


def test_regions_count_overlaps_and_gaps():
    broken = regions({"low": DICE[:18], "middle": DICE[12:30]})
    assert "in both: 6. in neither: 6." in broken.alt
    assert len(shapes(broken.html, "path", **{"stroke-dasharray": "4 3"})) == 6 + 1  # and the key
    assert regions({"low": DICE[:18], "high": DICE[18:]}).alt.endswith("low: 18. high: 18.")


def test_fractions_draw_as_their_decimals_do():
    exact = [{label: Fraction(str(p)) for label, p in side.items()} for side in SEPSIS]
    assert unit_square(Distribution(exact[0]), exact[1]).html == unit_square(*SEPSIS).html


def test_alt_text_holds_the_numbers_unless_it_is_replaced():
    assert "P(readmitted) = 0.125" in repr(unit_square(*SEPSIS, evidence="readmitted"))
    [svg] = shapes(unit_square(*SEPSIS, alt='My "own"').html, "svg", role="img")
    assert svg["aria-label"] == 'My "own"'


def test_labels_stay_text():
    label = '<b>"&'
    prior, likelihood = {label: 0.5, "b": 0.5}, {label: 0.5, "b": 0.1}
    for picture in (
        tree(prior, likelihood, (label, "no"), people=10, noun=label),
        unit_square(prior, likelihood, label),
        icon_array(prior, likelihood, noun=label),
        bars({label: prior}),
        mosaic(Joint({(label, label): 1.0}, names=(label, "b"))),
        regions({label: [(label, label)]}, [label], [label]),
    ):
        assert "<b>" not in picture.html
        assert any(label in line for line in words(picture.html))


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: tree({"a": 0.5, "b": 0.4}, {"a": 1, "b": 1}), "0.9"),
        (lambda: tree(VAMPIRE[0], {"vampire": 90, "mortal": 0.08}), "90"),
        (lambda: tree(VAMPIRE[0], lambda label: 0.5), "by label"),
        (lambda: tree(*VAMPIRE, outcomes="no"), "two names"),
        (lambda: tree(*VAMPIRE, people=0), "whole number"),
        (lambda: icon_array(*VAMPIRE, people=10**6), "use tree"),
        (lambda: unit_square(*[Distribution.uniform(range(7))] * 2), "room for 6"),
        (lambda: bars(VAMPIRE[0]), "title"),
        (lambda: bars({"grid": Distribution.uniform(range(101))}), "Use plot"),
        (lambda: mosaic(berkeley()), "marginal"),
        (lambda: mosaic(Distribution(VAMPIRE[0])), "Joint"),
        (lambda: regions({"A": [(0, 1)]}), "not on the grid"),
        (lambda: regions({}), "1 to 4 events"),
    ],
)
def test_bad_input_names_its_cause(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()


@pytest.mark.parametrize(
    ("value", "as_decimal", "as_percent"),
    [
        (0, "0", "0%"),
        (1, "1", "100%"),
        (5 / 49, "0.102", "10.2%"),
        (0.0882, "0.0882", "8.82%"),
        (0.9996, "0.9996", "99.96%"),
        (1 - 1e-8, ">0.9999", ">99.99%"),
        (2.5e-9, "2.5×10⁻⁹", "<0.0001%"),
    ],
)
def test_numbers_are_short_and_never_falsely_certain(value, as_decimal, as_percent):
    assert (decimal(value), percent(value)) == (as_decimal, as_percent)


@given(st.text("aW i", max_size=60), st.integers(20, 200))
def test_wrapping_loses_no_letter_and_fits(text, room):
    lines = wrap(text, room, 13)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width_of(line, 13) <= room + 1e-9 for line in lines)


def test_drawing_needs_nothing_that_the_browser_lacks():
    program = (
        "import sys; from bayeslib.views.explorers import find, names\n"
        "for each in map(find, names()): each.view(each.start())\n"
        "print(*{'matplotlib', 'ipywidgets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_a_columns_height_finds_a_place_wherever_the_dashed_line_is():
    for first, second in product(range(0, 101, 4), repeat=2):
        square = unit_square({"a": 0.5, "b": 0.5}, {"a": first / 100, "b": second / 100})
        assert words(square.html).count(decimal(first / 100)) >= 2  # in the square and the table
