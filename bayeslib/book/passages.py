"""Warnings for the labels of `bayeslib.passages` that would break a link."""

from pathlib import PurePosixPath
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging

from bayeslib.core.wording import did_you_mean
from bayeslib.passages import TRAPS, label_of, pages, slips_of
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.slip_messages import USUAL

logger = logging.getLogger(__name__)


def check_labels(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Warn of one that names nothing, or did not reach its page, as above a hidden cell."""
    labels = sorted(pages().get(page, {}).keys() - {"", TRAPS})
    known = _labels_allowed(PurePosixPath(page).name) if labels else set()
    for label in labels:
        if label not in known:
            rule = "is not a usual slip's label, or that of a slip or exercise of this chapter."
            logger.warning(f"{label} {rule} {did_you_mean(label, known)}", location=page)
        elif f'id="{label}"' not in context["body"]:
            logger.warning(f"Put {label} above a paragraph or a heading.", location=page)


def _labels_allowed(page: str) -> set[str]:
    """Nothing of another chapter's is among them, so that any chapter can be dropped."""
    exercises = chapter(page) if page in chapters() else []
    own = (name for exercise in exercises for name in (exercise.id, *slips_of(exercise)))
    return set(map(label_of, [*USUAL, *own]))
