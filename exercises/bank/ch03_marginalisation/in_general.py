"""What chapter 3 says of any numbers."""

from bayeslib.practice import RIGHT, Choices, Exercise

EXERCISES = [
    Exercise(
        id="independence-gives",
        edition=4,
        title="What does independence give you?",
        level="core",
        prompt="""
            On some mornings your bus is late, and on some the lift at work is broken. Neither is
            certain, and the two events are independent.

            Which of these must be true?
        """,
        answer=Choices(
            {
                "They never happen on the same morning": (
                    "That would make them disjoint. If the bus were late, what would you then "
                    "know about the lift?"
                ),
                "A late bus leaves the probability of a broken lift as it was": RIGHT,
                "The probability that at least one happens is the sum of their probabilities": (
                    "How many times does that sum count a morning on which both happen?"
                ),
                "A punctual bus and a broken lift are independent too": RIGHT,
                "They stay independent among the mornings when you reach your desk late": (
                    "You reached your desk late, and the bus was on time. Does that tell you "
                    "anything about the lift?"
                ),
            }
        ),
        hints=[
            "Independent means that learning about one event does not change the other's chance.",
            "Make a joint table in which each cell is the product of its margins, and try each.",
        ],
        explanation="""
            That a late bus says nothing about the lift is what independence means. Then a punctual
            bus can say nothing either, because the overall rate of broken lifts is a weighted
            average of the rates on the two kinds of morning.

            Both happen with the product of their probabilities, which is above 0. So they are not
            disjoint, and a sum counts those mornings twice. And independence need not survive a
            further condition: once you know that you were late, one cause explains the other away.
        """,
    ),
]
