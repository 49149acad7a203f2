"""Numbers as people type them: "10,2 %", "0·102", "1 in 6", "p = 0.9(0.01)/0.0882"."""

import re
from unicodedata import normalize

from bayeslib.practice.answers.arithmetic import NotASumError, evaluate
from bayeslib.practice.answers.verdict import UnreadableError
from bayeslib.practice.problem import Scale

MOST_CHARACTERS = 500

_SPELLINGS = {
    "*": "×✕✖\N{ASTERISK OPERATOR}",
    "·": "⋅∙•",
    "/": "⌟\N{FRACTION SLASH}\N{DIVISION SLASH}",
    "-": "−–—\N{HYPHEN}",
    "=": "≈≃≅~",
    "e": "ᴇ",
    " sqrt ": "√",
    " pi ": "π",
}
_SIGNS = str.maketrans({each: sign for sign, others in _SPELLINGS.items() for each in others})
_FRACTION = re.compile(r"(?:(?<![\d.,·])(\d+)\s*)?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/\u2044][₀-₉]+)")
_REWRITES = [
    (r" ?([^\w .,]) ?", r"\1"),  # first, so that no rule can see a space beside a sign
    (r"(?<=[\d%)]) ?(\.+|=)$", ""),
    (r" ?\(?(to )?(?<![\d.,·])\d ?(s\.?f|d\.?p)\.?\)?$", ""),
    (r"^(the )?(answer|ans)( is|:)|\b(about|approx(imately)?|roughly)\b\.?", ""),
    (r" ?per ?cent\b", "%"),
    (r"(?<=\d)[ '’_](?=\d{3}(?!\d|/\d{3}))", ""),  # 24 500, but 1 100/200 could be 1½
    (r"(?<![\w.,·/^])(\d+) (\d\d?/\d+)(?![\d.,·/^])", r"(\1+\2)"),
    (r"(?<=\d) ?(in|out of) ?(?=\d[\d.,·^(]*(\)|=|[a-z ]*$))", "/"),
    (r"(?<=[\d)\]%]) ?(x|of|times) ?(?=[-\d(\[.]|sqrt)", "*"),
    (r"\*\*", "^"),
    (r"(?<=\d) ?e ?(?=[+-]?\d)", "e"),
    (r"\b(np|numpy|math)\.log\b", "ln"),
    (r"\b(np|numpy|math)\.", ""),
]
_AMBIGUOUS = {
    r"^[\d.,· ]+(:|to)[\d.,· ]+$": (
        "is written as odds.",
        "Give one number: odds of a to b are a/b, and their probability is a/(a + b).",
    ),
    r"\d[.,·]\(\d+\)": ("may be a recurring decimal.", "Write out three figures or more."),
    r"^[\d.,·]+(\([\d.,·]+(%|/[\d.,·]+)\)|%\([\d.,·/]+\))$": (
        "could be a product, or one number written twice.",  # 0.102 (10.2%)
        "Write × or = before the bracket.",
    ),
}
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "million": 1e6}
# A word after the number is taken for its unit, unless it might change the number.
_NOT_UNITS = re.compile(
    r"(hundred|thousand|[mb]illion|dozen|hal[fv]e?|third|quarter|\w+th|percentage|point|pence|penny"
    r"|cent|squared|cubed|more|less|fewer|not|negative|[a-z]|pi)s?"
)
_NUMERAL = re.compile(r"[.,]?\d[\d.,]*(?:%|e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?P<more>((?P=mark)\d{3})*([.,]\d+)?)")


def parse_number(text: str, scale: Scale, prompt: str = "") -> float:
    """The value of a number, or of a sum on numbers. Nothing in `text` is run as code.

    An answer may follow the question's `prompt` in its units and its commas between thousands.
    """
    if len(text) > MOST_CHARACTERS:
        raise NotASumError(f"That is over {MOST_CHARACTERS} characters.", "Give one number.")
    bare = text if scale == "probability" else re.sub("[£$€]", "", text)
    try:
        # Money never has three decimal places, so its commas are read as a count's are.
        return _read(_tidied(bare), scale if bare == text else "count", prompt.casefold())
    except UnreadableError as error:
        raise type(error)(f"{text.strip()!r} {error.diagnosis}", error.advice) from None


