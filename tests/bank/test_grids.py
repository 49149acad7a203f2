"""Chapter 7's exercises, worked as the chapter teaches, pass whichever grid a student chooses."""

import numpy as np
import pytest

from bayeslib import Distribution, Joint, normal_density
from bayeslib.book.claims import quoted
from bayeslib.practice.answers.compare import agrees
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.bank import find
from bayeslib.practice.template import apply
from tests.bank.picking import different, shown
from tests.bank.test_bank import three_figures

TRIAL = {"yes": lambda b: b, "no": lambda b: 1 - b}


def grid(points, low=0, high=1):
    return Distribution.uniform(np.linspace(low, high, points))


def after(prior, yes, no):
    return prior.observe({"yes": yes, "no": no}, TRIAL)


def bell(prior, mean, std):
    return prior.update(density=lambda b: normal_density(b, mean, std))


def measured(prior, readings, std):
    return prior.observe(readings, density=lambda x, mean: normal_density(x, mean, std))


def first_survey(points, yes, no):
    low, high = after(grid(points), yes, no).interval(0.95)
    return {"lower end": low, "upper end": high}


def three_priors(points, rooted, died, old_rooted, old_died, centre, spread):
    flat = grid(points)
    priors = {
        "owner": flat,
        "clerk": after(flat, old_rooted, old_died),
        "gardener": bell(flat, centre, spread),
    }
    return {
        "means": {name: after(prior, rooted, died).mean() for name, prior in priors.items()},
        "scaled": after(flat, rooted + old_rooted // 4, died + old_died // 4).mean(),
    }


def rare_faults(points, tested, faulty, batch):
    rate = after(grid(points, high=0.01), faulty, tested - faulty)
    return rate.total_probability(lambda b: (1 - b) ** batch)


def two_meters(points, kit, kit_std, lab, lab_std):
    level = measured(measured(grid(points, high=20), kit, kit_std), lab, lab_std)
    return {"mean": level.mean(), "upper end": level.interval(0.95)[1]}


def heavier_males(points, adelie, chinstrap, std):
    grams = grid(points, 3500, 4500)
    both = Joint.product(a=measured(grams, adelie, std), c=measured(grams, chinstrap, std))
    return {"heavier": both.probability(lambda a, c: a > c)}


def two_letters(points, old, new, stake):
    both = Joint.product(a=after(grid(points), *old), b=after(grid(points), *new))
    return {
        "better": both.probability(lambda a, b: b > a),
        "gain": stake * both.derive(lambda a, b: b - a).mean(),
        "regret": stake * both.derive(lambda a, b: np.maximum(a - b, 0)).mean(),
    }


def efficacy_on(prior, ratio, vaccine, placebo):
    group = {
        "vaccine": lambda e: ratio * (1 - e) / (ratio * (1 - e) + 1),
        "placebo": lambda e: 1 / (ratio * (1 - e) + 1),
    }
    efficacy = prior.observe({"vaccine": vaccine, "placebo": placebo}, group)
    return {"mean": efficacy.mean(), "lower end": efficacy.interval(0.95)[0]}


def unequal_groups(points, ratio, vaccine, placebo):
    return {"efficacy": efficacy_on(grid(points), ratio, vaccine, placebo)}


def still_running(points, months):
    rate = after(grid(points), 4, months)
    return {"mean": rate.mean(), "lasts": rate.total_probability(lambda b: (1 - b) ** 24)}


def tap_or_bottled(points, right, wrong):
    if_skill = grid(points, low=0.5).total_probability(lambda b: b**right * (1 - b) ** wrong)
    return {"factor": if_skill / 0.5 ** (right + wrong)}


@pytest.mark.parametrize(
    "work",
    [
        *(first_survey, three_priors, rare_faults, two_meters, heavier_males),
        *(two_letters, unequal_groups, still_running, tap_or_bottled),
    ],
)
def test_any_grid_of_five_hundred_points_or_more_passes(work):
    exercise = find(work.__name__.replace("_", "-"))
    for index, problem in enumerate(shown(exercise)[:6]):
        for points in (500,) if index else (500, 501, 1001):
            found = apply(work, {**exercise.drawn(problem.question.draw), "points": points})
            expected = {part: problem.expected[part] for part in found} if problem.parts else None
            typed = plain(three_figures(found))
            assert agrees(typed, plain(expected or problem.expected), problem.tolerance)


def test_the_vaccine_exercise_has_the_same_answer_on_a_grid_that_allows_harm():
    exercise, with_harm = find("unequal-groups"), grid(4001, low=-3)
    for problem in different(exercise):
        found = apply(efficacy_on, {**exercise.drawn(problem.question.draw), "prior": with_harm})
        assert found == pytest.approx(problem.expected["efficacy"], abs=0.001)


def test_the_figures_in_the_defence_of_a_prior():
    flat = grid(1001)
    chosen, wider = (after(bell(flat, 0.11, std), 4, 8) for std in (0.02, 0.04))
    figures = {
        "12.0%": chosen.mean(),
        "8%": chosen.interval(0.95)[0],
        "16%": chosen.interval(0.95)[1],
        "70": round(600 * chosen.mean(), -1),
        "14.3%": wider.mean(),
        "36%": after(flat, 4, 8).mean(),
    }
    for text, value in figures.items():
        assert f" {text}" in find("defend-a-prior").problem().expected
        quoted(text, value)
