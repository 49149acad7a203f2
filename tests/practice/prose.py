"""What `read` makes of written answers."""

from bayeslib.practice.kinds import read


def written_answers(problem, captured):
    """The prose that waits for a person, each with the problem or the part that it answers."""
    answer = read(problem.question, captured).answer
    if answer is None:
        return []
    answers = [(part, answer[part.question.title].answer) for part in problem.parts]
    return [
        (asked, text)
        for asked, text in answers or [(problem, answer)]
        if asked.question.kind == "written" and text is not None
    ]
