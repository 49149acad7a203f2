"""Independent routes to chapter 3's answers: mostly lists of individuals, counted."""

from collections import Counter
from itertools import product

import numpy as np
from scipy.stats.contingency import expected_freq

from bayeslib import Joint
from bayeslib.data import berkeley, counts
from tests.bank.routes.counting import crowd, marked
from tests.bank.routes.random_inputs import random_shares

REPEATED_ON_PURPOSE = {
    ("overlap-bounds", "largest"),
    ("explained-away", "tests fail, server broken"),
}


def share(event, cases):
    return np.mean([event(case) for case in cases])


def fill_the_table(cars, brakes, tyres, both):
    bad_brakes = set(range(brakes))
    bad_tyres = set(range(brakes - both, brakes - both + tyres))
    return {
        "bad brakes only": len(bad_brakes - bad_tyres),
        "bad tyres only": len(bad_tyres - bad_brakes),
        "neither fault": len(set(range(cars)) - bad_brakes - bad_tyres),
    }


def read_the_margin(ww, wd, wl, bw, bd, bl):
    cells = product(("White", "Black"), ("win", "draw", "loss"))
    games = crowd(100, dict(zip(cells, (ww, wd, wl, bw, bd, bl), strict=True)))
    return {result: n / len(games) for result, n in Counter(r for _, r in games).items()}


def slice_and_rescale(a1, a2, a3, w1, w2, w3):
    cells = product(("ambulance", "on foot"), ("minor", "serious", "critical"))
    patients = crowd(100, dict(zip(cells, (a1, a2, a3, w1, w2, w3), strict=True)))
    driven = [condition for arrival, condition in patients if arrival == "ambulance"]
    return {condition: n / len(driven) for condition, n in Counter(driven).items()}


def which_table():
    """A share can be worked out if it is the same for two albums that give this table."""
    rows = np.array([[0.8, 0.15, 0.05], [0.1, 0.7, 0.2], [0.1, 0.3, 0.6]])

    def shares(animals):
        photos = np.array(animals)[:, None] * rows
        return [
            photos[:, 2].sum() / photos.sum(),
            photos[2, 2] / photos[:, 2].sum(),
            photos[2, :2].sum() / photos[2].sum(),
            photos.trace() / photos.sum(),
        ]

    return np.isclose(shares([100, 100, 100]), shares([1000, 200, 20]))


def either_sensor(a, b):
    return share(any, product(marked(100, a), marked(100, b)))


def overlap_bounds(a, b):
    """Slide one group round a ring of patients. Over all shifts, the two are independent."""
    overlaps = [np.mean(np.roll(marked(100, b), shift) & marked(100, a)) for shift in range(100)]
    return {
        "largest": max(overlaps),
        "smallest": min(overlaps),
        "if independent": np.mean(overlaps),
    }


def spot_independence():
    pack = set(product([*map(str, range(2, 11)), *"JQKA"], "HDSC"))

    def cards(ranks=None, suits="HDSC"):
        return {(r, s) for r, s in pack if s in suits and (ranks is None or r in ranks)}

    pairs = [
        (cards(suits="H"), cards("JQK")),
        (cards(suits="H"), cards(suits="S")),
        (cards("K"), cards("JQK")),
        (cards("JQK"), cards("KA")),
    ]
    return [len(a & b) * len(pack) == len(a) * len(b) for a, b in pairs]


def shared_power(days, q):
    """Follow all sixteen states of the supply and the servers' own faults."""
    chances = np.array([1 / days, q, q, q])
    return sum(
        np.where((cut, *faults), chances, 1 - chances).prod()
        for cut, *faults in product((True, False), repeat=4)
        if all(cut or fault for fault in faults)
    )


def witness_product():
    faces = crowd(100, {(1, 1): 0.09, (1, 0): 0.01, (0, 1): 0.11, (0, 0): 0.79})
    men = [(*face, van) for face, van in product(faces, marked(100, 0.05))]
    assert np.allclose(np.mean(men, axis=0), [0.1, 0.2, 0.05])
    offered = [0.1 + 0.2 + 0.05, 0.9 * 0.2 * 0.05, 0.1 * 0.05, 0.1 * 0.9 * 0.05, 0.1 * 0.2 * 0.05]
    return np.isclose(offered, share(all, men))


def sum_out(joint, keep):
    kept = [cell[keep] for cell in crowd(100, joint)]
    return {value: n / len(kept) for value, n in Counter(kept).items()}


def looks_independent(table):
    """A table is a product of its margins exactly when its rows are in proportion."""
    return bool(np.linalg.matrix_rank(table, tol=1e-9) == 1)


def three_files(n):
    placements = list(product(range(n), repeat=3))
    a, b, c = (np.array([d[i] == d[j] for d in placements]) for i, j in [(0, 1), (1, 2), (0, 2)])
    return {"A": a.mean(), "A and B": (a & b).mean(), "A and B and C": (a & b & c).mean()}


