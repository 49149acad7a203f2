"""Draws that let nothing pass by luck, for any author's exercise, and in a notebook."""

from dataclasses import replace

import pytest

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.practice import (
    Exercise,
    Number,
    Part,
    Parts,
    Simulation,
    Slip,
    Table,
    check,
    hint,
    question,
    verbs,
)
from bayeslib.practice.authoring.validation import findings
from bayeslib.practice.bank import find
from bayeslib.practice.draws.drawing import REVISED
from bayeslib.practice.draws.luck import guesses_from
from bayeslib.practice.kinds import judge
from bayeslib.practice.notebooks.chapter import asked_draws, chapter_notebook


def exercise_of(answer, prompt="Of <<p:%>>, half.", **fields):
    return Exercise(
        id="sample",
        title="A sample",
        level="core",
        prompt=prompt,
        answer=answer,
        hints=["A nudge."],
        explanation="",
        **fields,
    )


def advice_on(exercise):
    return " ".join(finding.message for finding in findings([exercise]))


@pytest.mark.parametrize(
    ("prompt", "guesses"),
    [
        ("It is 6%, or 7 per cent.", {0.06, 0.94, 0.07, 0.93}),
        ("On 1 day in 2,000.", {2000, 0.0005, 0.9995}),
        (r"$\frac{3}{4}$ and $1{,}200 \times 20\%$", {3, 4, 0.75, 0.25, 1200, 0.2, 0.8}),
        ("3 out of 4, as H2 says.", {3, 4, 0.75, 0.25}),
    ],
)
def test_guesses_are_read_from_a_prompt(prompt, guesses):
    assert sorted(guesses_from(prompt)) == pytest.approx(sorted({0.5, *guesses}))


@pytest.mark.parametrize(
    "answer",
    [
        Number(lambda p: p / 4),
        Table(lambda p: {"again": p, "quarter": p / 4}),
        Parts(one=Part("?", Number(lambda p: p / 7)), two=Part("?", Number(lambda p: p / 4))),
    ],
)
def test_a_lucky_draw_keeps_its_numbers_and_is_passed_over(answer):
    """A quarter of 0.8 is its complement."""
    exercise = exercise_of(answer, numbers={"p": [0.8, 0.3, 0.6]})
    assert exercise.drawn(0)["p"] == 0.8
    draws = [exercise.draws.first]
    for _ in range(6):
        draws.append(exercise.draws.after(draws[-1]))
    shown = [exercise.drawn(draw)["p"] for draw in draws]
    assert shown in ([0.3, 0.6] * 3 + [0.3], [0.6, 0.3] * 3 + [0.6])


def test_two_sets_of_numbers_take_turns():
    draws = exercise_of(Number(lambda p: p / 7), numbers={"p": [0.2, 0.3]}).draws
    assert (draws.after(0), draws.after(1), draws.after(10**9)) == (1, 0, 0)


def test_an_added_slip_changes_no_draw_and_rules_out_those_where_it_passes():
    numbers = {"p": [0.001, 0.002, 0.2, 0.3]}
    before = exercise_of(Number(lambda p: p / 7), numbers=numbers)
    slip = Slip("odds", lambda p: p / (1 - p) / 7, "Odds?", added=True)
    after = exercise_of(Number(lambda p: p / 7, [slip]), numbers=numbers)
    assert [after.drawn(draw) for draw in range(20)] == [before.drawn(draw) for draw in range(20)]
    fair = after.draws.fair(range(20))
    assert {after.drawn(problem.question.draw)["p"] for problem in fair} == {0.2, 0.3}


def test_revised_numbers_are_shown_and_leave_other_draws_alone():
    before = exercise_of(Number(lambda p: p / 7), numbers={"p": [0.1, 0.2, 0.3]})
    after = replace(before, revised={"p": [0.6, 0.7]})
    for draw in (0, 1, 2, 1000, 12345678, 2**40):
        assert after.drawn(draw) == before.drawn(draw)
    assert after.drawn(after.draws.first) == {"p": 0.6}
    assert after.drawn(after.draws.after(after.draws.first)) == {"p": 0.7}
    assert {after.draws.after(2), after.draws.after(REVISED[-1])} <= set(REVISED)
    assert "q is given a new value" in advice_on(replace(before, revised={"q": [1]}))


