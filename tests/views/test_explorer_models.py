"""The explorers that work out their own sums, against the core and against exact formulas."""

import math

import numpy as np
import pytest

from bayeslib import Distribution
from bayeslib.data import federalist
from chapters.explorers._authors import AUTHORS, DISPUTED, corpus
from chapters.explorers._rates import mean_rate, rate_curve
from tests.views.grids import learnt
from tests.views.samples import source_of

lift_curve = source_of("ab-test").lift_curve
WORDS = source_of("word-by-word").WORDS


@pytest.mark.parametrize(
    ("yes", "no"), [(0, 0), (2, 18), (14, 46), (0, 3000), (400, 0), (150, 3850)]
)
def test_a_rate_agrees_with_a_very_fine_grid(yes, no):
    posterior = learnt((np.arange(200_000) + 0.5) / 200_000, yes, no)["posterior"]
    near = 0.02 * posterior.std()
    assert rate_curve(yes, no).between(0.95) == pytest.approx(posterior.interval(0.95), abs=near)
    assert mean_rate(yes, no) == pytest.approx(posterior.mean(), rel=1e-4)


def exactly_better(a, b, visitors):
    """P(B > A) from flat priors.

    Each rate is distributed as the (sales + 1)th smallest of visitors + 1 uniform numbers, so B's
    is larger when the smallest a + b + 1 of all those numbers hold more than a of A's.
    """
    n, smallest = visitors + 1, a + b + 1
    ways = sum(math.comb(n, k) * math.comb(n, smallest - k) for k in range(a + 1, smallest + 1))
    return ways / math.comb(2 * n, smallest)


@pytest.mark.parametrize(
    ("a", "b", "visitors"),
    [(120, 150, 4000), (12, 15, 400), (0, 1, 400), (3, 0, 400), (0, 0, 100_000), (40, 30, 400)],
)
def test_the_lift_agrees_with_the_exact_answer(a, b, visitors):
    lift = lift_curve(rate_curve(a, visitors - a), rate_curve(b, visitors - b))
    assert 1 - lift.chance_below(0) == pytest.approx(exactly_better(a, b, visitors), abs=5e-4)
    assert lift.points @ lift.shares == pytest.approx(100 * (b - a) / (visitors + 2), abs=2e-3)


def counts(papers, words):
    used = {word: sum(paper[word] for paper in papers) for word in words}
    return {**used, "other": sum(paper["words"] for paper in papers) - sum(used.values())}


@pytest.mark.parametrize("size", [1, 5, WORDS])
def test_each_step_is_naive_bayes_on_the_words_so_far(size):
    rows, words = federalist(), corpus().words[:size]
    known = {a: counts([row for row in rows if row["author"] == a], words) for a in AUTHORS}
    styles = {
        a: Distribution.from_weights({w: n + 1.0 for w, n in known[a].items()}) for a in known
    }
    likelihoods = {w: {a: styles[a][w] for a in AUTHORS} for w in [*words, "other"]}
    for paper in DISPUTED:
        seen = counts([rows[paper - 1]], words)
        posterior = Distribution(dict.fromkeys(AUTHORS, 0.5)).observe(seen, likelihoods)
        assert 10 ** corpus().evidence(paper)[size] == pytest.approx(posterior.odds("Madison"))


def test_every_disputed_paper_goes_to_madison_and_55_is_the_closest():
    assert tuple(row["paper"] for row in federalist() if row["author"] == "disputed") == DISPUTED
    assert (len(corpus().words), corpus().words[0]) == (WORDS, "upon")
    least, paper = min((corpus().evidence(paper)[-1], paper) for paper in DISPUTED)
    assert (least > 0, paper) == (True, 55)
