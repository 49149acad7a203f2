"""A class that is graded with planted runs in place of kernels, and the marking desk on it."""

import html
import json
import re
from contextlib import contextmanager, redirect_stderr
from dataclasses import MISSING, fields, replace
from io import StringIO
from threading import Thread
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener
from urllib.request import Request as HttpRequest

from bayeslib.grading.batch import grade_class
from bayeslib.grading.marks.marking import graded
from bayeslib.grading.reports.desk.server import desk_server, share_called
from bayeslib.grading.reports.desk.state import Desk
from bayeslib.grading.request import Request
from bayeslib.grading.sandbox import DEFAULT_TIMEOUT, Answer, Run
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.answers.capture import capture
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.kinds.written import prose_code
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
            work.answer(NUMBER, f"stale = vampire_positive = {number}e-12", right=False)
        elif number % 10 == 1:
            work.answer(NUMBER, f"vampire_positive = lost  # {HOSTILE}", right=False)
            said = f"Ready to hand in: {NUMBER}, for the id id{number}.\nRead as: {HOSTILE}"
            output = {"output_type": "stream", "name": "stdout", "text": said}
            work.answer_cell(NUMBER)["outputs"] = [output]
        else:
            work.solve(NUMBER)
        jars = work.problems[PARTS].solution
        work.answer(PARTS, jars + '\nleaking_jars["c"] = 1e-9' * (number % 4 == 0), right=True)
        reply = reply or REPLIES[number % len(REPLIES)]
        work.answer(PROSE, prose_code("two_detectors", reply), right=False)
        ((into or self.source) / f"{student(number)}.ipynb").write_bytes(work.saved())

    def grade(self, out, source=None, **options):
        """What `bayeslib grade` does with its default options."""
        unset = {each.name: None for each in fields(Request) if each.default is MISSING}
        given = {"source": source or self.source, "out": out, "assignment": str(self.key)}
        usual = {"without": [], "timeout": DEFAULT_TIMEOUT, "confined": True}
        with redirect_stderr(StringIO()), patch("bayeslib.grading.batch.graded", _with_work):
            return grade_class(Request(**unset | given | usual | options), self)

    def ready(self):
        pass

    def run(self, jobs):
        for job in jobs:
            yield Run(job.name, {asked.id: _answer(job, asked) for asked in job.questions})


def _with_work(submission, run):
    """The grade, in which answers whose code stopped have failed alike."""

    def shown(mark):
        work = [("code", cell) for cell in submission.notebook.cells if f'k("{mark.id}"' in cell]
        work += [("text", f"My working: $p^2$ ![working]({PICTURE})")]
        return replace(mark, alike=mark.accident, work=tuple(work)) if mark.doubt else mark

    grade = graded(submission, run)
    return replace(grade, marks=tuple(map(shown, grade.marks)))


def _answer(job, asked):
    number, cell = next(each for each in enumerate(job.cells, 1) if f'k("{asked.id}"' in each[1])
    doubt = f"Code cell {number} was saved showing another answer."
    if "= lost" in cell:
        return Answer(accident="error", message="NameError: lost", doubt=doubt)
    answer = workspace(cell.rpartition("paper.check")[0])[asked.variable]
    captured = json.loads(json.dumps(capture(asked, answer)))
    return Answer(captured, doubt=doubt if "stale =" in cell else "")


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
        hidden = {name: self.values(name)[:1] for name in ("seen", "rubric", "students")}
        data = urlencode(hidden | form, doseq=True).encode()
        return self.visit(link or self.address, data, {"Origin": self.origin})

    def student(self, name):
        self.visit(f"review?{urlencode({'name': name})}")
        return self.visit(re.search(r'class="stacked" href="(.*?)"', self.text)[1])

    def values(self, field):
        return re.findall(rf'name="{field}" value="(.*?)"', self.text, re.DOTALL)

    def undo(self):
        return self.post("undo", action=self.values("action")[0])
