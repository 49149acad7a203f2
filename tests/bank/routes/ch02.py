"""Independent routes to chapter 2's answers: list the cases, keep those that fit, and count."""

from collections import Counter
from itertools import product

import numpy as np
from scipy.special import softmax

from bayeslib import Distribution
from tests.bank.routes.counting import crowd, marked
from tests.bank.routes.random_inputs import random_rates, random_shares, shuffled

REPEATED_ON_PURPOSE = {("knew-or-guessed", "knew and right"), ("fake-reviews", "average")}


def shares(kept, labels):
    return {label: kept.count(label) / len(kept) for label in labels}


def which_conditional():
    """Two counties of which the report is true. A statement that means the same holds in both."""

    def holds(counts):
        old, failed = np.repeat([(1, 1), (0, 1), (1, 0), (0, 0)], counts, axis=0).T == 1
        return [option.mean() == 0.8 for option in (failed[old], old & failed, old, old[failed])]

    return np.all([holds([8, 2, 192, 298]), holds([8, 2, 2, 0])], axis=0)


def queen_swap(p, s, overall):
    wins = sum(marked(1000, p))
    return sum(marked(wins, s)) / sum(marked(1000, overall))


def fake_reviews(p, s, f):
    """Tell the reader of each review its verdict, and average what all the readers believe."""
    fake, flagged = np.array(
        [(fake, flag) for fake in marked(100, p) for flag in marked(100, s if fake else f)]
    ).T
    beliefs = np.where(flagged, fake[flagged].mean(), fake[~flagged].mean())
    return {
        "fake, if flagged": fake[flagged].mean(),
        "fake, if passed": fake[~flagged].mean(),
        "average": beliefs.mean(),
    }


def clue_or_cause():
    """Hospitals that send only the gravely ill, half of whom would die without the care."""

    def statements(share_sent):
        sent = np.array(marked(10_000, share_sent))
        died = np.array(marked(sent.sum(), 0.2) + marked((~sent).sum(), 0.02))
        died_without_care = marked(sent.sum(), 0.5)
        return [
            sent[died].mean() > sent.mean(),
            np.isclose(sent[died].mean(), 10 * sent[~died].mean()),
            died[sent].mean() > np.mean(died_without_care),
            sent[died].mean() == 0.2,
            sent[died].mean() > 0.5,
        ]

    return np.all([statements(share) for share in (0.01, 0.1, 0.5, 0.9)], axis=0)


def knew_or_guessed(p, options):
    questions = list(product(marked(100, p), range(options)))
    right = [knew for knew, pick in questions if knew or pick == 0]
    return {
        "knew and right": right.count(True) / len(questions),
        "guessed and right": right.count(False) / len(questions),
        "right": len(right) / len(questions),
        "knew given right": np.mean(right),
    }


def which_die(fours, sixes, twelves, roll):
    """Roll each die twelve times, with every face coming up equally often."""
    bag = [4] * fours + [6] * sixes + [12] * twelves
    kept = [f"{sides}-sided" for sides in bag for turn in range(12) if turn % sides + 1 == roll]
    return shares(kept, ["4-sided", "6-sided", "12-sided"])


def two_faced_counters(reds, mixed, blues):
    bag = ["RR"] * reds + ["RB"] * mixed + ["BB"] * blues
    landings = bag + [counter[::-1] for counter in bag]
    return np.mean([down == "R" for up, down in landings if up == "R"])


def who_gains():
    rates = {"software": 0.1, "network": 0.3, "disk": 0.8}
    outages = crowd(10, {"software": 0.7, "network": 0.2, "disk": 0.1})
    timeouts = [cause for cause in outages for timeout in marked(10, rates[cause]) if timeout]
    before, after = shares(outages, rates), shares(timeouts, rates)
    gainers = {cause for cause in rates if after[cause] > before[cause]}
    options = [{"disk"}, {"network", "disk"}, {"software", "disk"}, set(rates)]
    return [option == gainers for option in options]


