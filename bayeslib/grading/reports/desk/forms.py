"""What every page of the desk needs: reading its form, and showing it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, current_app, g, redirect, request, url_for
from werkzeug import Response

from bayeslib.grading.names import printable
from bayeslib.grading.reports.desk.cases import Case, queues, work_for
from bayeslib.grading.reports.desk.state import alias, alias_of
from bayeslib.grading.reports.pages import render
from bayeslib.grading.sheets import number_in

Item = TypeVar("Item")

views = Blueprint("desk", __name__)


@views.errorhandler(ValueError)
def _refused(error: ValueError) -> Any:
    """A decision is a POST to its own page, which is shown again with the reason and the form."""
    g.error = str(error)
    endpoint, values = current_app.url_map.bind("").match(request.path, "GET")
    return current_app.view_functions[endpoint](**values)


def require_seen(students: Sequence[str], what: str = "total") -> None:
    """A decision replaces only what its page showed."""
    if request.form.get("seen") != g.desk.version(students, what):
        raise ValueError(
            "Another decision, or a new grading, has changed this since the page was shown. "
            "Look at it as it is now, and save again."
        )


def typed(name: str) -> str:
    text = printable(request.form.get(name, "").strip())
    is_points = name == "value" and request.form.get("what") not in ("id", "comment")
    return text.replace(",", ".") if is_points and number_in(text.rstrip("%")) else text


def comments() -> list[str]:
    given = (printable(text.strip()) for text in request.form.getlist("comment"))
    return list(dict.fromkeys(filter(None, given)))


def turned(order: Sequence[Item], last: Item) -> list[Item]:
    """What comes after `last`, and then from the start up to it."""
    place = order.index(last)
    return [*order[place + 1 :], *order[:place]]


def case_url(case: Case) -> str:
    return url_for("desk.show", kind=case.kind, what=case.what, name=next(case.names))


def student_url(student: str) -> str:
    return url_for("desk.review", name=alias_of(g.desk.judged[student]))


def to(address: str = "") -> Response:
    """On to another page, or by default the overview."""
    return redirect(address or url_for(".overview"), 303)


def message(
    title: str, text: str, detail: str = "", onward: str = "", status: int = 200
) -> Response:
    return page("message", status, title=title, text=text, detail=detail, onward=onward)


def page(template: str, status: int = 200, /, **values: Any) -> Response:
    values |= {"desk": g.desk, "nonce": g.nonce, "request": request, "error": g.get("error")}
    values |= {each.__name__: each for each in (alias, case_url, student_url, url_for, work_for)}
    html = render(f"desk/{template}.html", queues=partial(queues, g.desk), **values)
    return Response(
        html.encode(errors="replace"), 422 if g.get("error") else status, mimetype="text/html"
    )