def explained_away(bug, broken):
    failures = [run for run in product(marked(100, bug), marked(100, broken)) if any(run)]
    return {
        "tests fail": np.mean([buggy for buggy, _ in failures]),
        "tests fail, server broken": np.mean([buggy for buggy, down in failures if down]),
        "tests fail, server working": np.mean([buggy for buggy, down in failures if not down]),
    }


def air_or_sea(p, air_a, air_b, aa, sa, ab, sb):
    """Build the whole three-way table, and condition before summing out."""
    routes = {
        "Arden": {"air": air_a, "sea": 1 - air_a},
        "Brook": {"air": air_b, "sea": 1 - air_b},
    }
    sent = Joint.from_conditionals({"Arden": p, "Brook": 1 - p}, routes, ("supplier", "route"))
    states = [{"cracked": rate, "whole": 1 - rate} for rate in (aa, sa, ab, sb)]
    flasks = Joint.from_conditionals(
        sent, dict(zip(sent, states, strict=True)), (*sent.names, "state")
    )
    return flasks.given(state="cracked").marginal("supplier")["Arden"]


def berkeley_expected():
    table = berkeley()
    people = table.probabilities.astype(float) * sum(counts("berkeley").values())
    woman, admitted = table.labels["sex"].index("women"), table.labels["decision"].index("admitted")
    return sum(expected_freq(people[:, d])[woman, admitted] for d in range(6))


def two_of_three(a, b, c, b_if_a, c_if_both):
    """Solve for the eight cells, from the eight facts."""
    one, two, three = np.array(list(product([False, True], repeat=3))).T
    facts = [
        (one | ~one, 1),
        (one, a),
        (two, b),
        (three, c),
        ((one & two) - b_if_a * one, 0),
        ((one & two & three) - c_if_both * (one & two), 0),
        ((one & three) - c * one, 0),
        ((two & three) - c * two, 0),
    ]
    cells = np.linalg.solve(*map(np.array, zip(*facts, strict=True)))
    assert cells.min() > 0
    pairs = {"A and B": one & two, "A and C": one & three, "B and C": two & three}
    triple = cells[one & two & three].sum()
    equal = np.isclose(triple, a * b * c)
    independent = equal and np.isclose(cells[one & two].sum(), a * b)
    return {
        "pairs": {name: cells[event].sum() for name, event in pairs.items()},
        "triple": triple,
        "verdict": [independent, independent, not equal, equal and not independent],
        "misled": cells[np.sum([one, two, three], axis=0) >= 2].sum(),
    }


def berkeley_questions(name):
    """One row for each application."""
    sex, department, decision = np.array(list(Counter(counts("berkeley")).elements())).T
    women, admitted, there = sex == "women", decision == "admitted", department == name
    groups = [department == each for each in "ABCDEF"]
    drops = [women[group].mean() - women[group & admitted].mean() for group in groups]
    assert women.mean() - women[admitted].mean() > 2 * max(drops)
    ease = sum(group * admitted[group].mean() for group in groups)
    return {
        "overall": women[admitted].mean(),
        "there": women[admitted & there].mean(),
        "either": (admitted | there)[women].mean(),
        "why": [
            sum(admitted[g & women].mean() < admitted[g & ~women].mean() for g in groups) > 3,
            ease[women].mean() < ease[~women].mean(),
            # With as many women as men, the news would no longer count against women.
            admitted[women].mean() >= admitted[~women].mean(),
            np.ptp([women[group].mean() for group in groups]) < 0.05,
        ],
    }


def inputs_to_sum_out(rng):
    variables = int(rng.integers(1, 4))
    cells = list(product("abc", repeat=variables))
    return dict(zip(cells, random_shares(rng, len(cells)), strict=True)), int(
        rng.integers(variables)
    )


def inputs_to_looks_independent(rng):
    """An independent table, often spoilt at the four corners of a rectangle."""
    table = np.outer(*(rng.dirichlet(np.full(size, 9)) for size in rng.integers(2, 7, 2)))
    rows, columns = (rng.choice(size, 2, replace=False) for size in table.shape)
    table[np.ix_(rows, columns)] += rng.choice([0, 1e-12, 1e-4, 1e-3]) * np.array(
        [[1, -1], [-1, 1]]
    )
    return (table.tolist(),)


def independence_gives():
    """Twenty mornings. You are late whenever the bus is, or the lift is broken."""
    bus, lift = np.array([(b < 1, k < 2) for b in range(4) for k in range(5)]).T
    late = bus | lift
    return [
        not (bus & lift).any(),
        lift[bus].mean() == lift.mean(),
        np.isclose(late.mean(), bus.mean() + lift.mean()),
        lift[~bus].mean() == lift.mean(),
        lift[late & bus].mean() == lift[late].mean(),
    ]
