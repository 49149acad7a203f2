"""Picks such as `4`, `vampire-positive=3` and `week1.py`, and the exercises that they mean."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bayeslib.core.wording import did_you_mean
from bayeslib.grading.setting.assignment import chapter_called
from bayeslib.grading.sheets import number_in
from bayeslib.practice.bank import bank, chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.exercise import Exercise

# An instructor's own exercises, by the file that lists them.
Private = Mapping[Path, Sequence[Exercise]]


def picked(picks: Sequence[str], private: Private) -> dict[Exercise, float | None]:
    """Each exercise, with its points if any are given. A later pick wins, and =0 leaves one out."""
    chosen: dict[Exercise, float | None] = {}
    for pick in picks:
        wanted, equals, worth = (part.strip() for part in pick.partition("="))
        if equals and number_in(worth) is None:
            raise ValueError(f"{pick!r}: points are a number, 0 or more, as in {wanted}=2.")
        chosen |= dict.fromkeys(_meant(wanted, private), number_in(worth))
    return {exercise: points for exercise, points in chosen.items() if points != 0}


def on_offer(private: Private) -> list[Exercise]:
    """Every exercise that could be picked."""
    return [each for listed in (bank(), *private.values()) for each in listed]


def _meant(wanted: str, private: Private) -> Sequence[Exercise]:
    if name := chapter_called(wanted):
        return chapter(name)
    by_id = {each.id: each for each in on_offer(private)}
    if exercise := by_id.get(wanted.lower().replace("_", "-")):
        return [exercise]
    by_file = {path.name: listed for path, listed in private.items()}
    if listed := by_file.get(Path(wanted).name) or by_file.get(f"{wanted}.py"):
        return listed
    otherwise = (
        f"The chapters are 1 to {len(chapters())}, and your own exercises need --private DIR. "
        "Put a space between picks."
    )
    advice = did_you_mean(wanted, [*by_id, *by_file, *chapters()], otherwise)
    raise ValueError(f"There is no chapter, exercise or file called {wanted!r}. {advice}")
