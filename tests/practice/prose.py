"""What `read` makes of written answers."""

from bayeslib.practice.kinds.parts import readings_of


def written_answers(problem, values):
    """The prose that waits for a person, each with the problem or the part that it answers."""
    readings = readings_of(problem.question, values)
    return [
        (asked, readings[label].answer)
        for label, asked in problem.answers.items()
        if asked.question.kind == "written" and readings[label].answer is not None
    ]