def updated_beliefs(prior, likelihood):
    with np.errstate(divide="ignore"):
        logs = np.log([(prior[name], likelihood[name]) for name in prior]).sum(axis=1)
    if np.isneginf(logs).all():
        raise ValueError
    return dict(zip(prior, softmax(logs), strict=True))


def best_guess(prior, likelihood):
    meant = crowd(1000, prior)
    typos = Counter()
    for word, writers in Counter(meant).items():
        typos[word] = sum(marked(1000, likelihood[word]) * writers)
    return typos.most_common(1)[0][0]


def stones_backwards(stones):
    patients = Counter(stones).elements()
    return np.mean([how == "open" for how, *rest in patients if rest == ["large", "failure"]])


def lost_drone(field, wood, marsh, finds):
    priors = {"field": field, "wood": wood, "marsh": marsh}
    searches = product(crowd(100, priors), marked(100, finds))
    return shares([place for place, keen in searches if not (keen and place == "field")], priors)


def uneven_doors(one, two, three):
    priors = {"door 1": one, "door 2": two, "door 3": three}
    kept = []
    for car, coin in product(crowd(100, priors), (0, -1)):
        allowed = [door for door in ("door 2", "door 3") if door != car]
        if allowed[coin] == "door 2":
            kept.append(car)
    return shares(kept, priors)


def two_brothers(p, kin, rarity):
    """Try each source with 6,000 profiles, of which every so many match."""
    one_in = {"suspect": 1, "elder": kin, "younger": kin, "stranger": rarity}
    sources = crowd(100, {"suspect": p, "elder": p, "younger": p, "stranger": 1 - 3 * p})
    matches = [source for source in sources for _ in range(0, 6000, one_in[source])]
    return shares(matches, one_in)["suspect"]


def glimpse_a_die(red, blue):
    rolls = product(marked(30, red), marked(30, blue))
    return np.mean([all(roll) for roll in rolls for seen in roll if seen])


def leaking_jars(mill, barn, shed, mill_rate, barn_rate, shed_rate):
    kitchens = {"Mill": (mill, mill_rate), "Barn": (barn, barn_rate), "Shed": (shed, shed_rate)}
    jars = [
        (kitchen, leaks)
        for kitchen, (share, rate) in kitchens.items()
        for leaks in marked(round(10_000 * share), rate)
    ]
    leaking = [kitchen for kitchen, leaks in jars if leaks]
    return {
        "joint": {kitchen: leaking.count(kitchen) / len(jars) for kitchen in kitchens},
        "leaks": len(leaking) / len(jars),
        "blame": shares(leaking, kitchens)["Shed"],
        "after": np.mean([leaks for kitchen, leaks in jars if kitchen != "Shed"]),
    }


def swap_the_prior(app, said, club):
    """Make up two apps that both fit the table, and ask each of them."""
    birds = ("reed", "sedge", "marsh")
    theirs, mine = (
        Distribution.from_weights(dict(zip(birds, w, strict=True))) for w in (app, club)
    )

    def facts(evidence):
        song = {bird: evidence * s / theirs[bird] for bird, s in zip(birds, said, strict=True)}
        assert np.allclose(theirs.update(song).probabilities, said)
        from_equal = Distribution.uniform(birds).update(song)["reed"]
        best = birds.index(max(song, key=song.get))
        return song, [float(theirs["marsh"]), best, from_equal, theirs.total_probability(song)]

    (song, one), (_, other) = facts(0.01), facts(0.002)
    return {
        "local": dict(mine),
        "ratio": song["marsh"] / song["reed"],
        "yours": dict(mine.update(song)),
        "unknown": ~np.isclose(one, other),
    }


def inputs_to_updated_beliefs(rng):
    size = rng.integers(1, 7)
    return shuffled(rng, random_shares(rng, size)), shuffled(rng, random_rates(rng, size))


def inputs_to_best_guess(rng):
    size = rng.integers(1, 7)
    return tuple(shuffled(rng, rng.dirichlet(np.ones(size)).tolist()) for _ in range(2))


def passed_in_letters(p, s, f):
    castings = Distribution({"cracked": p, "sound": 1 - p})
    return castings.update({"cracked": 1 - s, "sound": 1 - f})["cracked"]
