"""One accident costs at most its own answer's value."""

import sys

import pytest

from bayeslib.grading.sandbox import Runner
from tests.sandbox.sample import (
    RIGHT,
    ROWS,
    SCALED,
    SHARE,
    SOLVED,
    gist,
    job,
    notes,
    run_one,
    value_of,
)

SLEEP = "import time\ntime.sleep(60)"
STUBBORN = (
    "while True:\n    try:\n        print(__import__('time').sleep(0.1))\n    except:\n        pass"
)
NEEDS_TOP = SCALED.replace("3", "top")
ACCIDENTS = {
    "syntax error": ("this is (not Python", "SyntaxError"),
    "null byte": ("\0", "null"),
    "nested too deep": ("x = " + "(" * 1000 + "1", "SyntaxError"),
    "exception": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "endless recursion": ("def f(): f()\nf()", "RecursionError"),
    "input": ("input()", "input"),
    "sys.exit": ("import sys\nsys.exit(0)", "SystemExit"),
    "printing": ("while True:\n    try: print('x' * 1000)\n    except: pass", "printed over"),
    "hard exit": ("import os\nos._exit(0)", "crash"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "crash"),
}


@pytest.mark.parametrize(("code", "accident"), ACCIDENTS.values(), ids=ACCIDENTS)
def test_an_accident_costs_its_own_question(runner, code, accident):
    run = run_one(runner, SHARE, "top = 3", f"{code}\n{ROWS}", NEEDS_TOP)
    assert (gist(run), run.review) == (RIGHT | {"rows": None}, ())
    assert [(each.cell, accident in each.message) for each in run.failures] == [(4, True)]
    assert run.repeatable


def test_exit_lets_its_cell_finish_as_in_jupyter(runner):
    run = run_one(runner, "top = 3", f"exit()\n{SHARE}", ROWS, NEEDS_TOP)
    assert (gist(run), run.review) == (RIGHT, ())
    assert notes(run)[0].startswith("Code cell 3 called exit()")


@pytest.mark.parametrize("code", ["os.kill(os.getpid(), 9)", "os.abort()"])
def test_a_run_whose_kernel_was_killed_is_not_kept(runner, code):
    run = run_one(runner, f"import os\n{code}\n{SHARE}", ROWS, SCALED)
    assert (gist(run), run.repeatable) == (RIGHT | {"share": None}, False)
    assert "killed from outside" in notes(run)[0]


def test_installing_and_colab_are_harmless(runner):
    installs = "!pip install nothing-real\n%pip install nothing-real\n%conda install nothing-real"
    colab = "from google.colab import drive\ndrive.mount('/content/drive')"
    run = run_one(runner, f"{installs}\n{colab}\n{SHARE}", ROWS, SCALED)
    assert (gist(run), notes(run), run.repeatable) == (RIGHT, [], True)


@pytest.mark.parametrize("code", ["while True: pass", STUBBORN], ids=["busy", "bare except"])
def test_an_endless_loop_costs_its_own_question(impatient, code):
    run = run_one(impatient, "top = 3", f"{code}\n{SHARE}", ROWS, NEEDS_TOP)
    assert (gist(run), run.review) == (RIGHT | {"share": None}, ())
    assert "1.5 seconds" in notes(run)[0]


def test_an_endless_loop_of_checks_leaves_the_later_ones_working(impatient):
    run = run_one(impatient, 'while True:\n    paper.check("the-share", 0.9)', *SOLVED)
    assert (gist(run), len(notes(run))) == (RIGHT, 1)


ON_ONE_CORE = """
import os, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
until = time.process_time() + 0.5
while time.process_time() < until: pass
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can keep a process to one core")
def test_waiting_for_a_core_costs_no_mark():
    """Three kernels that share a core need 1.5 seconds between them."""
    with Runner(workers=3, timeout=1, confined=False) as crowded:
        runs = crowded.run(job(ON_ONE_CORE + SHARE, name=name) for name in "abc")
        assert [gist(run)["share"] for run in runs] == [0.25] * 3


def test_a_hang_after_the_answer_keeps_it(impatient):
    run = run_one(impatient, SHARE.replace("\n\n", f"\n{SLEEP}\n"), ROWS, SCALED)
    assert gist(run) == RIGHT
    assert "line 3 (time.sleep(60))" in notes(run)[0]


LATE_REPLIES = """
import threading
session = get_ipython().kernel.session
def send_late(stream, kind, *rest, send=session.send, **options):
    if kind != "execute_reply":
        return send(stream, kind, *rest, **options)
    threading.Timer(0.1, send, (stream, kind, *rest), options).start()
    return {"content": rest[0]}
