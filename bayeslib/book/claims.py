"""Ties the figures that a chapter prints in its prose to the values that its code computes."""

from fractions import Fraction
from typing import SupportsFloat


def quoted(text: str, value: SupportsFloat) -> None:
    """Assert that `value` is what the prose prints: "0.392", "10.2%", "9,108" or "5/49".

    A decimal must be the value rounded to the places shown, and a fraction must be exact.
    """
    digits = text.replace(",", "").replace("−", "-").removesuffix("%")
    actual = float(value) * (100 if text.endswith("%") else 1)
    rounding = 0 if "/" in digits else 0.5 * 10 ** -len(digits.partition(".")[2])
    if not abs(actual - Fraction(digits)) <= rounding + 1e-12 * abs(actual):
        raise AssertionError(f"The text says {text}, but the code gives {float(value):.8g}.")
