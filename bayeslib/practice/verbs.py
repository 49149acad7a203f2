"""What a student calls: check, hint, solution, question and progress."""

from collections import Counter, defaultdict
from typing import Literal

from bayeslib.practice.answers.capture import capture
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.bank import chapter, find
from bayeslib.practice.draws.drawing import same_answer
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds.judge import judge
from bayeslib.practice.kinds.simulation import Simulation
from bayeslib.practice.note import Note, show
from bayeslib.practice.problem import Problem

DRAWS_ASKED: dict[str, int] = {}
"""The draw that the notebook asks about, by exercise, where it is not 0. Its set-up fills this."""

_verdicts: dict[str, Verdict] = {}
_hints_given: Counter[str] = Counter()
# Help follows the numbers that were last shown or checked, so it never describes other ones.
_draws: dict[str, int] = {}
_draws_shown: dict[str, int] = {}
_draws_met: defaultdict[str, set[int]] = defaultdict(set)

_REVIEW = (
    "*If you are handing this notebook in: a call to `solution` sends it to your instructor for "
    "review.*"
)
_RUN_THEM = (
    "Only checks made since the kernel started are counted. If you have reopened this notebook, "
    "**run all its cells** to count your earlier answers."
)


def check(exercise_id: str, answer: object = None, draw: int | None = None) -> Verdict:
    """Mark an answer. Pass `draw` if it answers the fresh numbers of `question(id, draw)`."""
    exercise = find(exercise_id)
    draw = DRAWS_ASKED.get(exercise.id, 0) if draw is None else draw
    if draw == 0 and isinstance(exercise.answer, Simulation) and exercise.answer.can_set(answer):
        draw = exercise.draws.first  # Draw 0 is spared the settings only for older functions' sake.
    problem = _problem(exercise_id, draw)
    captured = capture(problem.question, answer)
    verdict = judge(problem, captured)
    if verdict.status in ("wrong", "mistake"):
        verdict = _naming_another_draw(exercise, captured, verdict)
    earned = exercise.id in _verdicts and _verdicts[exercise.id].finished
    if not (earned and len(_draws_met[exercise.id]) > 1):  # Practising more never costs a tick.
        _verdicts[exercise.id] = verdict
    return verdict


def hint(exercise_id: str, draw: int | None = None) -> Note:
    """Show one more hint each time, from a nudge to a method."""
    problem = _problem(exercise_id, draw)
    _hints_given[problem.question.id] += 1
    given = problem.hints[: _hints_given[problem.question.id]]
    total = len(problem.hints)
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
    done = sum(verdict.finished for verdict in checked)
    word = "correct or answered" if any(verdict.pending for verdict in checked) else "correct"
    lines = [
        f"**{done} of {len(rows)} {word}** {'●' * done}{'○' * (len(rows) - done)}\n",
        *([f"{_RUN_THEM}\n"] if len(checked) < len(rows) else []),
        "| Exercise | Level | Check |\n|:--|:--|:--|",
    ]
    for number, (each, verdict) in enumerate(rows, 1):
        standing = "Not run yet" if verdict is None else verdict.heading
        lines.append(f"| {number}. {each.title} | {each.level} | {standing} |")
    return show("\n".join(lines))


def _problem(exercise_id: str, draw: int | None) -> Problem:
    exercise = find(exercise_id)
    latest = _draws.get(exercise.id, DRAWS_ASKED.get(exercise.id, 0))
    problem = exercise.problem(latest if draw is None else draw)
    _draws[exercise.id] = problem.question.draw
    _draws_met[exercise.id].add(problem.question.draw)
    return problem


def _naming_another_draw(exercise: Exercise, captured: object, verdict: Verdict) -> Verdict:
    """The verdict, unless the answer is right for numbers other than those it was checked on."""
    # After a restart we cannot know which draws were shown, but a known slip is then likelier.
    unseen: set[int] = set()
    if verdict.status == "wrong" and exercise.varies:
        unseen = {1, exercise.draws.first, exercise.draws.after(DRAWS_ASKED.get(exercise.id, 0))}
    for draw in sorted(_draws_met[exercise.id] | unseen):
        if judge(exercise.problem(draw), captured).finished:
            return Verdict(
                "wrong",
                f"That is the right answer to draw {draw}, but it was checked against other "
                "numbers.",
                advice=f'Write check("{exercise.id}", your_answer, draw={draw}).',
            )
    return verdict
