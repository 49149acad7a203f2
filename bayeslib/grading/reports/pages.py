"""Self-contained HTML: the templates, and Markdown whose maths needs nothing installed."""

from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bayeslib.grading.reports.maths import font_style, mathml
from bayeslib.grading.sheets import points_text
from bayeslib.practice.answers.verdict import LOOKS
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.problem import in_points
from bayeslib.safe_markdown import SafeMarkdown

# Each outcome's symbol, words and colour. The words are final, unlike those of `check`.
OUTCOMES = {
    "correct": ("✓", "Correct", LOOKS["correct"][2]),
    "pending": ("✎", "Not marked yet", "#a9cbe6"),
    "partly": ("◐", "Partly right", "#8fb339"),
    "mistake": ("✗", "A common slip", LOOKS["mistake"][2]),
    "wrong": ("✗", "Not right", LOOKS["wrong"][2]),
    "invalid": ("?", "Not a valid answer", LOOKS["invalid"][2]),
    "accident": ("!", "The code stopped", "#b8629b"),
    "unanswered": ("○", "Not answered", LOOKS["unanswered"][2]),
    "dropped": ("—", "Not counted", "#c4c7cc"),
}


def render(template: str, **values: Any) -> str:
    """A page. Every value is escaped."""
    page = TEMPLATES.get_template(template).render(values)
    return page.replace("</head>", f"{font_style(page)}</head>", 1)


def _html(markdown: str) -> Markup:
    """A question is on every student's page, so short texts are remembered. A photograph is not."""
    return Markup(_remembered(markdown) if len(markdown) < 3000 else _MARKDOWN.render(markdown))


_MARKDOWN = SafeMarkdown(mathml)
_remembered = lru_cache(maxsize=1024)(_MARKDOWN.render)
TEMPLATES = Environment(
    loader=PackageLoader("bayeslib.grading.reports"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"markdown": _html, "points": points_text, "in_points": in_points}
TEMPLATES.globals |= {"OUTCOMES": OUTCOMES, "kind_of": kind_of}
