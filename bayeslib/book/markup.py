"""A problem as HTML. The build uses this for the book's numbers, and the page for fresh ones.

A handout's questions come this way too, and anyone may have written those.
"""

from base64 import b64encode
from html import escape

from bayeslib.practice.files import data_among
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.problem import Problem, Question
from bayeslib.safe_markdown import SafeMarkdown

EXAMPLES = {"probability": "Decimal, fraction or %", "count": "A count", "number": "A number"}
AS_TYPED = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


def formula(tex: str, display: bool) -> str:
    """TeX in the element that MathJax will replace."""
    tag = "tex-display" if display else "tex-inline"
    return f"<{tag}>{escape(tex)}</{tag}>"


_markdown = SafeMarkdown(formula).enable("smartquotes")
_markdown.options["typographer"] = True


def markdown_html(text: str) -> str:
    """Markdown, with its formulas left for MathJax."""
    return str(_markdown.render(text))


def question_html(question: Question) -> str:
    """The prompt, the set-up and the fields for the answer."""
    given = _downloads(question) + _code(question.setup)
    return markdown_html(_prompt(question)) + given + _answer(question)


def _prompt(question: Question) -> str:
    return question.pictured("\n\n".join(filter(None, [question.prompt, question.remarks])))


def _downloads(question: Question) -> str:
    """Code that is checked can open these by name. The links are for a look at them."""
    links = (
        f'<a download="{escape(name)}" href="data:application/octet-stream;base64,'
        f'{b64encode(data).decode()}">{escape(name)}</a>'
        for name, data in data_among(question.files).items()
    )
    return "".join(f"<p>Your code can open {link}.</p>" for link in links)


def problem_parts(problem: Problem) -> dict[str, str]:
    """The parts of an exercise's card that depend on its numbers."""
    question, total = problem.question, len(problem.hints)
    hints = (_led_by(f"Hint {n} of {total}.", text) for n, text in enumerate(problem.hints, 1))
    return {
        "question": question_html(question),
        "hints": "".join(f"<div hidden>{hint}</div>" for hint in hints),
        "solution": _led_by("Solution.", problem.explanation) + _answers(problem),
    }


def _led_by(words: str, text: str) -> str:
    """Bold words run into a first paragraph, but would spoil a table, a list or a block of code."""
    is_prose = markdown_html(text).startswith("<p>")
    return markdown_html((" " if is_prose else "\n\n").join([f"**{words}**", text]))


def _code(source: str) -> str:
    return source and f'<pre><code class="language-python">{escape(source)}</code></pre>'


def _answers(problem: Problem) -> str:
    """The solution's code, or for prose the model answer."""
    if problem.parts:
        return "".join(f"<p>({part.question.title})</p>{_answers(part)}" for part in problem.parts)
    if kind_of(problem.question).entry == "text":
        paragraphs = f"A model answer: {problem.expected}".split("\n\n")
        return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return _code(problem.solution)


def _answer(question: Question) -> str:
    """The fields for the answer, or each part's question and fields."""
    return "".join(map(_part, question.parts)) or _fields(question, group="answer")


def _part(part: Question) -> str:
    label = escape(part.title)
    return (
        f'<div class="part" role="group" aria-label="Part {label}" data-label="{label}">'
        f"{_markdown.render(f'{part.lead_in} {_prompt(part)}')}"
        f"{_fields(part, group=f'answer-{label}')}</div>"
    )


def _fields(question: Question, group: str) -> str:
    entry = kind_of(question).entry
    if question.options:
        button, role = ("checkbox", "group") if entry == "ticks" else ("radio", "radiogroup")
        lettered = ((letter, question.pictured(text)) for letter, text in question.options.items())
        options = "".join(_option(button, group, *each) for each in lettered)
        return f'<div class="options" role="{role}" aria-label="Your answer">{options}</div>'
    if entry == "text":
        return '<textarea class="prose" aria-label="Your answer" rows="7"></textarea>'
    if entry == "code":
        rows, starter = question.starter.count("\n") + 2, escape(question.starter)
        box = f'<textarea aria-label="Your code" rows="{rows}">{starter}</textarea>'
        return f'<div class="code-box">{box}</div>'
    boxes = "".join(_box(question, row) for row in question.labels) or _box(question, "")
    return f'<div class="boxes">{boxes}</div>'


def _option(button: str, group: str, letter: str, text: str) -> str:
    words = markdown_html(f"**{letter}.** {text}").strip().removeprefix("<p>").removesuffix("</p>")
    field = f'<input type="{button}" name="{group}" value="{letter}">'
    return f'<label class="option">{field}<span>{words}</span></label>'


def _box(question: Question, row: str) -> str:
    example = "A formula" if question.letters else EXAMPLES[question.scale]
    box = f'<input type="text" data-row="{escape(row)}" placeholder="{example}" {AS_TYPED}>'
    return f"<label><span>{escape(row or 'Your answer')}</span>{box}</label>"
