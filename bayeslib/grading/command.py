"""`bayeslib grade` from its first moment: the kernels start loading before anything else does."""

import signal
from dataclasses import replace
from pathlib import Path

from bayeslib.grading.platforms import gradescope
from bayeslib.grading.request import Request, completed
from bayeslib.grading.sandbox import DEFAULT_TIMEOUT, Runner
from bayeslib.grading.setting.key import key_called
from bayeslib.grading.writing import ResultsFolder
from bayeslib.practice.course import course_folder, own_course


def carry_out(request: Request) -> str:
    """Grade the class, and return a summary."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    if request.gradescope:  # first of all, since Gradescope needs this file whatever happens
        ResultsFolder(request.out).write(gradescope.RESULTS, gradescope.unfinished_text())
    request = completed(request)
    hidden = hidden_paths(request.assignment, request.source, request.out, request.roster)
    timeout = request.timeout or DEFAULT_TIMEOUT
    with Runner(request.jobs, timeout, request.confined, hidden) as runner:
        # Imported only now, so that the reports load here while the kernels load over there.
        from bayeslib.grading.batch import grade_class

        return grade_class(replace(request, timeout=timeout), runner)


def hidden_paths(assignment: str | None, source: Path | None, *others: Path | None) -> list[Path]:
    """The assignment's key and the other paths, which no submission may read."""
    course = course_folder()
    if source and course != own_course() and course.is_relative_to(source.resolve()):
        raise ValueError(
            f"{course} is a course that lies among the hand-ins, and its code would run "
            "unconfined. Grade from a folder of your own."
        )
    key = key_called(assignment) if assignment else None
    return [path.resolve() for path in (key, source, *others) if path]