session.send = send_late
"""


def test_a_hang_keeps_its_line_when_the_reply_follows_the_outputs(impatient):
    """They come on two sockets, so either may be first."""
    run = run_one(impatient, LATE_REPLIES, SLEEP, *SOLVED)
    assert gist(run) == RIGHT
    assert "line 2 (time.sleep(60))" in notes(run)[0]


def test_a_function_that_hangs_only_on_a_test_input(impatient):
    function = "import time\ndef scaled(x):\n    time.sleep(60 * (x == 2))\nscaled(1)"
    run = run_one(impatient, function, SHARE, ROWS)
    assert gist(run) == RIGHT | {"scaled": None}
    assert notes(run)[0].startswith("Reading the-scaled at the end was stopped")


def test_a_notebook_out_of_time_keeps_what_it_gave(impatient):
    run = run_one(impatient, SHARE, *[SLEEP] * 20, ROWS, SCALED)
    assert gist(run) == RIGHT | {"rows": None, "scaled": None}
    assert notes(run)[-1].startswith("The notebook was stopped after 12 seconds, at code cell ")
    assert not run.repeatable


def test_a_replay_keeps_the_outputs_numbers_and_the_latest_check(runner):
    crash = 'paper.check("the-share", 0.25)\nimport os\nos._exit(1)'
    run = run_one(
        runner, 'paper.check("the-share", 0.9)', crash, "3", "top = Out[4]", NEEDS_TOP, ROWS
    )
    assert gist(run) == RIGHT
    assert notes(run) == ["Code cell 3 crashed the kernel."]


def test_an_error_is_told_with_its_place(runner):
    run = run_one(runner, "", "\ntop = 1\n\nshare = top / 0")
    assert notes(run)[0] == (
        "Code cell 3, line 3 (share = top / 0), stopped with ZeroDivisionError: division by zero."
    )


def test_a_message_is_bounded_text(runner):
    run = run_one(runner, "raise ValueError('x' * 10**6)\nshare = 1")
    assert len(notes(run)[0]) < 500


def test_a_long_cell_and_a_long_output_cross_the_sandbox(runner):
    run = run_one(runner, f"print('{'x' * 300_000}')", *SOLVED)
    assert (gist(run), notes(run)) == (RIGHT, [])


def test_a_huge_answer_is_refused(runner):
    run = run_one(runner, "share = ['x' * 1000] * 10_000", ROWS, SCALED)
    assert gist(run) == RIGHT | {"share": None}
    assert "too large" in notes(run)[0]


SEND = "k = get_ipython().kernel\nk.session.send(k.iopub_socket, %s, parent=k.get_parent())"
RUBBISH = {
    "an output without its data": SEND % "'display_data', {}",
    "a stream that is not text": SEND % "'stream', {'name': 'stdout', 'text': 1}",
    "an unsigned message": "get_ipython().kernel.session.key = b'another'",
}


@pytest.mark.parametrize("code", RUBBISH.values(), ids=RUBBISH)
def test_rubbish_from_a_kernel_costs_no_other_question(runner, code):
    run = run_one(runner, code, *SOLVED)
    assert (gist(run), notes(run)) == (RIGHT, ["Code cell 2 crashed the kernel."])


FLAGGED = {
    'solution("vampire-positive")': "solutions",
    'import bayeslib.practice as p\ngetattr(p, "solu" + "tion")("x")': "solutions",
    'from bayeslib.practice.bank import find\nfind("vampire-positive").problem()': "solutions",
    'solution("vampire-positive")\nimport os\nos._exit(0)': "solutions",
    'check("vampire-positive", 0.1)': "practice `check`",
    '# solution("the-share")': "",
    "def solution(): pass\nsolution()": "",
}


@pytest.mark.parametrize(("code", "cause"), FLAGGED.items())
def test_reaching_for_the_answers_goes_to_review_with_its_cell(runner, code, cause):
    run = run_one(runner, *SOLVED, code)
    assert gist(run) == RIGHT
    found = [reason.startswith("Code cell 5 ") and cause in reason for reason in run.review]
    assert found == [True] * bool(cause)


def test_each_submission_has_a_fresh_kernel(runner):
    code = "import os\nshare = hasattr(np, 'seen') + len(os.listdir())\nnp.seen = open('f', 'w')"
    runs = runner.run(job(code, name=str(number)) for number in range(5))
    assert {run.name: gist(run)["share"] for run in runs} == dict.fromkeys("01234", 0)


def test_chance_is_the_same_in_every_run_and_differs_between_generators(runner, impatient):
    code = """import random
from numpy.random import PCG64, Generator, RandomState, default_rng
sources = [random, random.Random(), random.Random(), np.random, RandomState(), default_rng()]
share = [each.random() for each in [*sources, default_rng(), Generator(PCG64())]]
random.seed(), np.random.seed()
share += [random.random(), np.random.random()]
share += [default_rng(5).random(), random.Random(5).random()]"""
    drawn = value_of(runner, code)
    assert drawn == value_of(impatient, code)
    assert len(set(drawn)) == 12
    assert drawn[-2:] == [pytest.approx(0.80500292), pytest.approx(0.62290169)]
