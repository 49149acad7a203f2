"""What chapter 2 says of any numbers."""

from bayeslib.practice import Exercise, Expression, Slip
from bayeslib.practice.formulas import posterior

EXERCISES = [
    Exercise(
        id="passed-in-letters",
        edition=4,
        title="One formula for every inspection",
        level="core",
        prompt="""
            A share $p$ of castings have a crack. An inspection flags a share $s$ of the cracked
            castings, and a share $f$ of the sound ones. A casting goes through **without** being
            flagged. What is the probability that it has a crack?

            Write as you would on paper, as in `p(1 - s)/2`.
        """,
        answer=Expression(
            lambda p, s, f: posterior(p, 1 - s, 1 - f),
            slips=[
                Slip(
                    "updated on a flag",
                    lambda p, s, f: posterior(p, s, f),
                    "That is for a casting that was flagged. How often does each kind get through?",
                ),
                Slip("stopped at the joint", lambda p, s: p * (1 - s)),
                Slip("reversed the conditional", lambda s: 1 - s),
                Slip("ignored the base rate", lambda s, f: (1 - s) / (2 - s - f)),
                Slip("gave the complement", lambda p, s, f: posterior(1 - p, 1 - f, 1 - s)),
                Slip("gave odds", lambda p, s, f: p * (1 - s) / ((1 - p) * (1 - f))),
                Slip(
                    "turned only one rate round",
                    lambda p, s, f: posterior(p, 1 - s, f),
                    "Your cracked castings got through. Did your sound ones?",
                ),
            ],
        ),
        hints=[
            "Make a Bayes table, with letters where the numbers would be.",
            "The likelihood of getting through is $1 - s$ with a crack, and $1 - f$ without one.",
        ],
        explanation=r"""
            A share $p(1 - s)$ of all castings are cracked and get through, and a share
            $(1 - p)(1 - f)$ are sound and get through. The answer is the first as a part of both:

            $$\frac{p(1 - s)}{p(1 - s) + (1 - p)(1 - f)}$$

            A formula can be tested at its extremes. With $s = 1$ no crack is missed, and it
            gives 0. With $s = f$ the inspection tells you nothing, and it gives the prior, $p$.
        """,
    ),
]
