"""Markdown as HTML, read as JupyterLab reads it. Anyone may have written it.

It gives no markup of its own, no outside picture and no link but to a web page.
"""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

LONGEST = 50_000  # Characters, or cells of a table. Pictures do not count.

_PICTURE = re.compile(r"data:image/(?:gif|jpeg|png|webp);base64,[A-Za-z0-9+/=]*")
# One character of a formula, which never reaches into code or past a blank line.
_TEX = r"(?:\\[^`\n]|[^\\$`\n]|\\?\n(?![ \t]*\n))"
_ENVIRONMENT = r"(?:align|gather)(?:ed)?|equation|eqnarray|multline|cases|array|[pbv]?matrix"
_FORMULA = re.compile(
    rf"""(?<!\\)(?:
        \$\$ (?P<display>(?:{_TEX}|\$(?!\$))+?) \$\$
      | \$ (?P<inline>(?!\d){_TEX}++ | {_TEX}++(?<!\s)(?!\$\d)) \$  # Not "$5 and $10".
      | (?P<bare>\\begin\{{(?P<name>(?:{_ENVIRONMENT})\*?)\}}
          (?:(?!\\begin\{{(?P=name)\}})(?:{_TEX}|\$))*? \\end\{{(?P=name)\}})
    )""",
    re.VERBOSE,
)
_BREAK = re.compile(r"<br ?/?>")
# Unicode reserves these two for a program's own use.
_HIDDEN, _SHOWN = str.maketrans("|\n", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", "|\n")


class SafeMarkdown(MarkdownIt):
    """`typeset` gives the HTML for some TeX, and is told whether that is on a line of its own."""

    def __init__(self, typeset: Callable[[str, bool], str]) -> None:
        super().__init__("commonmark", {"html": False})
        # A line such as "[1]: Bayes" would define a reference, and vanish.
        self.enable(["table", "strikethrough"]).disable("reference")
        self.core.ruler.before("block", "hide_formulas", _hide_formulas)
        self.core.ruler.after("block", "show_formulas", _show_formulas)
        self.inline.ruler.before("escape", "formula", _formula)
        self.inline.ruler.before("escape", "break", _break)
        self.add_render_rule("image", _picture)
        self.add_render_rule("formula", lambda _, tokens, at, *__: _maths(tokens[at], typeset))

    def validateLink(self, url: str) -> bool:  # noqa: N802
        """A web page, or a place in this site. No other scheme."""
        return bool(re.match(r"https?://|[^:]*(?:[/?#]|$)", url, re.IGNORECASE))

    def render(self, src: str, env: object = None) -> str:
        """Every picture is shown once: in its place if it has one, and otherwise at the end."""
        pictures: dict[str, str] = {}

        def named(picture: re.Match[str]) -> str:
            pictures[name := f"picture-{len(pictures) + 1}"] = picture[0]
            return name

        html = self._laid_out(_PICTURE.sub(named, src), {"pictures": pictures})
        return html + "".join(f"<p>{_img(source, name)}</p>" for name, source in pictures.items())

    def _laid_out(self, text: str, env: dict[str, Any]) -> str:
        """Text that is too long or too deeply nested to lay out whole is shown as it was typed."""
        lines = text.splitlines()
        cells = len(lines) * max((line.count("|") for line in lines), default=0)
        if max(len(text), cells) <= LONGEST:
            tokens = self.parse(text, env)
            if all(token.level < self.options["maxNesting"] - 1 for token in tokens):
                return str(self.renderer.render(tokens, self.options, env))
        return f"<pre>{escape(text)}</pre>"


def _hide_formulas(state: StateCore) -> None:
    """So that the bar of P(A|B) ends no cell, and a line that starts with a minus is no list."""
    state.src = _FORMULA.sub(lambda formula: formula[0].translate(_HIDDEN), state.src)


def _show_formulas(state: StateCore) -> None:
    for at, token in enumerate(state.tokens):
        token.content = token.content.translate(_SHOWN)
        alone = _FORMULA.fullmatch(token.content)
        if alone and not alone["inline"] and state.tokens[at - 1].type == "paragraph_open":
            state.tokens[at - 1].hidden = state.tokens[at + 1].hidden = True


def _formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("formula", "span" if found["inline"] else "div", 0)
        token.content = found["inline"] or found["display"] or found["bare"]
    state.pos = found.end() if found else state.pos
    return bool(found)


def _break(state: StateInline, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end() if found else state.pos
    return bool(found)


def _maths(token: Token, typeset: Callable[[str, bool], str]) -> str:
    tex = re.sub(r"(?<!\\)%", r"\\%", token.content.strip())  # To TeX, the rest is a comment.
    if token.tag == "span":
        return f'<span class="math inline">{typeset(tex, False)}</span>'
    return f'<div class="math block">\n{typeset(tex, True)}\n</div>\n'


def _picture(_: object, tokens: Sequence[Token], at: int, __: object, env: dict[str, Any]) -> str:
    """A picture that would have to be fetched is only a link."""
    address, words = str(tokens[at].attrs["src"]), tokens[at].content or "A picture"
    if source := env.get("pictures", {}).pop(address, None):
        return _img(source, words)
    return f'<a href="{escape(address)}">{escape(words)}</a>'


def _img(source: str, words: str) -> str:
    return f'<img class="pasted" src="{source}" alt="{escape(words)}">'
