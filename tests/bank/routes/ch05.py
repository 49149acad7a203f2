"""Independent routes to chapter 5's answers, mostly by listing every way that things can go."""

from decimal import Decimal
from fractions import Fraction
from itertools import count, product
from math import comb, isclose, prod

import numpy as np
from scipy.stats import binom

from bayeslib import Distribution
from bayeslib.data import kidney_stones
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.bank import find

NEGLIGIBLE = {("stubborn-positives", "other")}


def exact(number):
    return Fraction(number).limit_denominator(10**6)


def worlds(priors, *tests):
    """Every (hypothesis, string of results) with its probability. A test lists P(+) for each."""
    return {
        (h, "".join(results)): exact(prior)
        * prod(
            exact(test[h]) if result == "+" else 1 - exact(test[h])
            for test, result in zip(tests, results, strict=True)
        )
        for h, prior in enumerate(priors)
        for results in product("+-", repeat=len(tests))
    }


def chance(space, event, given=lambda *world: True):
    left = {world: weight for world, weight in space.items() if given(*world)}
    return sum(weight for world, weight in left.items() if event(*world)) / sum(left.values())


def first_given(space, seen):
    """The probability of the first hypothesis, given that the results begin with `seen`."""
    return chance(space, lambda h, _: h == 0, lambda _, results: results.startswith(seen))


def two_scans(p, s, f):
    batch = worlds([p, 1 - p], (s, f), (s, f))
    return {
        f"{kind}, {scans}": 100_000 * sum(batch[h, results] for results in flagged)
        for scans, flagged in [("first scan", ["++", "+-"]), ("both scans", ["++"])]
        for h, kind in enumerate(["cracked", "sound"])
    }


def next_prior(base, p, s, f):
    """Invent rates for the country that take the base rate to p, and use both clues at once."""
    abroad = (1, exact(base) * (1 - exact(p)) / (exact(p) * (1 - exact(base))))
    payments = worlds([base, 1 - base], abroad, (s, f))
    assert first_given(payments, "+") == exact(p)
    return first_given(payments, "++")


def vampire_retest(p, s, f):
    return first_given(worlds([p, 1 - p], (s, f), (s, f)), "++")


def order_of_results():
    patients = worlds([0.2, 0.8], (0.6, 0.05), (0.6, 0.05))
    ana, ben, prior = (first_given(patients, seen) for seen in ("+-", "-+", ""))
    return [ana > ben, ben > ana, ana == ben == prior, ana == ben < prior, ana == ben > prior]


def fair_retest():
    """Each model turns the truth and three four-sided dice into two results."""
    models = [
        lambda truth, bottle, a, b: (
            (truth or bottle == 0) != (a == 0),
            (truth or bottle == 0) != (b == 0),
        ),
        lambda biased, _, a, b: (a < 2 + biased, b < 2 + biased),
        lambda truth, swayed, a, b: (truth != (a == 0), truth != ((a if swayed < 2 else b) == 0)),
        lambda truth, photo, a, b: (truth != (photo == 0), truth != (photo == 0)),
    ]

    def multiplies(model, truth):
        pairs = np.array([model(truth, *dice) for dice in product(range(4), repeat=3)])
        return isclose(pairs.all(axis=1).mean(), pairs.mean(axis=0).prod())

    return [multiplies(model, True) and multiplies(model, False) for model in models]


def flagged_again(p, s, f):
    players = worlds([p, 1 - p], (s, f), (s, f))
    return chance(players, lambda _, games: games[1] == "+", lambda _, games: games[0] == "+")


def which_bot(a, b, c, rock, paper):
    """Deal each bot's moves from ten cards, and count the matches that go rock, rock, paper."""
    bots = {"Boulder": (a, rock, 0.1), "Scribe": (b, 0.2, paper), "Mixer": (c, 0.4, 0.3)}
    matches = []
    for bot, (picked, rocks, papers) in bots.items():
        cards = ("R" * round(10 * rocks) + "P" * round(10 * papers)).ljust(10, "S")
        deals = [bot for deal in product(cards, repeat=3) if deal == ("R", "R", "P")]
        matches += deals * round(10 * picked)
    return {bot: matches.count(bot) / len(matches) for bot in bots}


