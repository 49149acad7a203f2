"""Numbers as people type them: "10,2 %", "0·102", "1 in 6", "p = 0.9(0.01)/0.0882"."""

import math
import re
import unicodedata

from bayeslib.practice.answers.arithmetic import NotASumError, SumError, evaluate
from bayeslib.practice.answers.verdict import FormError
from bayeslib.practice.problem import Scale

MOST_CHARACTERS = 500


class UnreadableError(FormError):
    """The answer cannot be marked as it stands; the message says why."""


class NotArithmeticError(UnreadableError):
    """The text is neither a number nor a sum."""


_SPELLINGS = {
    "*": "×✕✖\N{ASTERISK OPERATOR}",
    "·": "⋅∙•",
    "/": "÷⌟\N{FRACTION SLASH}\N{DIVISION SLASH}",
    "-": "−–—\N{HYPHEN}",
    "=": "≈≃≅~",
    "e": "ᴇ",
    " sqrt ": "√",
    " pi ": "π",
}
_SIGNS = str.maketrans({each: sign for sign, others in _SPELLINGS.items() for each in others})
_CURRENCY = re.compile("[£$€]")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_REWRITES = [
    (r"(?<=[\d%)])(\.+|\s*=)$", ""),
    (r"\s*(\((to )?\d ?(s\.?f|d\.?p)\.?\)|(to | )\d ?(s\.?f|d\.?p)\.?)$", ""),
    (r"^(the )?(answer|ans)( is|:)", ""),
    (r"\b(about|approx(imately)?|roughly)\b\.?", ""),
    (r"\s*per\s?cent\b", "%"),
    (r"(?<=\d)\s*(?:in|out of)\s*(?=\d)", "/"),
    (r"(?<=[\d)\]%])\s*(?:x|of|times)\s*(?=[-\d(\[.]|sqrt)", "*"),
    (r"\*\*", "^"),
    (r"(?<=\d) ?e ?([+-]?) ?(?=\d)", r"e\1"),
    (r"\b(np|numpy|math)\.log\b", "ln"),
    (r"\b(np|numpy|math)\.", ""),
    (r"(?<=\d)[ '’_](?=\d{3}(?![\d/]))", ""),
    (r"(?<![\d.,/^])(\d+) (\d\d?/\d+)(?![\d.,/^])", r"(\1+\2)"),
]
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "million": 1e6}
# A word after the number is taken for its unit, unless it might change the number.
_NOT_UNITS = re.compile(
    r"(hundred|billion|dozen|hal[fv]e?|third|quarter|\w+th|percentage|point|pence|penny|cent"
    r"|squared|cubed|more|less|fewer|not|negative|[a-z]|pi)s?"
)
_PLAIN = r"[\d.,·/ ]+%?"
_NUMERAL = re.compile(r"(?<!log(?=2\b|10\b))(?<!\d)([.,]?\d[\d.,]*)(e[+-]?\d+)?(?=(\s*%)?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?P<more>(?:(?P=mark)\d{3})*)([.,]\d+)?")
_DECIMAL_COMMA = re.compile(r"\b0,\d|\d,(\d\d?|\d{4,})\b")


def parse_number(text: str, scale: Scale, prompt: str = "") -> float:
    """The value of a number, or of a sum on numbers. Nothing in `text` is run as code.

    An answer may follow the question's `prompt` in its units and its commas between thousands.
    """
    if len(text) > MOST_CHARACTERS:
        raise NotArithmeticError(f"That is over {MOST_CHARACTERS} characters.", "Give one number.")
    bare = text
    if scale != "probability" and _CURRENCY.search(text):
        # Money never has three decimal places, so its commas are read as a count's are.
        bare, scale = _CURRENCY.sub("", text), "count"
    try:
        return _read(_last_side(_tidied(bare)), scale, prompt.casefold())
    except SumError as error:
        kind = NotArithmeticError if isinstance(error, NotASumError) else UnreadableError
        raise kind(f"{text.strip()!r} {error.diagnosis}", error.advice) from None


