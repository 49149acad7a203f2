"""A class that is graded with planted runs in place of kernels, and the marking desk on it."""

import html
import json
import re
from contextlib import contextmanager, redirect_stderr
from dataclasses import replace
from io import StringIO
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener
from urllib.request import Request as HttpRequest

from bayeslib.grading.batch import grade_class
from bayeslib.grading.handins import Notebook
from bayeslib.grading.marks.marking import graded
from bayeslib.grading.reports.desk.server import desk_server, share_called
from bayeslib.grading.reports.desk.state import Desk
from bayeslib.grading.request import Request
from bayeslib.grading.sandbox import Failure, Run
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.answers.output import CHECKED, Checked
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.kinds import capture
from bayeslib.practice.notebooks.cells import markdown_cell
from bayeslib.practice.problem import answer_id
from tests.grading.work import blank_work

NUMBER, PARTS, PROSE = "vampire-positive", "leaking-jars", "two-detectors"
HOSTILE = '<img src="/x" onerror="document.title=1"><script>document.title=1</script> $x$ **y**'
PICTURE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
REPLIES = [
    "Updating twice treats the two flags as independent, given who wrote the essay. But both "
    "detectors look for plain sentences, and a pupil who is new to English writes those anyway.\n\n"
    "So the second flag adds little, and the figure is too high. Ask to see the drafts.",
    "The detectors might both be wrong. The school should talk to the pupil.",
    HOSTILE,
]


def student(number):
    return f"pupil{number:04}"


class PlantedClass:
    """Every third student makes one slip, and every tenth has an answer that the rerun lost."""

    def __init__(self, folder, size):
        written = write_assignment("hw1", [f"{NUMBER}=2", PARTS, PROSE], None, folder)
        self.key, self.handout = written.key, written.notebook.read_text("utf-8")
        self.assignment, self.source = read_key(self.key), folder / "class"
        self.source.mkdir()
        for number in range(size):
            self.hand_in(number)

    def hand_in(self, number, reply=None, into=None):
        work = blank_work(self.handout, self.assignment, f"id{number}")
        if number % 3 == 0:
            work.slip(NUMBER)
        elif number % 10 == 4:
            work.answer(NUMBER, f'vampire_positive = "{number} or so"', right=False)
        elif number % 10 == 1:
            work.answer(NUMBER, f"vampire_positive = lost  # {HOSTILE}", right=False)
            saved = Checked(NUMBER, student=f"id{number}", value=work.problems[NUMBER].expected)
            work.answer_cell(NUMBER)["outputs"] = [{"data": {CHECKED: {"checked": [vars(saved)]}}}]
            working = markdown_cell("working", f"My working: $p^2$ ![working]({PICTURE})")
            work.cells.insert(work.cells.index(work.answer_cell(NUMBER)) + 1, working)
        else:
            work.solve(NUMBER)
        work.solve(PARTS, **{"c": "leaking_jars_c = 1e-9"} if number % 4 == 0 else {})
        reply = reply or REPLIES[number % len(REPLIES)]
        work.answer(PROSE, reply, right=False)
        ((into or self.source) / f"{student(number)}.ipynb").write_bytes(work.saved())

    def grade(self, out, source=None, **options):
        """What `bayeslib grade` does with its default options."""
        request = Request(out, source or self.source, **{"assignment": str(self.key)} | options)
        with redirect_stderr(StringIO()):
            return grade_class(request, self)

    def ready(self):
        pass

    def run(self, jobs):
        for job in jobs:
            yield _planted_run(job)


def graded_on(submission, captured):
    """The grade if its checks were given these values, by exercise. Its cells are the handout's."""
    asked = [
        task.problem(submission.student_id, 0).question for task in submission.assignment.tasks
    ]
    checked = tuple(
        Checked(each.id, label, each.draw, submission.student_id, value)
        for each in asked
        for label, value in _by_label(each, captured.get(each.id)).items()
    )
    headings = tuple((0, f"## {number}. {each.title}") for number, each in enumerate(asked, 1))
    return graded(replace(submission, notebook=Notebook((), headings)), Run("ann", checked))


def _by_label(question, given):
    return given if question.parts and isinstance(given, dict) else {"": given}


def _planted_run(job):
    """What the answers' cells give, when each is run in this process."""
    checked, failures = [], []
    for asked in job.questions:
        for label, each in asked.answers.items():
            check = f'handout.check("{answer_id(asked.id, label)}"'
            for number, cell in (found for found in enumerate(job.cells, 1) if check in found[1]):
                try:
                    names = workspace(f"{asked.setup}\n{cell.rpartition(check)[0]}")
                except NameError as error:
                    failures.append(Failure(number, f"Code cell {number} stopped with {error}."))
                    continue
                value = json.loads(json.dumps(capture(each, names[each.variable])))
                checked.append(Checked(asked.id, label, asked.draw, job.student_id, value))
    return Run(job.name, tuple(checked), failures=tuple(failures))


@contextmanager
def desk_on(folder, marker="Ada", share="1/1"):
    """The address of a desk that is being served."""
    server, address = desk_server(Desk(folder, marker, share_called(share)))
    thread = Thread(target=server.run)
    thread.start()
    try:
        yield address
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
        thread.join()


class Visitor:
    """Someone at the desk with no browser. `address` and `text` are those of the last page."""

    def __init__(self, home):
        self.text = ""
        self.home = self.address = home
        self.origin = home.rsplit("/", 2)[0]

    def visit(self, link="", data=None, headers=()):
        request = HttpRequest(urljoin(self.home, link), data, dict(headers))
        try:
            response = build_opener(ProxyHandler({})).open(request)
        except HTTPError as refusal:
            response = refusal
        with response:
            self.status, self.address, self.body = response.status, response.url, response.read()
        self.text = html.unescape(self.body.decode(errors="replace"))
        return self

    def post(self, link=None, /, **form):
        """Send a form, with the hidden fields that a browser would add from the last page."""
        data = urlencode({"seen": self.values("seen")[:1]} | form, doseq=True).encode()
        return self.visit(link or self.address, data, {"Origin": self.origin})

    def student(self, name):
        self.visit(f"review?{urlencode({'name': name})}")
        return self.visit(re.search(r'class="stacked" href="(.*?)"', self.text)[1])

    def values(self, field):
        return re.findall(rf'name="{field}" value="(.*?)"', self.text, re.DOTALL)

    def undo(self):
        return self.post("undo", action=self.values("action")[0])
