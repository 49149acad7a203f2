"""Running submissions under nbval, each in a fresh, confined kernel. See docs/confinement.md.

The grader holds a `Runner`. That starts one server, which imports everything once and never sees
a key or a submission. The server forks a supervisor for each submission, and the supervisor forks
a stock ipykernel and has nbval run the notebook in it.
"""

from bayeslib.grading.sandbox.jobs import Failure, Job, Run
from bayeslib.grading.sandbox.limits import DEFAULT_TIMEOUT
from bayeslib.grading.sandbox.runner import CannotConfineError, Runner

__all__ = ["DEFAULT_TIMEOUT", "CannotConfineError", "Failure", "Job", "Run", "Runner"]
