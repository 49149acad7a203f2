import random
import re

import numpy as np
import pytest

from bayeslib import Distribution, Joint, normal_density
from bayeslib.views import HYPOTHESES, LIKELIHOOD, POSTERIOR, PRIOR, curves
from bayeslib.views.densities import Curve
from bayeslib.views.scales import ends, ticks
from tests.views.grids import bell, charts, learnt
from tests.views.samples import shapes, words

DOT = {"stroke-linecap": "round"}


def drawn(name):
    return curves(**charts()[name])


def lines(picture):
    """The colour and the points of each curve."""
    paths = shapes(picture.html, "path", **{"stroke-width": "2.50"})
    return [(path["stroke"], points(path)) for path in paths]


def points(path):
    return np.array(re.findall(r"-?[\d.]+", path["d"]), dtype=float).reshape(-1, 2)


def value(text):
    text = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")).replace("×10", "e")
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


@pytest.mark.parametrize("name", list(charts()))
def test_any_distribution_makes_a_small_clean_picture(name):
    picture = drawn(name)
    assert len(picture.html) < 20_000
    assert not re.search(r"\b(nan|inf)\b|\de[-+]\d", " ".join([picture.html, picture.alt]))
    for _, line in lines(picture):
        assert 0 <= line.min() <= line.max() <= 320


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("vaccine", "Shaded for “posterior”: the 95% credible interval, 90.0% to 97.5%"),
        ("vaccine", "Partly off the chart: prior."),
        ("rare", "0.00021 to 0.00043"),
        ("ratio", "−1.4% to 58.2%"),
        ("dice", "6 to 12"),
    ],
)
def test_the_picture_and_its_alt_text_give_the_interval(name, says):
    assert says in drawn(name).alt
    assert says in " ".join(words(drawn(name).html))


@pytest.mark.parametrize("name", ["vaccine", "three", "rare", "difference", "ratio", "light"])
def test_the_shaded_share_of_the_area_is_the_interval_and_fills_much_of_the_chart(name):
    picture = drawn(name)
    [shade] = shapes(picture.html, "path", opacity="0.27")
    outline, floor = re.fullmatch(r"(.*)V([\d.]+)H.*", shade["d"]).groups()
    part, whole = points({"d": outline}), lines(picture)[-1][1]
    areas = [np.trapezoid(float(floor) - line[:, 1], line[:, 0]) for line in (part, whole)]
    assert areas[0] / areas[1] == pytest.approx(charts()[name]["interval"], abs=0.015)
    assert np.ptp(part[:, 0]) > 60


@pytest.mark.parametrize(
    ("grid", "within"),
    [
        (np.linspace(1, 9, 100_001), 0.002),
        (np.geomspace(1, 9, 500), 0.002),
        (np.concatenate([np.linspace(1, 4.95, 80), np.linspace(5, 9, 3000)]), 0.01),
        (np.sort(np.random.default_rng(0).uniform(1, 9, 2000)), 0.03),
    ],
    ids=["fine", "logarithmic", "two steps", "scattered"],
)
def test_the_height_is_the_density_however_the_points_are_spaced(grid, within):
    weights = normal_density(grid, 5, 1) * np.gradient(grid)
    places, heights = Curve(grid, weights / weights.sum()).density(2, 8)
    assert heights == pytest.approx(normal_density(places, 5, 1), abs=within)


@pytest.mark.parametrize("spike", [0, 0.001, 1])
def test_a_narrow_peak_and_a_cliff_are_drawn_true_with_few_points(spike):
    grid = np.linspace(0, 1, 100_001)
    weights = spike * normal_density(grid, 0.12345, 1e-4) + 2.0 * (grid < 0.5037)
    density = weights / weights.mean()
    places, heights = Curve(grid, weights / weights.sum()).density(0, 1)
    assert len(places) < 300
    assert heights.max() == pytest.approx(density.max(), rel=1e-3)
    assert abs(np.interp(grid, places, heights) - density).max() < 0.03 * density.max()


def test_a_coarse_grid_shows_its_points_and_a_fine_one_does_not():
    assert "probability" in words(drawn("coarse").html)
    [coarse] = shapes(drawn("coarse").html, "path", stroke=POSTERIOR, **DOT)
    [of_both] = shapes(drawn("both grids").html, "path", **DOT)
    assert coarse["d"].count("M") == of_both["d"].count("M") == 5
    assert not shapes(drawn("rare").html, "path", **DOT)


def test_two_curves_far_apart_are_both_in_view():
    assert "beyond" not in curves({"A": bell(0, 1), "B": bell(40, 3)}).alt


def test_colours_follow_the_titles():
    assert [colour for colour, _ in lines(drawn("three"))] == [PRIOR, LIKELIHOOD, POSTERIOR]
    rivals = curves({"flat prior": bell(0, 1), "firm prior": bell(1, 1)})
    assert [colour for colour, _ in lines(rivals)] == list(HYPOTHESES[:2])


def test_titles_and_labels_stay_text():
    assert {"<b>", "a < b & c"} <= set(words(curves({"<b>": bell(0, 1)}, label="a < b & c").html))


def test_the_order_of_the_points_does_not_matter():
    posterior = learnt(np.linspace(0, 1, 101), 3, 4)["posterior"]
    backwards = dict(reversed(list(posterior.items())))
    assert curves({"p": backwards}, 0.9).html == curves({"p": posterior}, 0.9).html


def test_ticks_and_the_ends_of_a_range_read_as_their_values():
    chance = random.Random(0)
    for _ in range(500):
        width = 10 ** chance.uniform(-12, 12)
        low = width * chance.choice([0, -0.3, -2, 1, 700]) * chance.random()
        percent = width < 10 and chance.random() < 0.3
        marks = ticks(low, low + width, percent=percent)
        assert 2 <= len(marks) <= 7
        assert list(map(value, marks.values())) == pytest.approx(list(marks), abs=1e-6 * width)
        said = list(map(value, ends(low, low + width, percent)))
        assert said == pytest.approx([low, low + width], abs=0.03 * width)
        assert (said[0] == 0) == (low == 0)


def test_a_range_is_never_rounded_to_a_false_0_or_1():
    assert ends(0.0004, 0.9996) == ["0.0004", "0.9996"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([Distribution.uniform([1, 2])], "title"),
        ([{}], "title"),
        ([[bell(0, 1)]], "title"),
        ([{"p": [0.5, 0.5]}], "title"),
        ([{"p": {"sick": 0.5, "well": 0.5}}], "use bars"),
        ([{"p": Joint.product(a={1: 1}, b={2: 1})}], "marginal"),
        ([{"p": {1: 0.5, float("inf"): 0.5}}], "finite"),
        ([{"p": {1: 3, 2: 4}}], "from_weights"),
        ([{"p": bell(0, 1)}, 95], "such as 0.95"),
        ([{"p": bell(0, 1)}, "rate"], "such as 0.95"),
        ([dict.fromkeys("abcdefg", bell(0, 1))], "6 curves"),
    ],
)
def test_what_cannot_be_drawn_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        curves(*arguments)


@pytest.mark.parametrize("between", [(1, 0), (0, 0), 3, (0, 1, 2), "01", (0, float("nan"))])
def test_a_range_must_be_a_range(between):
    with pytest.raises(ValueError, match="low end and a high end"):
        curves({"p": bell(0, 1)}, between=between)
