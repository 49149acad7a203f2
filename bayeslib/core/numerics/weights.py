"""Arrays of non-negative numbers that can be multiplied for ever without underflow.

A float cannot go below about 1e-308, so a long product of likelihoods rounds to 0, and no later
evidence can bring that hypothesis back. The cure is scientific notation: each number is kept as
``digits * 2**exponent``, with an integer exponent of its own. It has the range of chapter 5's
logarithms, but moving powers of two between the parts rounds nothing.

Only their proportions matter. So Fractions become whole numbers, which need no slow cancelling.
"""

import math
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

import numpy as np

from bayeslib.core.aliases import Array, Number


class Weights:
    """The floats ``digits * 2**exponents`` or, with no exponents, the whole numbers `digits`."""

    def __init__(self, digits: Array, exponents: Array | None = None) -> None:
        self.digits, self.exponents = digits, exponents
        self.is_exact = exponents is None

    @classmethod
    def of(cls, numbers: Array) -> "Weights":
        """Weights in proportion to an exact array or a float array."""
        if numbers.dtype != object:
            return cls(*np.frexp(numbers))
        common = math.lcm(*{x.denominator for x in numbers})
        return cls(np.array([x.numerator * (common // x.denominator) for x in numbers], object))

    @classmethod
    def from_logs(cls, logs: Array) -> "Weights":
        """The weights with these logarithms, to base 2. Minus infinity gives 0."""
        whole = np.floor(np.where(logs > -np.inf, logs, 0))
        return cls(np.exp2(logs - whole), whole.astype(np.int64))

    def _floats(self) -> tuple[Array, Array]:
        if self.exponents is not None:
            return self.digits, self.exponents
        exponents = [x.bit_length() for x in self.digits]
        digits = [x / (1 << exponent) for x, exponent in zip(self.digits, exponents, strict=True)]
        return np.array(digits), np.array(exponents)

    def __mul__(self, other: "Weights") -> "Weights":
        if self.is_exact and other.is_exact:
            return Weights(self.digits * other.digits)
        (digits, exponents), (other_digits, other_exponents) = self._floats(), other._floats()
        digits, total = digits * other_digits, np.add(exponents, other_exponents, dtype=np.int64)
        total += np.frexp(digits, digits)[1]  # in place, since new arrays are most of the cost
        return Weights(digits, total)

    def __pow__(self, count: int) -> "Weights":
        if self.is_exact or count == 1:
            return Weights(self.digits**count, self.exponents)
        return self * self ** (count - 1) if count % 2 else (self * self) ** (count // 2)

    def __getitem__(self, positions: list[int]) -> "Weights":
        exponents = None if self.exponents is None else self.exponents[positions]
        return Weights(self.digits[positions], exponents)

    def where(self, chosen: Array) -> "Weights":
        """The chosen weights, and 0 for the rest."""
        return Weights(np.where(chosen, self.digits, 0), self.exponents)

    def any(self) -> bool:
        """Whether some weight is above zero."""
        return bool(self.digits.item(self.digits.argmax()))

    def average(self, values: Array) -> Number:
        """Σ weight × value / Σ weight. It is a Fraction if no float goes into it."""
        if self.is_exact and values.dtype.kind != "f":
            return Fraction((self.digits * values).sum()) / int(self.digits.sum())
        digits, shifts = self._near_one()
        total = np.ldexp(digits, shifts).sum()
        return float(np.ldexp(digits / total * values.astype(float), shifts).sum())

    def shares(self) -> Array:
        """Each weight's share of the total, as a Fraction or a float."""
        return self.digits / Fraction(self.digits.sum()) if self.is_exact else self.float_shares()

    def float_shares(self) -> Array:
        """The shares as floats, which take no cancelling."""
        scaled = self.digits if self.is_exact else np.ldexp(*self._near_one())
        return np.asarray(scaled / np.add.reduce(scaled), dtype=float)

    def share(self, position: int) -> Fraction | Decimal:
        """One share, for showing. Unlike a float, it is 0 only if its weight is."""
        if self.exponents is None:
            return Fraction(self.digits[position], self.digits.sum())
        shift = self.exponents[position] - self.exponents[self.digits > 0].max()
        digits = Decimal(self.digits[position] / np.ldexp(*self._near_one()).sum())
        wide = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)
        return wide.multiply(digits, wide.power(2, int(shift)))

    def _near_one(self) -> tuple[Array, Array]:
        """The digits, and exponents that bring the largest near 1, in a browser's 32 bits."""
        digits, exponents = self._floats()
        live = exponents[digits.astype(bool)]
        shifts = exponents - live.item(live.argmax())
        return digits, np.maximum(shifts, -4000, out=shifts).astype(np.intc)
