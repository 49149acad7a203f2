"""Data as NumPy and pandas users hold it gives the right answer, or names its two readings."""

import csv
import math
import warnings
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas import DataFrame, Series
from scipy import stats

from bayeslib import (
    Distribution,
    GaussianMixture,
    Joint,
    ProbabilityError,
    bayes_with_total_probability,
    normal_density,
    poisson_probability,
)

G = np.linspace(0, 1, 101)
COIN = Distribution.uniform(G)
TOSS = {1: lambda bias: bias, 0: lambda bias: 1 - bias}
DICE = Distribution.uniform([4, 6, 8])
ROLLS = {face: {n: Fraction(int(face <= n), n) for n in DICE} for face in range(1, 9)}
SICK = Distribution({True: 0.01, False: 0.99})
CASES = DataFrame({"sick": [True, False], "prior": [0.01, 0.99], "rate": [0.9, 0.08]})
SORTED = CASES.sort_values("rate")
XY = ["x", "y"]


def right_or_two_readings(call, expected):
    try:
        result = call()
    except ProbabilityError as error:
        result = str(error)
    assert result == pytest.approx(expected) or "two ways" in str(result)


@pytest.mark.parametrize(
    "mask",
    [
        G > 0.5,
        list(G > 0.5),
        (G > 0.5).tolist(),
        Series(G) > 0.5,
        (Series(G) > 0.5).astype("boolean"),
        Series(G > 0.5, index=G)[::-1],
        DataFrame(G) > 0.5,
        dict(zip(G, G > 0.5, strict=True)),
        G[G > 0.5],
        Series(G[G > 0.5]),
    ],
    ids=lambda mask: type(mask).__name__,
)
def test_masks(mask):
    assert COIN.probability(mask) == pytest.approx(50 / 101)
    assert COIN.given(mask).mean() == pytest.approx(0.755)
    assert COIN.odds(mask) == pytest.approx(50 / 51)
    both = Joint.product(a=COIN, b=SICK)
    assert both.probability(a=mask) == pytest.approx(50 / 101)
    assert both.given(a=mask).marginal("a").mean() == pytest.approx(0.755)


def test_a_generator_is_a_mask_too():
    assert COIN.probability(bias > 0.5 for bias in G) == pytest.approx(50 / 101)


@pytest.mark.parametrize(
    "grid",
    [G, G[::-1], list(G), Series(G), G[:, None], G.astype("f4"), np.arange(0, 1.005, 0.01)],
    ids=["array", "falling", "list", "Series", "column", "float32", "arange"],
)
@pytest.mark.parametrize(
    ("test", "count"),
    [
        (lambda b: b > 0.7, 30),
        (lambda b: b == 0.35, 1),
        (lambda b: b in {0.35, 0.7}, 2),
        (lambda b: 0.3 <= b <= 0.7, 41),
        (lambda b: 0 < b < 1 and (np.ones(2) * b).sum() > 1, 49),
    ],
)
def test_a_grid_holds_the_decimals_that_it_stands_for(grid, test, count):
    coin = Distribution.uniform(grid)
    assert coin.probability(test) == coin.total_probability(test) == pytest.approx(count / 101)
    assert coin[0.35] == coin[G[35]] == coin[np.float32(0.35)] == coin[Fraction(7, 20)]
    assert coin[0.35] == pytest.approx(1 / 101)


def test_arithmetic_on_labels_is_that_of_floats():
    tenths = Distribution.uniform(np.linspace(0, 1, 11))
    expected = sum(k / 10 + 0.2 > 0.3 for k in range(11)) / 11
    for test in (
        lambda p: p + 0.2 > 0.3,
        lambda p: p + 0.2 - 0.3 > 0,
        lambda p: 0.3 < p + 0.2 < 2,
    ):
        assert tenths.probability(test) == pytest.approx(expected)


@pytest.mark.parametrize("gap", [[], [None]])
@pytest.mark.parametrize("kind", ["float32", "Float32"])
@pytest.mark.parametrize("stored", [lambda x: x, lambda x: x.astype("category")])
def test_short_floats_are_their_decimals_however_they_are_stored(gap, kind, stored):
    column = stored(Series([0.1, 0.7, *gap], dtype=kind))
    joint = Joint.from_records(DataFrame({"x": column, "y": 1}), XY).given(x={0.1, 0.7})
    assert joint.probability(lambda x: x <= 0.1) == Fraction(1, 2)
    assert Distribution.uniform(column.dropna()).labels == (0.1, 0.7)


