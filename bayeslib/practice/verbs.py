"""What a student calls: check, hint, solution, question and progress."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from bayeslib.practice.answers.output import Checked, Note, show
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.bank import chapter, find
from bayeslib.practice.draws.drawing import same_answer
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.kinds.parts import Values, capture_checked, judge_all
from bayeslib.practice.problem import Problem, answer_id

DRAWS_ASKED: dict[str, int] = {}
"""The draw that the notebook asks about, by exercise, where it is not 0. Its set-up fills this."""

_verdicts: dict[str, Verdict] = {}
# The parts that have been checked, by exercise and draw, since a later one may follow from them.
_values: defaultdict[tuple[str, int], dict[str, Any]] = defaultdict(dict)
_hints_given: Counter[str] = Counter()
# Help follows the numbers that were last shown or checked, so it never describes other ones.
_draws: dict[str, int] = {}
_draws_shown: dict[str, int] = {}
_draws_met: defaultdict[str, set[int]] = defaultdict(set)

_REVIEW = (
    "*If you are handing this notebook in: a call to `solution` sends it to your instructor for "
    "review.*"
)
_COMPARE = (
    "No check can see a text cell. Once you have written your answer, compare it with a model "
    "answer and the rubric."
)
_RUN_THEM = (
    "Only checks made since the kernel started are counted. If you have reopened this notebook, "
    "**run all its cells** to count your earlier answers."
)


def check(exercise_id: str, answer: object = None, draw: int | None = None) -> Verdict:
    """Mark an answer, or the part "id.b". Pass `draw` for the numbers of `question(id, draw)`."""
    exercise, label = find(exercise_id), part_named(exercise_id)
    draw = DRAWS_ASKED.get(exercise.id, 0) if draw is None else draw
    if draw == 0 and exercise.answer.takes_settings(answer):
        draw = exercise.draws.first  # Draw 0 is spared the settings only for older functions' sake.
    problem = _problem(exercise_id, draw)
    asked, values = problem.question, capture_checked(problem.question, label, answer)
    in_a_cell = answer is None and kind_of(asked.answers.get(label, asked)).entry == "text"
    known = _values[asked.id, asked.draw]
    known |= {label: "in a text cell"} if in_a_cell else values
    whole = judge_all(problem, known)
    verdict = whole.part(label)
    if in_a_cell:
        verdict = replace(verdict, status="unseen", advice=_COMPARE)
    elif verdict.status in ("wrong", "mistake"):
        verdict = _naming_another_draw(exercise, label, known, verdict)
    earned = exercise.id in _verdicts and _verdicts[exercise.id].finished
    if not (earned and len(_draws_met[exercise.id]) > 1):  # Practising more never costs a tick.
        _verdicts[exercise.id] = whole if label else verdict
    standing = _verdicts[exercise.id]
    return verdict.show(
        Checked(asked.id, part, asked.draw, value=value, earned=standing.part(part).credit)
        for part, value in values.items()
    )


def hint(exercise_id: str, draw: int | None = None) -> Note:
    """Show one more hint each time, from a nudge to a method."""
    problem = _problem(exercise_id, draw)
    _hints_given[problem.question.id] += 1
    given = problem.hints[: _hints_given[problem.question.id]]
    if not (total := len(problem.hints)):
        return show("This exercise has no hints.")
    return show("\n\n".join(f"**Hint {n} of {total}.** {text}" for n, text in enumerate(given, 1)))


def solution(exercise_id: str, draw: int | None = None) -> Note:
    """Show the worked solution."""
    problem = _problem(exercise_id, draw)
    code = f"```python\n{problem.solution}\n```"
    return show(f"**Solution**\n\n{problem.explanation}\n\n{code}\n\n{_REVIEW}")


def question(exercise_id: str, draw: int | Literal["new"] | None = None) -> Note:
    """Show the question. `draw="new"` gives new numbers each time, and a number gives that draw."""
    exercise = find(exercise_id)
    own = DRAWS_ASKED.get(exercise.id, 0)
    last = _draws_shown.get(exercise.id, own)
    wanted = exercise.draws.after(last) if draw == "new" else own if draw is None else draw
    problem = _problem(exercise_id, wanted)
    asked = problem.question
    _draws_shown[exercise.id] = asked.draw
    lines = [f"**{asked.title}**", asked.markdown]
    if asked.setup != exercise.problem(own).question.setup:
        lines.append(f"```python\n{asked.setup}\n```")
    if draw and not exercise.varies:
        lines.append("This exercise has only one set of numbers.")
    elif draw and asked.draw != last and same_answer(problem, exercise.problem(last)):
        lines.append(f'That has the same answer as before. Try `question("{asked.id}", "new")`.')
    if asked.draw != own or (draw and exercise.varies):
        lines.append(f'Check this one with `check("{asked.id}", your_answer, draw={asked.draw})`.')
    return show("\n\n".join(lines))


def progress(chapter_name: str) -> Note:
    """Show which of a chapter's exercises are done."""
    rows = [(each, _verdicts.get(each.id)) for each in chapter(chapter_name)]
    checked = [verdict for _, verdict in rows if verdict is not None]
    if not checked:
        return show(f"**Nothing has been checked yet.** {_RUN_THEM}")
    total = len(rows) - sum(verdict.status == "unseen" for verdict in checked)
    done = sum(verdict.finished for verdict in checked)
    word = "correct or answered" if any(each.status == "pending" for each in checked) else "correct"
    lines = [
        f"**{done} of {total} {word}** {'●' * done}{'○' * (total - done)}\n",
        *([f"{_RUN_THEM}\n"] if len(checked) < len(rows) else []),
        "| Exercise | Level | Check |\n|:--|:--|:--|",
    ]
    for number, (each, verdict) in enumerate(rows, 1):
        standing = "Not run yet" if verdict is None else verdict.heading
        lines.append(f"| {number}. {each.title} | {each.level} | {standing} |")
    return show("\n".join(lines), _earned(chapter_name))


def part_named(exercise_id: str) -> str:
    return exercise_id.partition(".")[2].strip().lower()


def _earned(chapter_name: str) -> Iterator[Checked]:
    for exercise in chapter(chapter_name):
        if (verdict := _verdicts.get(exercise.id)) is not None:
            parts = verdict.parts or [verdict]
            yield from (Checked(exercise.id, each.label, earned=each.credit) for each in parts)


def _problem(exercise_id: str, draw: int | None) -> Problem:
    exercise = find(exercise_id)
    latest = _draws.get(exercise.id, DRAWS_ASKED.get(exercise.id, 0))
    problem = exercise.problem(latest if draw is None else draw)
    _draws[exercise.id] = problem.question.draw
    _draws_met[exercise.id].add(problem.question.draw)
    return problem


def _naming_another_draw(
    exercise: Exercise, label: str, values: Values, verdict: Verdict
) -> Verdict:
    """The verdict, unless the answer is right for numbers other than those it was checked on."""
    # After a restart we cannot know which draws were shown, but a known slip is then likelier.
    unseen: set[int] = set()
    if verdict.status == "wrong" and exercise.varies:
        unseen = {1, exercise.draws.first, exercise.draws.after(DRAWS_ASKED.get(exercise.id, 0))}
    for draw in sorted(_draws_met[exercise.id] | unseen):
        if judge_all(exercise.problem(draw), values).part(label).finished:
            return Verdict(
                "wrong",
                f"That is not right for these numbers, though it would be for draw {draw}.",
                advice="If that is the draw that you worked, write "
                f'check("{answer_id(exercise.id, label)}", your_answer, draw={draw}).',
                label=label,
            )
    return verdict
