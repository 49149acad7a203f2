"""What chapter 1 says of any numbers."""

from bayeslib.practice import RIGHT, Choices, Exercise

EXERCISES = [
    Exercise(
        id="what-must-follow",
        edition=4,
        title="What follows from two rates?",
        level="core",
        prompt="""
            Every parcel from a depot goes by van or by bicycle, and some go by each. Of those that
            go by van, 12% are late. Of those that go by bicycle, 4% are late. You are not told
            how the parcels are shared between the two.

            Which of these must be true?
        """,
        answer=Choices(
            {
                "More than 4% of all the parcels are late": RIGHT,
                "Exactly 8% of all the parcels are late": (
                    "That is the plain average. Would it hold if nearly everything went by van?"
                ),
                "If most parcels go by van, more than 8% of all the parcels are late": RIGHT,
                "Most of the late parcels went by van": (
                    "Suppose that 10 parcels in 1,000 go by van. How many late ones does each "
                    "kind of delivery give?"
                ),
                "Fewer than 12% of all the parcels are late": RIGHT,
            }
        ),
        hints=[
            "Try each statement on a depot with very few vans, and on one with very few bicycles.",
            "The overall rate is a weighted average of 12% and 4%. Where can such an average lie?",
        ],
        explanation=r"""
            If a share $v$ goes by van, the overall rate is $0.12v + 0.04(1 - v) = 0.04 + 0.08v$.
            Since $v$ is between 0 and 1, that lies strictly between 4% and 12%, and it passes 8%
            just when $v$ passes a half.

            The vans have the higher rate, but they need not have most of the late parcels. With 10
            parcels in 1,000, they give about 1 late parcel and the bicycles about 40.
        """,
    ),
]