def tidied_formula(text: str) -> str:
    """A formula in letters as `evaluate` reads it. Of "P(H|E) = ps/m", it is the last side."""
    if len(text) > MOST_CHARACTERS:
        raise NotASumError(f"is over {MOST_CHARACTERS} characters.")
    return _respelt(text).rpartition("=")[2].strip().replace("·", "*").replace("**", "^")


def _respelt(text: str) -> str:
    """One spelling for each sign."""
    text = _FRACTION.sub(lambda found: f"({found[1] or 0}+{normalize('NFKC', found[2])})", text)
    text = re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = normalize("NFKC", text).translate(_SIGNS).casefold()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.split()).strip("\"'“”\N{LEFT SINGLE QUOTATION MARK}’ ")


def _tidied(text: str) -> str:
    """The words for signs as signs, and of working such as "p = 90/882 = 0.102", the result."""
    text = _respelt(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    *working, result = text.split("=")
    if any(re.search(r"[<>!]$|\d%? ?([,;] ?[a-z]|and\b|or\b)", side) for side in working):
        raise NotASumError("is not one number.", "Give only the one that is asked for.")
    return result.strip()


def _read(text: str, scale: Scale, prompt: str) -> float:
    if scale != "probability" and (unit := re.fullmatch(r"([^a-z]*[\d)]) ?([a-z]+)\.?", text)):
        number, word = unit.groups()
        if word in _MULTIPLES and re.fullmatch(r"-?[\d.,·]+", number):
            return _read(number, "number", "") * _MULTIPLES[word]
        named = prompt.replace("£", " pound ").replace("€", " euro ")
        if re.search(rf"\b{word.removesuffix('s')}s?\b", named) and not _NOT_UNITS.fullmatch(word):
            text = number
    for pattern, message in _AMBIGUOUS.items():
        if re.search(pattern, text):
            raise UnreadableError(*message)
    text = _without_raised_dots(text)
    return evaluate(_NUMERAL.sub(lambda found: _numeral(found[0], text, scale, prompt), text))


def _without_raised_dots(text: str) -> str:
    """Between digits it is the British decimal point or times, if the other would be nonsense."""
    is_point = re.search(r"(?<![\d.,])0·\d|\d·0\d", text)  # nobody multiplies by 0, or by 02
    is_times = re.search(r"(\.|\b0,)\d+·\d|\d·(\d*[.,·]\d|10\^)|/\d+·\d+/", text)
    if re.search(r"\d·\d", text) and bool(is_point) == bool(is_times):
        raise UnreadableError(
            "has a raised dot that could be a point or times.", "Write . or × instead."
        )
    return re.sub(r"(?<=\d)·(?=\d)", "." if is_point else "*", text).replace("·", "*")


def _numeral(numeral: str, text: str, scale: Scale, prompt: str) -> str:
    """One numeral of the text, with a decimal point and no marks between thousands."""
    if not (grouped := _THOUSANDS.fullmatch(numeral)):
        return numeral.replace(",", ".")
    mark = grouped["mark"]
    whole = numeral.replace(mark, "")
    if grouped["more"]:
        return whole.replace(",", ".")
    numerals = _NUMERAL.findall(text)
    is_decimal_elsewhere = any(mark in each and not _THOUSANDS.fullmatch(each) for each in numerals)
    divides = "/" in text or "÷" in text
    if mark == "." and (is_decimal_elsewhere or not (scale == "count" or divides)):
        return numeral
    counts = scale == "count" or (scale == "probability" and divides) or whole.endswith("000")
    if mark == "," and not is_decimal_elsewhere and (counts or re.search(r"\d,\d{3}\b", prompt)):
        return whole
    raise UnreadableError(
        f"has {numeral}, which could mean {whole} or a decimal.",
        f"Write {whole}, or {numeral.replace(mark, '.')}0.",
    )
