"""What to ask a student who has made one of the usual slips."""

from bayeslib.core.wording import did_you_mean

Story = tuple[str, str, str]
"""Two groups and the evidence, as plural phrases: ("vampires", "mortals", "test positive")."""

# The first wording suits any exercise. The second, if there is one, is used where there is a story.
USUAL: dict[str, tuple[str, ...]] = {
    "reversed the conditional": (
        "Is that the likelihood of the evidence, given the hypothesis? The question runs the "
        "other way. Which of the two do you already know?",
        "Is that the share of {these} that {evidence}? The question runs the other way: "
        "of all that {evidence}, what share are {these}?",
    ),
    "stopped at the joint": (
        "Did you stop at prior times likelihood? The evidence has ruled out some of the cases. "
        "What must you divide by?",
        "Did you stop at the {these} that {evidence}, as a share of the whole population? "
        "The evidence has ruled out part of that population. Which part is left?",
    ),
    "ignored the evidence": (
        "Did you keep the prior? Is the evidence equally likely under every hypothesis?",
        "Is that the share of {these} before any evidence came in? Should it stay the same "
        "when you look only at those that {evidence}?",
    ),
    "ignored the base rate": (
        "Did you compare the likelihoods alone? Were the hypotheses equally likely to begin with?",
        "Did you compare the two rates as if {these} and {others} were equally common? "
        "How large is each group?",
    ),
    "only crossed one out": (
        "You have ruled out what is impossible. Is the evidence equally likely under each "
        "hypothesis that is left?",
    ),
    "gave the specificity": (
        "Is that one minus the false-alarm rate? It describes one group alone. Which cases does "
        "the evidence leave?",
        "Is that one minus the share of {others} that {evidence}? It describes the {others} "
        "alone. Of all that {evidence}, what share are {these}?",
    ),
    "subtracted the rates": (
        "Did you subtract one rate from the other? Each is a share of its own group. How many "
        "does each stand for?",
        "Did you subtract one rate from the other? One is a share of the {these} and one a "
        "share of the {others}. How many does each stand for?",
    ),
    "gave the denominator": (
        "Is that the overall probability of the evidence? You will need it. How much of it comes "
        "from the hypothesis that you are asked about?",
        "Is that the share of the whole population that {evidence}? You will need it. "
        "How much of it comes from {these}?",
    ),
    "gave odds": (
        "Are those odds? They compare one part with the other. What is the whole?",
        "Did you divide the {these} that {evidence} by the {others} that do? That compares "
        "one part with the other. What is the whole?",
    ),
    "used specificity as the false-alarm rate": (
        "Did you use the specificity where the false-alarm rate belongs?",
        "Did you count the wrong {others}? You need those that {evidence}, not the rest of them.",
    ),
    "left the denominator unweighted": (
        "Did you add the likelihoods as they stand in the denominator? Your numerator weights "
        "its likelihood by a prior. Should the denominator do the same?",
        "Did you add the two rates as they stand in the denominator? Your numerator weights "
        "its rate by the size of its group. Should the denominator do the same?",
    ),
    "gave the complement": (
        "Did you find the opposite of what was asked? Which event does the question name?",
        "Did you find the share that are {others}? The question asks about {these}.",
    ),
    "two options, so a half": (
        "Two possibilities are left, but are they equally likely? Try a Bayes table.",
        "There are two possibilities, but are they equally likely? Count the {these} and "
        "the {others} that {evidence}.",
    ),
    "took the plain average": (
        "Did you take the plain average? That gives every case the same weight. Are they equally "
        "common?",
        "Did you take the plain average of the two rates? That would do if {these} and "
        "{others} were equally common. Are they?",
    ),
    "added the rates": (
        "Did you add the rates? Each is a share of its own group only. What share of the whole "
        "population is each group?",
    ),
    "left out a scenario": (
        "Have you left out one way in which this can happen? Do your weights add up to 1?",
        "Did you count only the {these}? Do any {others} {evidence} too?",
    ),
    "swapped the weights": (
        "Is each rate weighted by its own group? Check which share goes with which.",
        "Is each rate weighted by its own group? Check which share goes with the {these} "
        "and which with the {others}.",
    ),
    "left a rate unweighted": (
        "Did you apply one group's rate to the whole population? How large is that group?",
        "Did you apply the rate for {others} to the whole population? What share of the "
        "population are {others}?",
    ),
    "treated independent as disjoint": (
        "Did you treat the two events as if they could not both happen? Independent events "
        "overlap. By how much?",
    ),
    "went back to the base rate": (
        "Did each update start from the original prior? What became of the earlier evidence?",
    ),
    "used one result only": (
        "Is that the probability after one result? Which prior should the next one start from?",
    ),
    "added the likelihoods": (
        "Did you add the likelihoods of the results? All of them happened. How do independent "
        "likelihoods combine?",
    ),
    "added the densities": (
        "Did you add the densities as they stand? Each has an area of 1 under it. What area "
        "would their sum have?",
    ),
    "left out the standard deviation": (
        "Is each normal curve divided by its own standard deviation? A wider bell must be lower.",
    ),
    "returned inside the loop": (
        "Does only the first item count? Check how far the return line is indented.",
    ),
    "overwrote the total": ("Does each pass of the loop replace the total? It should add to it.",),
}


def usual_question(name: str, story: Story | None) -> str:
    """The wording of the usual slip with this name."""
    if name not in USUAL:
        raise ValueError(
            f"The slip {name!r} is not a usual one, so it needs a question of its own: "
            f'Slip(name, formula, "Did you ...?"). {did_you_mean(name, USUAL)}'.strip()
        )
    if not story:
        return USUAL[name][0]
    if isinstance(story, str) or len(story) != 3:
        raise ValueError(
            'A story is three phrases, as in ("vampires", "mortals", "test positive").'
        )
    these, others, evidence = story
    return USUAL[name][-1].format(these=these, others=others, evidence=evidence)
