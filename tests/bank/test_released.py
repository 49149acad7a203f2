"""Saved notebooks and browser answers name an exercise, its variable and a draw.

released.json holds what those meant when they were released: the variable, and the answers to
the first draws. released_draws.json holds a digest of the answers to thirty draws. To change an
exercise's numbers, give it a new id.
"""

import hashlib
import json
from pathlib import Path

import pytest

from bayeslib.practice.answers.compare import agrees
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.bank import find

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
DIGESTS = json.loads(Path(__file__).with_name("released_draws.json").read_text("utf-8"))


@pytest.mark.parametrize("exercise_id", RELEASED)
def test_a_saved_answer_still_means_the_same(exercise_id):
    variable, answers = RELEASED[exercise_id]
    exercise = find(exercise_id)
    assert exercise.problem().question.variable == variable
    for draw, answer in enumerate(answers):
        assert agrees(plain(exercise.problem(draw).expected), plain(answer), tolerance=1e-5)


@pytest.mark.parametrize("exercise_id", DIGESTS)
def test_a_draw_keeps_its_numbers(exercise_id):
    """Slips take part in drawing, so a new slip needs `added=True`."""
    answers = (find(exercise_id).problem(draw).expected for draw in range(30))
    rows = (answer.values() if isinstance(answer, dict) else [answer] for answer in answers)
    text = "\n".join(" ".join(f"{value:.6g}" for value in row) for row in rows)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[exercise_id]