@pytest.mark.parametrize(
    "test",
    [
        lambda ill: ill == 1,
        lambda ill: ill != 1,
        lambda ill: ill in {1, 2},
        lambda ill: (ill == 1).astype(int),
        lambda ill: ill not in frozenset([1.0]),
        lambda ill: {1: True}.get(ill, False),
        lambda ill, ward: (ward == "A") & (ill == 1),
        lambda ill, dose: dose in {"5"} and ill in {1},
        lambda ill, dose: ill in {1} and dose in {5},
    ],
)
def test_a_files_text_is_not_compared_with_a_number_in_silence(test):
    lines = ["ill,ward,dose", "1,A,5", "0,B,5", ",B,7.5"]
    patients = Joint.from_records(csv.DictReader(lines), ["ill", "ward", "dose"])
    with pytest.raises(ProbabilityError, match=r"is text.*Write '1' in quotes"):
        patients.probability(test)
    assert patients.probability(lambda ill: ill == "1") == Fraction(1, 3)
    assert patients.probability(lambda ill: ill in {"1", "2"}) == Fraction(1, 3)
    assert patients.probability(lambda ill: (ill == "1").astype(int)) == Fraction(1, 3)
    assert patients.probability(lambda dose: float(dose) > 5) == Fraction(1, 3)
    assert patients.derive(lambda ill: ill) == patients.marginal("ill")


def test_only_rounding_is_forgiven():
    assert 0.351 not in COIN
    assert Distribution.uniform(np.arange(-1, 1, 0.1))[0] == pytest.approx(0.05)
    assert Distribution.uniform(np.logspace(-12, 0, 13))[1e-5] == pytest.approx(1 / 13)
    for labels in ([1e-20, 0.5, 1.0], [0.5, 1 - 1e-13], [0.3, 0.1 + 0.2], [0, 1 / 3, 2 / 3]):
        assert list(Distribution.uniform(np.array(labels))) == labels
    assert repr(Distribution.uniform(list(G[::5][:2]))) == "Distribution({0: 1/2, 0.05: 1/2})"
    crossing = np.arange(-1, 1, 0.1)
    assert all(point in Distribution.uniform(crossing) for point in crossing)
    assert COIN.update(dict(zip(G, G, strict=True))).mean() == pytest.approx(0.67)
    rows = {(s, b): {"H": b, "T": 1 - b} for s in SICK for b in G}
    joint = Joint.from_conditionals(Joint.product(s=SICK, b=COIN), rows, ["s", "b", "side"])
    assert joint[True, 0.35, "H"] == pytest.approx(0.01 * 0.35 / 101)


@pytest.mark.parametrize("labels", [[100, 200, 300], np.array([100, 200, 300], dtype="u2")])
@pytest.mark.parametrize(
    "likelihood",
    [
        lambda n: 1 / n**10,
        lambda n: n**-10,
        lambda n: np.exp(-10 * np.log(n)),
        lambda n: math.pow(n, -10),
        lambda n: Fraction(1, n**10),
        lambda n: 1 / n**10 if n > 0 else 0,
        lambda n: np.ones(301)[n] / n**10,
    ],
)
def test_whole_numbers_do_not_overflow(labels, likelihood):
    assert Distribution.uniform(labels).update(likelihood)[100] == pytest.approx(
        1 / (1 + 2**-10 + 3**-10)
    )


def test_a_function_may_be_written_for_one_hypothesis_or_for_all():
    assert Distribution.uniform(np.arange(100, 20_000)).update(lambda n: 1 / n**10).mode() == 100
    assert DICE.update(lambda n: stats.binom.pmf(3, n, 0.5))[6] == pytest.approx(0.4)
    assert COIN.update(lambda b: b / b.max()).mean() == pytest.approx(0.67)
    assert Distribution.uniform([(0.1, 0.2), (0.3, 0.9)]).update(lambda h: h[0])[0.1, 0.2] == 0.25
    for likelihood in (lambda s: 0.9 if s else 0.08, lambda s: np.where(~s, 0.08, 0.9)):
        assert SICK.update(likelihood)[True] == pytest.approx(5 / 49)
    assert SICK.probability(lambda s: ~s) == SICK.probability(lambda s: not s) == 0.99


