import copy
import math
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayeslib import DiagnosticTest, Distribution, Estimate, GaussianMixture, data, simulate

EVEN = Distribution({"a": 0.5, "b": 0.5})
COIN = {"H": lambda bias: bias, "T": lambda bias: 1 - bias}
DIE = Distribution.uniform(range(1, 7))

positive = st.builds(math.ldexp, st.floats(0.5, 1), st.integers(-1070, 1023))
triples = st.tuples(positive, positive, positive | st.just(0.0))
fractions = st.fractions(Fraction(1, 50), 1, max_denominator=50)


def close(value, expected, rel=1e-12):
    return value == pytest.approx(float(expected), rel=rel, abs=1e-320)


@given(triples, st.lists(triples, max_size=12))
def test_floats_of_any_size_agree_with_exact_arithmetic(weights, densities):
    belief, exact = Distribution.from_weights(dict(enumerate(weights))), [*map(Fraction, weights)]
    for density in densities:
        joint = [weight * Fraction(value) for weight, value in zip(exact, density, strict=True)]
        by_label = dict(reversed(list(enumerate(density))))
        assert close(belief.total_probability(density=by_label), sum(joint) / sum(exact), 1e-9)
        belief, exact = belief.update(density=by_label), joint
    assert all(close(belief[i], weight / sum(exact)) for i, weight in enumerate(exact))


@given(st.lists(st.tuples(fractions, fractions), min_size=1), st.text("HT", max_size=12))
def test_stepwise_equals_all_at_once_exactly(rows, flips):
    prior = Distribution.from_weights({i: weight for i, (weight, _) in enumerate(rows)})
    heads = {i: bias for i, (_, bias) in enumerate(rows)}
    sides = {"H": heads, "T": {i: 1 - bias / 2 for i, bias in heads.items()}}
    joint = [prior[i] * math.prod(sides[side][i] for side in flips) for i in prior]
    stepwise = prior
    for side in flips:
        stepwise = stepwise.update(sides[side])
    assert list(stepwise.values()) == [each / sum(joint) for each in joint]
    assert stepwise == prior.observe(flips, sides) == prior.observe(Counter(flips), sides)
    assert all(type(value) is Fraction for value in stepwise.values())


def test_a_hypothesis_comes_back_from_below_the_smallest_float():
    belief = EVEN
    for _ in range(400):
        belief = belief.update({"a": 0.1, "b": 0.9})
    assert belief["a"] == 0
    assert belief.given("a")["a"] == 1
    assert close(
        belief.total_probability(density={"a": 1e300, "b": 0}), Fraction(10**300, 9**400), 1e-9
    )
    assert close(belief.update(EVEN.observe("x" * 400, {"x": {"a": 0.9, "b": 0.1}}))["a"], 0.5)
    belief = Distribution(pickle.loads(pickle.dumps(belief)))
    for _ in range(400):
        belief = belief.update({"a": 0.9, "b": 0.1})
    assert close(belief["a"], 0.5)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_distribution_that_serves_as_a_likelihood_keeps_its_smallest_shares(count):
    belief = EVEN.observe({"x": 400 * count}, {"x": {"a": 0.9, "b": 0.1}})
    against = EVEN.observe({"x": 400}, {"x": {"b": 0.9, "a": 0.1}})
    assert close(belief.observe({"y": count}, {"y": against})["a"], 0.5, 1e-9)


def test_a_long_run_on_a_grid_gives_the_beta_distribution():
    flips, grid = "H" * 2800 + "T" * 2200, Distribution.uniform(np.linspace(0, 1, 1001))
    stepwise, beta = grid, stats.beta(2801, 2201)
    for side in flips:
        stepwise = stepwise.update(COIN[side])
    for belief in (stepwise, grid.observe(flips, COIN)):
        assert close(belief.mean(), beta.mean())
        assert close(belief.std(), beta.std(), 1e-9)
        assert belief.mode() == pytest.approx(0.56)
        assert belief.interval(0.9) == pytest.approx(beta.interval(0.9), abs=0.001)
        assert belief[0] == belief[1] == 0


def test_a_tiny_fraction_survives_meeting_floats():
    tiny = Fraction(1, 10**400)
    belief = Distribution({"a": tiny, "b": 1 - tiny})
    assert close(belief.observe("xx", {"x": {"a": 1.0, "b": 1e-200}})["a"], 0.5)
    assert close(EVEN.update({"a": tiny, "b": 3 * tiny})["a"], 0.25)


@pytest.mark.parametrize(
    ("low", "high", "kind"),
    [
        (Decimal("0.25"), Decimal("0.75"), Fraction),
        (Fraction(np.int64(1), np.int64(4)), Fraction(3, 4), Fraction),
        (Fraction(1, 4), 0.75, float),
        (np.float32(0.25), np.float64(0.75), float),
    ],
)
def test_kinds_of_number(low, high, kind):
    belief = Distribution({"a": low, "b": high}).observe("x" * 40, {"x": {"a": high, "b": low}})
    assert type(belief["b"]) is kind
    assert close(belief["b"], Fraction(1, 3**39 + 1))


