"""Tables, choices, functions and simulations, from the notebook and from the page."""

import numpy as np
import pytest

from bayeslib import Distribution
from bayeslib.practice.bank import find
from bayeslib.practice.kinds import capture, judge
from bayeslib.practice.notebooks.from_page import check_typed, sources_of


def verdict_on(problem, answer):
    return judge(problem, capture(problem.question, answer))


def typed(problem, text):
    return check_typed(problem, text)[0]


@pytest.mark.parametrize(
    "answer",
    [
        {"share": "0,978%", "False Alarms": "9,108", " true_alarms": 90},
        [90, 9110, 0.00978],
        np.array([90, 9108, 0.00978]),
    ],
)
def test_a_table_matches_by_label_or_in_order(table, answer):
    assert verdict_on(table, answer).status == "correct"


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ({"true alarms": ..., "false alarms": ..., "share": ...}, "unanswered", "each row"),
        ({"true alarms": 90}, "invalid", "Not filled in: 'false alarms', 'share'"),
        ({"true alarms": 90, "false alarms": 9200}, "mistake", "all of them mortal"),
        ([90, 9200, 0.5], "mistake", "mortal?\nNot right: 'false alarms', 'share'"),
        ([80, 9200, 0.5], "wrong", "Not right: 'true alarms'"),
        (
            [90, 9108, 0.5],
            "wrong",
            "Right: 'true alarms', 'false alarms'. Not right: 'sh",
        ),
        ({"true alarm": 90}, "invalid", "Did you mean 'true alarms'?"),
        ({"share": 0.1, "Share": 0.2}, "invalid", "twice"),
        ({"share": (0, 5)}, "invalid", "In the row 'share'"),
        (Distribution({"x": 1}), "invalid", "no row called 'x'"),
        (0.5, "invalid", "dictionary"),
    ],
)
def test_a_table_is_diagnosed_row_by_row(table, answer, status, words):
    verdict = verdict_on(table, answer)
    assert verdict.status == status
    assert words in verdict.message


@pytest.mark.parametrize("answer", ["B", "b", " (b) ", "B.", "option b", "odd and prime"])
def test_a_choice_is_read_in_any_dress(choice, answer):
    assert verdict_on(choice, answer).status == "correct"


def test_a_wrong_option_gets_its_reason(choice):
    assert verdict_on(choice, "A").message == "Why not?"
    assert {verdict_on(choice, answer).status for answer in ("D", 2, "AB", ["A", "B"])} == {
        "invalid"
    }


GUARD = "def shares(counts):\n    if not any(counts): raise ValueError\n    "


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (GUARD + "return np.array(counts) / sum(counts)", "correct", "all 4"),
        (GUARD + "return tuple(Fraction(c, sum(counts)) for c in counts)", "correct", "all 4"),
        (GUARD + "print([c / sum(counts) for c in counts])", "invalid", "prints its result"),
        (GUARD + "[c / sum(counts) for c in counts]", "invalid", "returns nothing"),
        (GUARD + "return [0.5, 0.5]", "wrong", "shares([1, 3]) should return [0.25, 0.75], but"),
        ("def shares(c): return [n / len(c) for n in c]", "mistake", "Over what?\nshares([1, 3])"),
        ("def shares(c): return [n / (sum(c) or 1) for n in c]", "wrong", "raise ValueError"),
        ("def shares(counts):\n    pass", "unanswered", "body"),
        ("shares = [0.5, 0.5]", "invalid", "A function is wanted"),
        ("def other(counts): return 1", "invalid", "must define shares"),
        ("def shares(counts:\n    return", "invalid", "SyntaxError"),
        ("def shares(): return 1", "wrong", "TypeError"),
        ("def shares(counts): raise SystemExit", "wrong", "SystemExit"),
        ("def shares(counts): return shares(counts)", "wrong", "RecursionError"),
        ("def shares(counts):\n    while True: print('x' * 999)", "wrong", "kept printing"),
        (GUARD + "counts.append(counts); return counts", "wrong", "levels"),
    ],
)
def test_a_function_is_judged_on_its_calls(function, code, status, words):
    verdict = typed(function, code)
    assert verdict.status == status
    assert words in verdict.message
    assert len(verdict.message) < 3000


def test_an_exception_shows_only_the_students_lines(function):
    code = "def helper(c):\n    return Distribution({'a': 2})\ndef shares(c):\n    return helper(c)"
    lines = typed(function, code).message.splitlines()
    assert lines[1:3] == ["  line 4: return helper(c)", "  line 2: return Distribution({'a': 2})"]
    assert lines[3].startswith("ProbabilityError")
    assert len(lines) == 4


def test_code_to_mend_is_unanswered_until_it_changes(repair):
    verdict = typed(repair, repair.question.starter)
    assert verdict.status == "unanswered"
    assert "shares([1, 1]) should return [0.5, 0.5]" in verdict.message
    assert typed(repair, repair.solution).status == "correct"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("sum(rng.random() < 1 / 6 for _ in range(trials)) / trials", "correct"),
        ("np.mean(rng.integers(1, 6, trials) == 5)", "mistake"),
        ("np.mean(rng.random(trials) < 0.14)", "wrong"),
        ("1 / 6", "invalid"),
        ("1 / 0", "invalid"),
    ],
)
def test_a_simulation_must_count_and_come_close(simulation, body, status):
    assert typed(simulation, f"def sixes(trials, rng): return {body}").status == status


@pytest.mark.parametrize(
    ("text", "code", "status"),
    [
        ("0,102", '"0,102"', "correct"),
        ("10.2 %", '"10.2 %"', "correct"),
        ("Fraction(5, 49)", "Fraction(5, 49)", "correct"),
        ("", "...", "unanswered"),
        ("dunno", '"dunno"', "invalid"),
        ('0.1"; x = "', r'"0.1\"; x = \""', "invalid"),
        ("p * 2", "p * 2", "invalid"),
    ],
)
def test_what_is_typed_in_the_page_becomes_a_notebook_answer(text, code, status):
    problem = find("vampire-positive").problem()
    assert (
        sources_of(problem.question, text).get("", problem.question.starter)
        == f"vampire_positive = {code}"
    )
    assert typed(problem, text).status == status


def test_a_table_typed_in_the_page(table):
    rows = {"true alarms": "100 × 0.9", "false alarms": "9,108", "share": "round(90/9198, 5)"}
    assert typed(table, rows).status == "correct"
    assert typed(table, {}).status == "unanswered"


def test_printing_is_kept_but_cut_short(function):
    _, printed = check_typed(function, "for n in range(5000): print(n)")
    assert printed.startswith("0\n1\n")
    assert printed.endswith("(cut short)")
    assert len(printed) < 2100


@pytest.mark.parametrize("kind", ["function", "simulation"])
def test_printing_inside_a_right_answer_is_shown_under_its_call(kind, request):
    problem = request.getfixturevalue(kind)
    name = problem.question.variable
    noisy = f"""{problem.solution}
quiet = {name}
def {name}(*args, **kwargs):
    print("so far so good")
    return quiet(*args, **kwargs)"""
    verdict, printed = check_typed(problem, noisy)
    assert verdict.status == "correct"
    assert printed.startswith(f"# {problem.question.call(0)}\nso far so good\n# {name}(")
    assert len(printed) < 2100


def test_a_simulation_that_prints_for_ever_is_run_once(simulation):
    runs = []

    def flood(*args, **kwargs):
        runs.append(args)
        while True:
            print("." * 999)

    assert "Does a loop never end?" in verdict_on(simulation, flood).message
    assert len(runs) == 1