def _read(text: str, scale: Scale, prompt: str) -> float:
    if re.fullmatch(r"[\d.,·\s]+(:|to)[\d.,·\s]+", text):
        raise SumError(
            "is written as odds.",
            "Give one number: odds of a to b are a/b, and their probability is a/(a + b).",
        )
    if re.search(r"\d[.,·]\(\d+\)", text):
        raise SumError("may be a recurring decimal.", "Write out three figures or more.")
    if restated := re.fullmatch(rf"({_PLAIN}) \(({_PLAIN})\)", text):
        first, again = (_read(each, scale, prompt) for each in restated.groups())
        if restated[1] != restated[2] and math.isclose(first, again, rel_tol=0.05):
            return first
    if scale != "probability" and (unit := re.fullmatch(r"([^a-z]*[\d)]) ?([a-z]+)\.?", text)):
        number, word = unit.groups()
        if word in _MULTIPLES and re.fullmatch(r"-?[\d.,·]+", number):
            return _read(number, "number", "") * _MULTIPLES[word]
        if _is_unit(word, prompt):
            text = number
    text = re.sub(r"[\d.,]+(·[\d.,]+)+", _raised_dots, text).replace("·", "*")
    commas_group = (
        scale == "count"
        or (scale == "probability" and "/" in text)
        or (bool(re.search(r"\d,\d{3}\b", prompt)) and not _DECIMAL_COMMA.search(text))
    )
    return evaluate(_NUMERAL.sub(lambda found: _numeral(found, scale, commas_group), text))


def _tidied(text: str) -> str:
    """One spelling for each sign."""
    text = re.sub("(?<=[⁰¹²³⁴-⁹¼-¾⅐-⅞])·|·(?=[¼-¾⅐-⅞])", "*", text)
    text = re.sub(r"(\d+)\s*([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = _SUPERSCRIPT.sub(r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).casefold()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = " ".join(text.split()).strip("\"'“”\N{LEFT SINGLE QUOTATION MARK}’ ")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text


def _last_side(text: str) -> str:
    """Of "p = 90/882 = 0.102", the result."""
    *working, result = text.split("=")
    if any(re.search(r"[<>!]$|\d%?\s*([,;] ?[a-z]|and\b|or\b)", side) for side in working):
        raise NotASumError("is not one number.", "Give only the one that is asked for.")
    return result.strip()


def _is_unit(word: str, prompt: str) -> bool:
    named = re.findall("[a-z]+", prompt.replace("£", " pound ").replace("€", " euro "))
    is_named = word.removesuffix("s") in {each.removesuffix("s") for each in named}
    return is_named and word not in _MULTIPLES and not _NOT_UNITS.fullmatch(word)


def _raised_dots(found: re.Match[str]) -> str:
    """A raised dot between digits is the British decimal point, or else a sign for times."""
    run, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    factors = run.split("·")
    # Nobody multiplies by 0, or by 02.
    is_point = any(re.fullmatch(r"0\d*", factor) for factor in factors)
    is_times = (
        len(factors) > 2
        or re.search(r"\d\.\d", found.string)
        or _DECIMAL_COMMA.search(run)
        or (factors[1] == "10" and after.startswith("^"))
        or (before.endswith("/") and after.startswith("/"))
    )
    if is_times and not is_point:
        return run
    stands_alone = not re.search(r"\d", before + after)
    others = re.search(r"\*|\b0·\d|\d·0", before + " " + after)
    if len(factors) == 2 and (is_point or stands_alone or others):
        return run.replace("·", ".")
    raise SumError(
        "has a raised dot that could be a decimal point or times.", "Write . or × instead."
    )


def _numeral(found: re.Match[str], scale: Scale, commas_group: bool) -> str:
    """One numeral as Python spells a float."""
    digits, exponent, percent = found.groups("")
    if (grouped := _THOUSANDS.fullmatch(digits)) and not (percent or exponent):
        mark = grouped["mark"]
        counting = mark == "," and (commas_group or digits.endswith("000"))
        if grouped["more"] or grouped[3] or counting:
            digits = digits.replace(mark, "")
        elif mark == "," or scale == "count":
            raise UnreadableError(
                f"{digits} could mean {digits.replace(mark, '')} or have three decimal places.",
                f"Write {digits.replace(mark, '')}, or {digits.replace(mark, '.')}0.",
            )
    digits = digits.replace(",", ".")
    return f" {digits}{'' if '.' in digits else '.'}{exponent} "