def referral_letter():
    """A base rate of 1 in 37 gives the clinic its 20%. Then read the letter inside the clinic."""
    town = worlds([Fraction(1, 37), Fraction(36, 37)], (0.9, 0.1))
    clinic = {world: weight for world, weight in town.items() if world[1] == "+"}
    assert first_given(clinic, "") == Fraction(1, 5)
    truth = first_given(clinic, "+")
    return [isclose(truth, option, abs_tol=0.005) for option in (0.18, 0.2, 0.69, 0.9)]


def belief_trail(prior, s, f, results):
    space = worlds([prior, 1 - prior], *[(s, f)] * len(results))
    return [first_given(space, results[: seen + 1]) for seen in range(len(results))]


def clean_runs(p, s, target):
    belief = exact(p)
    for runs in count():
        if belief < exact(target):
            return runs
        caught = belief * exact(s)
        belief = (belief - caught) / (1 - caught)
    return None


def majority_alarm(p, s, f):
    pipes = worlds([p, 1 - p], *[(s, f)] * 3)
    return chance(pipes, lambda h, _: h == 0, lambda _, fired: fired.count("+") >= 2)


def three_exhibits(p, glass, shoe, ticket):
    """Any likelihoods in the stated ratios will do."""
    exhibits = (0.5, 0.5 / glass), (0.9, 0.9 / shoe), (0.3 / ticket, 0.3)
    return first_given(worlds([p, 1 - p], *exhibits), "+++")


def stubborn_positives(p, s, q, f):
    return first_given(worlds([p, (1 - p) * q, (1 - p) * (1 - q)], *[(s, 1, f)] * 3), "+++")


def next_patient(cured, failed):
    """Of the trials with two more patients and two more cures, some end with two cures."""
    rates, patients = [0.2, 0.4, 0.6, 0.8], cured + failed
    ending_so = comb(patients, failed) / comb(patients + 2, failed)
    longer = binom.pmf(cured + 2, patients + 2, rates).sum() * ending_so
    return longer / binom.pmf(cured, patients, rates).sum()


def long_message(prior, if_spam, if_genuine):
    """Decimals reach far smaller numbers than floats do, so the plain products are safe."""
    spam = prod(map(Decimal, [prior, *if_spam]))
    return spam / (spam + prod(map(Decimal, [1 - prior, *if_genuine])))


def sixty_letters(prior, sure):
    """As the hints say to, from the set-up code that a student is given."""
    given = workspace(find("sixty-letters").setup)
    strand, rates = given["strand"], given["letter_rates"]
    start = Distribution(dict(zip(("soil", "gut", "skin"), prior, strict=True)))

    def stop(letters):
        return next(n for n in range(1, 61) if start.observe(letters[:n], rates)["soil"] > sure)

    early, other = start.observe(strand[:20], rates), sorted(strand, key="CGTA".index)
    ends = [start.observe(letters, rates)["soil"] for letters in (strand, other)]
    stops = stop(strand), stop(other)
    changes = (not np.isclose(*ends), stops[0] != stops[1])
    return {
        "early": dict(early),
        "next_letter": early.total_probability(rates["C"]),
        "stop": stops[0],
        "shuffled": [changes == each for each in [(1, 0), (0, 1), (1, 1), (0, 0)]],
    }


def two_clues(treatment, outcome, p):
    """A Bayes factor is the odds after a clue over the odds before it."""
    table = kidney_stones()

    def odds(**known):
        return table.probability(stone="large", **known) / table.probability(stone="small", **known)

    both = {size: table.given(stone=size)[treatment, outcome] for size in ("large", "small")}
    after = odds(treatment=treatment, outcome=outcome)
    return {
        "alone": {
            "treatment": odds(treatment=treatment) / odds(),
            "outcome": odds(outcome=outcome) / odds(),
        },
        "together": after / odds(),
        "added": after / odds(treatment=treatment),
        "large": Distribution({"large": p, "small": 1 - p}).update(both)["large"],
    }


def inputs_to_belief_trail(rng):
    return *rng.random(3).tolist(), "".join(rng.choice(["+", "-"], rng.integers(7)))


def inputs_to_long_message(rng):
    return rng.random(), *(rng.random((2, rng.choice([0, 1, 5, 400]))) / 10).tolist()


def alarms_in_letters(p, s, f, n):
    """One alarm at a time."""
    for _ in range(n):
        p = p * s / (p * s + (1 - p) * f)
    return p