@pytest.mark.parametrize("labels", [[True, False], [1, 0], ["sick", "well"]])
def test_columns_of_one_table_are_matched_by_row(labels):
    cases = CASES.assign(sick=labels)
    indexed = cases.set_index("sick")[::-1]
    for table in (cases, cases.sort_values("rate"), cases.set_axis([7, 3])):
        assert bayes_with_total_probability(table.sick, table.prior, table.rate, labels[0]) == (
            pytest.approx(5 / 49)
        )
    assert bayes_with_total_probability(cases.sick, indexed.prior, cases.rate, labels[0]) == (
        pytest.approx(5 / 49)
    )


def test_counts_and_columns_of_outcomes():
    rolls = Series([8, 8, 7])
    counts = rolls.value_counts()
    for data in (rolls, counts, counts.to_frame(), rolls.to_frame().value_counts()):
        assert DICE.observe(data, ROLLS)[8] == 1
    for likelihoods in (DataFrame(ROLLS), DataFrame(ROLLS).T, lambda x, n: ROLLS[x][n]):
        assert DICE.observe([5, 5], likelihoods)[8] == Fraction(9, 25)
    for data in (DataFrame([1] * 6), np.ones((6, 1)), np.ones(6, dtype=bool), Series({1: 6})):
        assert round(COIN.observe(data, TOSS).mean(), 3) == 0.879


def test_picked_rows_are_outcomes():
    frame = DataFrame({"sale": [1, 1, 0, 1, 1], "mass": [4, 9, 5, 6, 5], "page": list("ABAAB")})
    picked = frame[frame.page == "A"]
    for column in (picked.sale, picked.mass, picked.mass / 10, frame.mass[2:]):
        after = COIN.observe(column, density=lambda x, mean: normal_density(x, mean, 1))
        assert after == COIN.observe([*column], density=lambda x, mean: normal_density(x, mean, 1))
    assert GaussianMixture.fit(picked.mass, components=1).means == pytest.approx([5])


def test_a_table_of_conditionals_is_read_by_rows_unless_only_its_columns_will_do():
    prior, labels = {"a": 0.5, "b": 0.3, "c": 0.2}, list("abc")
    table = DataFrame([[0.1, 0.6, 0.3], [0.2, 0.3, 0.5], [0.7, 0.1, 0.2]], labels, labels)
    assert Joint.from_conditionals(prior, table, XY)["a", "b"] == 0.3
    assert Joint.from_conditionals(prior, table.iloc[::-1, ::-1], XY)["a", "b"] == 0.3
    rows = {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.3, "b": 0.7}}
    assert Joint.from_conditionals({"a": 0.5, "b": 0.5}, DataFrame(rows), XY)["a", "b"] == 0.05


def test_series_are_matched_by_label_in_mixtures():
    weights, means = Series({"well": 0.7, "sick": 0.3}), Series({"sick": 7, "well": 3})
    stds = Series({"well": 0.5, "sick": 1})
    lab = GaussianMixture([0.7, 0.3], [3, 7], [0.5, 1])
    assert GaussianMixture(weights, means, stds) == lab
    assert GaussianMixture(dict(weights), dict(means), dict(stds)) == lab
    assert normal_density(5, means, stds) == pytest.approx(stats.norm.pdf(5, [7, 3], [1, 0.5]))
    for column in (SORTED.rate, SORTED[["rate"]]):
        assert normal_density(column, np.zeros(1), 1) == pytest.approx(stats.norm.pdf(column))


AMBIGUOUS = {
    "truths as labels or as a mask": lambda: SICK.probability([True, False]),
    "a mask of ones": lambda: COIN.probability(np.where(G > 0.5, 1, 0)),
    "row numbers as truths": lambda: SICK.update(CASES.rate),
    "sorted row numbers as truths": lambda: Distribution.uniform([False, True]).update(SORTED.rate),
    "a sorted column": lambda: Distribution.uniform([0, 1]).update(SORTED.rate),
    "row numbers as labels": lambda: bayes_with_total_probability(
        [1, 0], CASES.prior, CASES.rate, 1
    ),
    "one column sorted": lambda: bayes_with_total_probability("sw", SORTED.prior, CASES.rate, "s"),
    "unlabelled rows": lambda: Joint.from_conditionals(SICK, DataFrame(np.eye(2)), XY),
    "sizes or rolls": lambda: DICE.observe(Series({7: 1, 8: 2}), ROLLS),
    "a column's counts or readings": lambda: COIN.observe(
        CASES.groupby("rate")["rate"].count(), density=lambda x, mean: normal_density(x, mean, 1)
    ),
    "counts by an array of readings": lambda: COIN.observe(
        CASES.groupby(np.array([0.5, 0.7]))["rate"].count(),
        density=lambda x, mean: normal_density(x, mean, 1),
    ),
    "counts or readings": lambda: GaussianMixture.fit(Series([1, 2, 2, 5]).value_counts(), 1),
    "a list beside two orders": lambda: GaussianMixture(
        Series({"a": 0.7, "b": 0.3}), Series({"b": 7, "a": 3}), [1, 2]
    ),
    "commonest first": lambda: GaussianMixture(
        Series([1, 1, 0]).value_counts(normalize=True), [1, 2], [1, 2]
    ),
    "a product over the grid": lambda: COIN.update(lambda b: b * np.prod([b, 1 - b])),
}