def test_true_and_false_are_likelihoods_of_one_and_zero():
    assert DIE.update(lambda face: face > 3)[4] == Fraction(1, 3)
    assert Distribution.uniform(np.arange(4)).update(lambda n: n > 1)[2] == 0.5


def test_float_noise_in_the_sum_is_accepted_and_values_come_back_as_typed():
    assert Distribution(dict.fromkeys(range(10), 0.1))[3] == 0.1
    noisy = Distribution({"a": np.float32(0.6), "b": np.float32(0.4)})
    assert noisy.total_probability({"a": 1, "b": 1}) <= 1


def test_nothing_outside_can_change_a_distribution():
    def halve_in_place(bias):
        bias /= 2
        return bias

    grid = np.linspace(0, 1, 3)
    belief = Distribution.uniform(grid)
    grid[:] = 9
    assert (
        belief.update(halve_in_place) == belief.update(halve_in_place) == belief.update(COIN["H"])
    )
    assert belief.labels == (0, 0.5, 1)
    with pytest.raises(ValueError, match="read-only"):
        copy.deepcopy(belief).probabilities[0] = 1
    with pytest.raises(TypeError):
        belief[0] = 1


def test_tuple_labels_stay_whole():
    dice = Distribution.uniform([(a, b) for a in range(1, 7) for b in range(1, 7)])
    assert dice.probability(lambda roll: sum(roll) % 2 == 0) == Fraction(1, 2)
    assert dice.probability((1, 2)) == Fraction(1, 36)
    assert dice.update(lambda rolls: [sum(roll) == 2 for roll in rolls]).mode() == (1, 1)
    assert dice.sample(1, seed=0)[0] in dice


def test_anything_with_items_is_matched_by_label():
    class Series:
        def keys(self):
            return np.array([1, 0])

        def items(self):
            return iter([(1, 0.9), (0, 0.1)])

    assert close(Distribution.uniform([0, 1]).update(Series())[1], 0.9)


def test_events_and_summaries():
    assert DIE.probability({1, 2}) == DIE.probability([1, 2, 2]) == Fraction(1, 3)
    assert DIE.probability([]) == 0
    assert DIE.given(range(5, 7)) == {1: 0, 2: 0, 3: 0, 4: 0, 5: 0.5, 6: 0.5}
    assert DIE.mean() == Fraction(7, 2)
    assert close(DIE.std(), math.sqrt(35 / 12))
    assert DIE.odds(6) == Fraction(1, 5)
    assert DIE.given(6).odds(6) == math.inf
    assert close(Distribution({"a": 1.0, "b": 1e-30}).odds("a"), 1e30)
    assert Distribution({9: 0.02, 1: 0.02, 5: 0.96, 0: 0}).interval(0.9) == (5, 5)
    assert Distribution({9: 0.02, 1: 0.02, 5: 0.96, 0: 0}).interval(1) == (1, 9)
    assert DIE.get(7) is None


@pytest.mark.parametrize(
    "thing",
    [EVEN, DIE, data.smallpox(), DiagnosticTest(0.9, 0.8), GaussianMixture([1], [0], [1])],
)
def test_copies_are_equal_and_hash_alike(thing):
    for twin in (copy.copy(thing), copy.deepcopy(thing), pickle.loads(pickle.dumps(thing))):
        assert twin == thing
        assert hash(twin) == hash(thing)
    assert thing != Distribution({"a": 1})


def test_samples_are_seeded_and_in_proportion():
    belief = Distribution({"a": 0.2, "never": 0, "b": 0.8})
    drawn = belief.sample(10_000, seed=1)
    assert list(drawn) == list(belief.sample(10_000, seed=1))
    assert "never" not in drawn
    assert np.mean(drawn == "a") == pytest.approx(0.2, abs=0.016)


def test_simulated_errors_have_the_spread_they_claim():
    problem = {"vampire": 0.01, "mortal": 0.99}, {"mortal": 0.08, "vampire": 0.9}
    runs = [simulate(*problem, trials=10_000, seed=seed) for seed in range(200)]
    posteriors = [(run.posterior("vampire"), 5 / 49) for run in runs]
    for pairs in (posteriors, [(run.evidence, 0.0882) for run in runs]):
        scores = [(float(estimate) - truth) / estimate.error for estimate, truth in pairs]
        assert abs(np.mean(scores)) < 0.3
        assert 0.85 < np.std(scores) < 1.15
    assert runs[0] == simulate(*problem, trials=1e4) != runs[1]


def test_every_trial_is_run_and_seeing_none_is_not_certainty():
    assert sum(simulate(EVEN, {"a": 1, "b": 1}, trials=250_001).hits.values()) == 250_001
    assert Estimate.of(0, 100).error > 0
