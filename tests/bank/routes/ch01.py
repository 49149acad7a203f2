"""Independent routes to chapter 1's answers: mostly, build the population and count it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
from scipy.optimize import brentq, linprog

from tests.bank.routes.counting import crowd, marked
from tests.bank.routes.random_inputs import random_rates, random_shares


def parcel_counts(n, p, s, f):
    fleet = Counter(crowd(n, {"van": p, "bicycle": 1 - p}))
    van, bicycle = marked(fleet["van"], s), marked(fleet["bicycle"], f)
    return {
        "by van": len(van),
        "by bicycle": len(bicycle),
        "late by van": sum(van),
        "late by bicycle": sum(bicycle),
        "late in all": sum(van + bicycle),
    }


def spot_the_partition():
    pack = list(product(range(1, 14), "HDSC"))

    def suits(letters):
        return [card for card in pack if card[1] in letters]

    aces = [card for card in pack if card[0] == 1]
    lists = [
        suits("H") + suits("D") + suits("S"),
        suits("HD") + suits("H") + suits("S"),
        suits("HD") + suits("S") + suits("C"),
        suits("HD") + suits("SC") + aces,
    ]
    return [sorted(cards) == sorted(pack) for cards in lists]


def weld_rework(p, s, f):
    return np.mean([marked(100, s if by_hand else f) for by_hand in marked(100, p)])


def possible_overall():
    reachable = [
        linprog([0, 0, 0], A_eq=[[4, 10, 30], [1, 1, 1]], b_eq=[target, 1]).success
        for target in (3, 27, 33, 44)
    ]
    return [*reachable, all(reachable)]


def overall_rate(weights, rates):
    """Lay the scenarios along a line, and measure the part of it on which E fails."""
    edges = np.cumsum([0, *weights])
    if not np.isclose(edges[-1], 1):
        raise ValueError
    spans = zip(edges[:-1], edges[1:], rates, strict=True)
    return 1 - sum(end - np.interp(rate, [0, 1], [start, end]) for start, end, rate in spans)


def shifted_accuracy(day, dusk, night, by_day, at_dusk):
    lights = crowd(100, {day: by_day, dusk: at_dusk, night: 1 - by_day - at_dusk})
    return np.mean([marked(100, accuracy) for accuracy in lights])


def appeals_alone(overall, p, s):
    with_lawyer = sum(marked(1000, p))
    won_alone = sum(marked(1000, overall)) - sum(marked(with_lawyer, s))
    return Fraction(won_alone, 1000 - with_lawyer)


def moved_tile(v, c, my_v, my_c):
    mine = "V" * my_v + "C" * my_c
    return np.mean([drawn == "V" for moved in "V" * v + "C" * c for drawn in mine + moved])


def pumps_next_month(good, worn, broken, lasts, wears, breaks):
    futures = {
        "good": crowd(100, {"good": lasts, "worn": wears, "broken": 0.05}),
        "worn": crowd(100, {"worn": 1 - breaks, "broken": breaks}),
        "broken": crowd(100, {"good": 0.9, "broken": 0.1}),
    }
    today = crowd(100, {"good": good, "worn": worn, "broken": broken})
    later = Counter(state for pump in today for state in futures[pump])
    return {state: count / later.total() for state, count in later.items()}


def counted_twice(app, web, app_rate, web_rate, both_rate):
    app_users = set(range(round(1000 * app)))
    web_users = set(range(1000 - round(1000 * web), 1000))
    both = sorted(app_users & web_users)
    complained = set(both[: round(len(both) * both_rate)])
    for users, rate in ((app_users, app_rate), (web_users, web_rate)):
        lacking = round(len(users) * rate) - len(complained & users)
        assert lacking > 0
        complained |= set(sorted(users - set(both))[:lacking])
    return len(complained) / 1000


def standing_room(busy, quiet, load, s, f):
    return np.mean(marked(load, s) * busy + marked(20, f) * quiet)


def on_same_mix(first, second):
    """Give every patient of either list the results of those like them who had the treatment."""
    everyone = [
        group for groups in (first, second) for group, (_, n) in enumerate(groups) for _ in range(n)
    ]
    results = [[np.arange(n) < wins for wins, n in groups] for groups in (first, second)]
    return [np.mean([outcomes[group].mean() for group in everyone]) for outcomes in results]


def secret_cards(p, agree):
    pack = marked(100, p)

    def saying_true(share):
        return np.average([pack.count(True), pack.count(False)], weights=[share, 1 - share]) / 100

    return brentq(lambda share: saying_true(share) - agree, 0, 1)


def win_by_two(p):
    """Follow the lead, from two behind to two ahead, point by point."""
    step = np.diag([1.0, 0, 0, 0, 1])
    for lead in (1, 2, 3):
        step[lead, lead + 1], step[lead, lead - 1] = p, 1 - p
    return np.linalg.matrix_power(step, 200)[2, 4]


def play_die_then_coins(sides, heads):
    """Toss a coin for every side, and look at only as many as the die says."""
    games = list(product(range(1, sides + 1), product("HT", repeat=sides)))
    weights = [heads ** coins.count("H") * (1 - heads) ** coins.count("T") for _, coins in games]
    return np.average(["H" not in coins[:roll] for roll, coins in games], weights=weights)


def in_symbols(late, full, either, if_full, if_not):
    """Lay out 100 flights: the late ones first, and the full ones at the end of the union."""
    flights = set(range(100))
    a, b = (
        set(range(round(100 * late))),
        set(range(round(100 * (either - full)), round(100 * either))),
    )
    lists = [
        [a, b, flights - (a | b)],
        [a & b, a - b, b - a],
        [a, b - a, flights - (a | b)],
        [a, b - a, flights - (a & b)],
    ]
    lost = {flight: sum(marked(100, if_full if flight in b else if_not)) for flight in a}
    return {
        "partition": [
            sorted(f for event in events for f in event) == sorted(flights) for events in lists
        ],
        "both": len(a & b) / 100,
        "all_three": sum(lost[flight] for flight in a & b) / 10_000,
        "if_late": sum(lost.values()) / (100 * len(a)),
    }


def boston_what_if(share, target):
    """From the published counts, typed again."""
    inoculated, others = [True] * 6 + [False] * 238, [True] * 844 + [False] * 5136

    def overall(share):
        return np.interp(share, [0, 1], [np.mean(others), np.mean(inoculated)])

    return {
        "rates": {"inoculated": overall(1), "not inoculated": overall(0)},
        "overall": overall(share),
        "needed": brentq(lambda share: overall(share) - target, 0, 1),
    }


def inputs_to_overall_rate(rng):
    size = rng.integers(1, 7)
    weights = random_shares(rng, size)
    weights[0] += float(rng.choice([0, 0, 0, 1e-12, 1e-4, -1e-4, 0.1]))
    return weights, random_rates(rng, size + rng.choice([0, 0, 0, 1, -1]))


def inputs_to_on_same_mix(rng):
    sizes = rng.integers(1, 100, (2, rng.integers(1, 7)))
    return tuple([(int(rng.integers(size + 1)), int(size)) for size in row] for row in sizes)


def what_must_follow():
    """Depots of 1,000 parcels, with every possible number of them in vans."""
    vans = np.arange(1, 1000)
    by_van, by_bicycle = 0.12 * vans, 0.04 * (1000 - vans)
    late = by_van + by_bicycle
    holds = [
        late > 40,
        np.isclose(late, 80),
        late[vans > 500] > 80,
        by_van > by_bicycle,
        late < 120,
    ]
    return [each.all() for each in holds]