@pytest.mark.parametrize("call", AMBIGUOUS.values(), ids=AMBIGUOUS)
def test_two_readings_are_named_with_a_way_to_choose(call):
    with pytest.raises(ProbabilityError, match=r"two ways: .*\(.+\), or .*\(.+\)"):
        call()


LABELS = st.sampled_from(
    [[True, False], [0, 1], [0, 1, 2], [1, 2, 3], ["a", "b"], [0.1, 0.7, 0.35]]
)
labels_in_any_order = LABELS.flatmap(st.permutations)


def forms(labels, values, order):
    """One column of numbers, as people hold it."""
    labelled = Series(values, index=labels)
    column = DataFrame({"label": labels, "value": values})
    return [
        *(values, np.array(values), dict(labelled.iloc[order]), labelled, labelled.iloc[order]),
        *(column.value, column.set_index("label").iloc[order], column[["value"]]),
    ]


@given(labels_in_any_order, st.data())
def test_the_rules_give_one_result_however_the_data_are_held(labels, draws):
    numbers = st.lists(st.integers(1, 9), min_size=len(labels), max_size=len(labels), unique=True)
    counts, rates = draws.draw(numbers), [n / 10 for n in draws.draw(numbers)]
    prior = [count / sum(counts) for count in counts]
    order = draws.draw(st.permutations(range(len(labels))))
    expected = prior[0] * rates[0] / np.dot(prior, rates)
    for partitions in (labels, np.array(labels), Series(labels, name="label")):
        for p, r in zip(forms(labels, prior, order), forms(labels, rates, order), strict=True):
            right_or_two_readings(
                lambda: bayes_with_total_probability(partitions, p, r, labels[0]),  # noqa: B023
                expected,
            )
    belief = Distribution(dict(zip(labels, prior, strict=True)))
    for r in forms(labels, rates, order)[2:]:
        right_or_two_readings(lambda: belief.update(r)[labels[0]], expected)  # noqa: B023


@given(labels_in_any_order, st.data())
def test_observe_gives_one_result_however_the_data_are_held(outcomes, draws):
    seen = draws.draw(st.lists(st.sampled_from(outcomes), min_size=1, max_size=6))
    chances = {x: {"p": 0.1 * (i + 1), "q": 0.25} for i, x in enumerate(outcomes)}
    odds = math.prod(chances[x]["p"] / 0.25 for x in seen)
    prior, column = Distribution.uniform("pq"), Series(seen, name="seen")
    counts = column.value_counts()
    clear = [seen, np.array(seen), Counter(seen), column, column.to_frame(), counts, column[::-1]]
    for data in clear:
        assert prior.observe(data, chances).odds("p") == pytest.approx(odds)
    for data in (Series(seen), counts.sort_index(), column.groupby(column).size()):
        right_or_two_readings(lambda: prior.observe(data, chances).odds("p"), odds)  # noqa: B023


@given(st.lists(st.tuples(st.sampled_from(["a", "b", None]), st.sampled_from([0, 1, 2, None]))))
def test_a_table_is_the_same_however_it_is_held(rows):
    rows = [("a", 0), *rows]
    records = [{"x": x, "y": y} for x, y in rows]
    frame, expected = DataFrame(records), Joint.from_counts(Counter(rows), XY)
    for table in (records, frame, frame.convert_dtypes(), frame.astype("category")):
        assert Joint.from_records(table, XY) == expected
    for table in (
        pd.crosstab(frame.y, frame.x, dropna=False),
        frame.groupby(["y", "x"], dropna=False).size(),
        frame.value_counts(dropna=False).to_frame(),
    ):
        assert Joint.from_counts(table, XY) == expected


