"""What every page of the desk needs: reading its form, turning its pages, and showing it."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, g, redirect, request, url_for
from werkzeug import Response

from bayeslib.grading.marks.decision import Decision
from bayeslib.grading.names import printable
from bayeslib.grading.reports.desk.answers import conflicts_of, open_doubts, work_on
from bayeslib.grading.reports.desk.state import alias_of
from bayeslib.grading.reports.pages import render
from bayeslib.grading.sheets import number_in

BOTH = ["GET", "POST"]

views = Blueprint("desk", __name__)


def entry(student: str, what: str, value: str, reason: str) -> Decision:
    """A decision that replaces only what was known when its form was shown."""
    made: Decision = g.desk.entry(student, what, value, reason, request.form.get("seen", 0, int))
    return made


def typed(name: str) -> str:
    text = printable(request.form.get(name, "").strip())
    is_points = name == "value" and request.form.get("what") not in ("id", "comment")
    return text.replace(",", ".") if is_points and number_in(text.rstrip("%")) else text


def comments() -> list[str]:
    given = (printable(text.strip()) for text in request.form.getlist("comment"))
    return list(dict.fromkeys(filter(None, given)))


def turned(order: Sequence[str], last: str) -> list[str]:
    """What comes after `last`, and then from the start round to it."""
    place = order.index(last) + 1
    return [*order[place:], *order[:place]]


def paged(items: Sequence[str], size: int) -> dict[str, Any]:
    last = max(1, -(-len(items) // size))
    number = min(max(1, request.args.get("page", 1, type=int)), last)
    return {"items": items[(number - 1) * size : number * size], "number": number, "last": last}


def student_url(student: str) -> str:
    return url_for(".review", name=alias_of(g.desk.judged[student]))


def to(address: str = "") -> Response:
    """On to another page, or by default the overview."""
    return redirect(address or url_for(".overview"), 303)


def page(template: str, /, status: int = 200, error: str = "", **values: Any) -> Response:
    helpers = {"url": url_for, "student_url": student_url, "work_on": work_on}
    shared = {"desk": g.desk, "questions": g.questions, "nonce": g.nonce, "request": request}
    todo = {"conflicts": conflicts_of(g.desk), "open_doubts": open_doubts}
    html = render(f"desk/{template}.html", error=error, **helpers, **shared, **todo, **values)
    return Response(html.encode(errors="replace"), 422 if error else status, mimetype="text/html")
