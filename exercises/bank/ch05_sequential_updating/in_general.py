"""What chapter 5 says of any numbers."""

from bayeslib.practice import Exercise, Expression, Slip
from bayeslib.practice.formulas import posterior

EXERCISES = [
    Exercise(
        id="alarms-in-letters",
        edition=4,
        title="Any number of alarms",
        level="challenge",
        prompt="""
            A pipe has a leak with probability $p$. Each sensor on it sounds with probability $s$
            if there is a leak, and $f$ if there is none. The sensors are independent, given the
            state of the pipe. There are $n$ of them, and they all sound.

            What is the probability of a leak? Write a power as in `s^2`.
        """,
        answer=Expression(
            lambda p, s, f, n: posterior(p, s**n, f**n),
            slips=[
                Slip("used one result only", lambda p, s, f: posterior(p, s, f)),
                Slip("stopped at the joint", lambda p, s, n: p * s**n),
                Slip("gave odds", lambda p, s, f, n: p * s**n / ((1 - p) * f**n)),
                Slip(
                    "raised the marginal to the power",
                    lambda p, s, f, n: p * s**n / (p * s + (1 - p) * f) ** n,
                    "Are the sensors independent overall, or only once the pipe's state is known?",
                ),
                Slip(
                    "raised the prior to the power",
                    lambda p, s, f, n: (p * s) ** n / ((p * s) ** n + ((1 - p) * f) ** n),
                    "There are many sensors, but how many pipes? How often does the prior count?",
                ),
                Slip(
                    "raised the posterior to the power",
                    lambda p, s, f, n: posterior(p, s, f) ** n,
                    "Should more alarms make a leak less likely? What does your formula do?",
                ),
            ],
        ),
        hints=[
            "Treat all the alarms together as one piece of evidence.",
            "Given the state of the pipe, the likelihoods of the separate alarms multiply.",
        ],
        explanation=r"""
            All the sensors sound with probability $s^n$ if there is a leak, and $f^n$ if there is
            none. One update on that evidence gives

            $$\frac{p\,s^n}{p\,s^n + (1 - p)f^n}$$

            The prior appears once, however many sensors there are. In odds, each alarm multiplies
            by the same ratio $s/f$. So if $s$ is above $f$, enough alarms overcome any prior
            above 0.
        """,
    ),
]