def test_an_assignment_has_only_fair_numbers(tmp_path):
    picks = ["counted-twice", "shared-power", "die-then-coins"]
    for task in write_assignment("hw", picks, None, tmp_path).assignment.tasks:
        assert all(map(find(task.id).draws.is_fair, task.variants))
    assert len(task.variants[0].runs["exact"]) == 4


@pytest.mark.parametrize(
    ("count", "right", "wrong"),
    [
        (23, [23, 23.0000000001], [22.9, 23.05]),
        (12_345, [12_345, 12_300, 12_350], [12_346, 12_400]),
    ],
)
def test_a_whole_count_is_exact_or_rounded_to_three_figures_or_more(count, right, wrong):
    problem = exercise_of(Number(lambda: count, scale="count"), "?").problem()
    assert all(judge(problem, float(value)) for value in right)
    assert not any(judge(problem, float(value)) for value in wrong)
    assert judge(replace(problem, own_tolerance=0.005), float(wrong[0]))


def total(values):
    so_far = 0
    for value in values:
        so_far += value
    return so_far


def count_down(number):
    turns = 0
    while number > 0:
        number = number - 1
        turns += 1
    return turns


def heads(trials, rng, p=0.3):
    return (rng.random((trials, 2)) < p).all(axis=1).mean()


def test_an_author_is_told_what_would_pass():
    half = exercise_of(Number(lambda p: 1 - p), numbers={"p": [0.2, 0.3]})
    assert "its complement or a half passes" in advice_on(half)
    alone = exercise_of(Simulation(solution=heads, exact=lambda p: p**2), numbers={"p": 0.3})
    assert "Add `settings`" in advice_on(alone)
    assert advice_on(replace(alone, settings=[{"p": 0.8}])) == ""
    assert "give it a parameter for each" in advice_on(replace(alone, settings=[{"p": 0.3}]))


def test_a_key_without_runs_judges_a_simulation_by_its_mean(simulation):
    asked = replace(simulation.question, calls=simulation.question.calls[:4], short_runs=0)
    problem = replace(simulation, question=asked, runs=None)

    def status(value):
        outcomes = [{"returned": value + 1e-9 * run, "printed": ""} for run in range(4)]
        return judge(problem, {"outcomes": outcomes}).status

    assert (status(1 / 6), status(0.2), status(0.5)) == ("correct", "mistake", "wrong")


@pytest.fixture
def kernel():
    """The verbs, as they are in a kernel that has just started."""
    state = [
        each for name, each in vars(verbs).items() if isinstance(each, dict) and name[1] != "_"
    ]
    for each in state:
        each.clear()
    yield
    for each in state:
        each.clear()


def test_a_notebook_asks_the_fair_draw_and_its_help_follows(kernel):
    exercise = find("counted-twice")
    problem = exercise.problem(exercise.draws.first)
    assert check("counted-twice", 0.06)
    verbs._draws.clear()
    cells = {
        c["id"]: "".join(c["source"]) for c in chapter_notebook("01-total-probability")["cells"]
    }
    assert f"draw={problem.question.draw})" in cells["answer-counted-twice"]
    assert asked_draws(cells["set-up"]) == asked_draws("\n".join(cells.values()))
    exec(cells["set-up"], {})
    assert problem.hints[-1] in [hint("counted-twice") for _ in problem.hints][-1]
    assert problem.question.prompt in question("counted-twice")
    assert check("counted-twice", problem.expected)
    assert check("counted-twice", 0.06, draw=0)


def test_new_numbers_in_a_notebook_differ_from_the_last_and_say_how_to_check(kernel):
    last = find("three-files").problem()
    for _ in range(12):
        note = question("three-files", draw="new")
        problem = find("three-files").problem(int(note.rpartition("draw=")[2].rstrip(")`.")))
        assert problem.question.prompt in note
        assert problem.expected != last.expected
        assert check("three-files", problem.expected, draw=problem.question.draw)
        assert not check("three-files", last.expected, draw=problem.question.draw)
        last = problem
    notes = [question("three-files", draw) for draw in range(1, 30)]
    assert any("same answer as before" in note for note in notes)