@pytest.mark.parametrize(
    "column", [Series([10**17 + 1, 10**17 + 2, None], dtype=object), np.float16([0.5, 1, 2])]
)
def test_a_tables_entries_are_its_labels_as_they_stand(column):
    joint = Joint.from_records(DataFrame({"x": column, "y": 1}), XY)
    assert repr(joint.labels["x"]) == repr(tuple(column.tolist()))


def test_a_crosstabs_totals_are_left_out():
    frame = DataFrame({"x": list("aabbb"), "y": [0, 1, 0, 1, 1], "z": [1, 1, 1, 2, 2]})
    for rows, columns in ((frame.x, [frame.y, frame.z]), ([frame.z, frame.x], frame.y)):
        table = pd.crosstab(rows, columns, margins=True)
        assert Joint.from_counts(table, frame.columns) == Joint.from_records(frame, frame.columns)
    with pytest.raises(ProbabilityError, match="two ways"):
        Joint.from_counts(pd.crosstab(frame.x, frame.y, margins=True, margins_name="Both"), XY)


@pytest.mark.parametrize("summary", ["interval", "mean", "std", "mode"])
def test_a_grid_too_coarse_for_its_posterior_says_so(summary):
    def after(grid):
        return Distribution.uniform(grid).observe({1: 30, 0: 99_970}, TOSS)

    with pytest.warns(UserWarning, match="too coarse.* 0.001"):
        getattr(after(np.linspace(0, 1, 1001)), summary)()
    with warnings.catch_warnings(action="error"):
        for fine in (after(np.linspace(0, 0.001, 1001)), COIN.given(0.35), after([0.001, 0.5])):
            getattr(fine, summary)()


def test_a_grid_so_coarse_that_its_other_points_round_to_zero_says_so():
    rate = Distribution.uniform(np.linspace(0, 2, 2001))
    with pytest.warns(UserWarning, match="too coarse"):
        rate.update(lambda r: poisson_probability(14, r * 212_000)).interval()


@pytest.mark.parametrize("grid", [np.arange(0, 15_001, 500), range(0, 15_001, 500)])
def test_whole_numbers_in_wide_steps_are_a_grid_too(grid):
    slope = Distribution.uniform(grid).update(density=lambda s: normal_density(s, 15_600, 1_000))
    with pytest.warns(UserWarning, match="too narrow.* 15000"):
        slope.interval()
    with warnings.catch_warnings(action="error"):
        assert Distribution.uniform(range(1, 13)).update(lambda month: month / 12).mode() == 12


def test_a_grid_that_starts_at_one_need_not_stop_there():
    spread = Distribution.uniform(np.linspace(1, 50, 99))
    with pytest.warns(UserWarning, match=r"too narrow.* 1\.0\. "):
        spread.observe([0.01, -0.01, 0.02], density=lambda x, s: normal_density(x, 0, s)).mean()


def test_a_ridge_that_slips_between_the_points_says_so():
    prices = dict(enumerate([312, 325, 331, 352, 360, 371, 402, 431, 428, 445], 2015))
    levels, slopes = (Distribution.uniform(np.linspace(*x, 101)) for x in [(-5e4, 0), (0, 25)])
    line = Joint.product(a=levels, b=slopes).observe(
        list(prices.items()), density=lambda row, a, b: normal_density(row[1], a + b * row[0], 10)
    )
    with pytest.warns(UserWarning, match="too coarse.*centre its predictor"):
        line.marginal("b").interval()


def test_a_prediction_from_too_coarse_a_grid_says_so():
    with pytest.warns(UserWarning, match="too coarse"):
        COIN.observe({1: 30, 0: 99_970}, TOSS).total_probability(lambda rate: (1 - rate) ** 1000)


@pytest.mark.filterwarnings("error")
def test_a_grid_that_cuts_its_posterior_off_says_so_and_one_that_must_end_does_not():
    def after(low, high, successes):
        grid = Distribution.uniform(np.linspace(low, high, 1001))
        return grid.observe({1: successes, 0: 1000 - successes}, TOSS)

    for low, high, end in [(0, 0.1, "0.1"), (0.2, 1, "0.2"), (0, 0.16, "0.16")]:
        with pytest.warns(UserWarning, match=f"too narrow.* {end}\\."):
            after(low, high, 160).mean()
    assert after(0, 0.25, 160).mode() == 0.16
    assert (after(0, 0.1, 0).mode(), after(0.9, 1, 1000).mode()) == (0, 1)
