"""Every answer is marked or seen. The notebooks are run in real kernels."""

import base64
import io
import json
import os

import pytest
from PIL import Image

from bayeslib.grading.handins.notebooks import read_notebook
from bayeslib.grading.handins.pictures import with_small_pictures
from bayeslib.grading.reports.desk.cases import work_for
from bayeslib.grading.setting.assignment import chapter_assignment
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.bank import find
from bayeslib.practice.notebooks.cells import markdown_cell, notebook_of, notebook_text
from bayeslib.practice.notebooks.chapter import chapter_notebook
from tests.book.hosting import REPOSITORY
from tests.grading.commands import FIXTURES
from tests.grading.work import blank_work
from tests.practice.handouts import WORKED, job, opened, with_sources
from tests.sandbox.sample import grade_of, run_of

pytestmark = pytest.mark.xdist_group("rule")

NUMBER, PARTS, PROSE = "vampire-positive", "leaking-jars", "two-detectors"
PICTURE = base64.b64encode(b"a picture").decode()


@pytest.fixture(scope="module")
def set_work(tmp_path_factory):
    written = write_assignment("hw", [NUMBER, PARTS, PROSE], None, tmp_path_factory.mktemp("hw"))
    return written.notebook.read_text("utf-8"), read_key(written.key)


@pytest.fixture
def work(set_work):
    return blank_work(*set_work, "s1")


@pytest.fixture
def marked(runner, set_work):
    return lambda work, who="s1": answers_of(grade_of(runner, set_work[1], work.cells, who))


class Answers(dict):
    """A grade's marks by answer, and the cells that the desk shows for each."""

    def __init__(self, grade):
        super().__init__((each.id, each) for each in grade.answers)
        self.grade = grade

    def work(self, name):
        shown = work_for(self.grade, self[name]).shown
        return tuple(("code" if each.code_cell else "text", each.text) for each in shown)


def answers_of(grade):
    assert grade.reasons == ()
    return Answers(grade)


def seen(answers):
    return [name for name, each in answers.items() if each.doubt]


def right(answers):
    return [name for name, each in answers.items() if each.correct]


def spelt(work, code):
    value = repr(work.problems[NUMBER].expected)
    return code.replace("IT", "vampire_positive").replace("RIGHT", value)


def test_a_notebook_as_it_was_handed_out_earns_nothing_and_troubles_nobody(work, jupyter, marked):
    jupyter.run(work.cells)
    answers = marked(work)
    assert {each.outcome for each in answers.values()} == {"unanswered"}
    assert seen(answers) == []


@pytest.mark.parametrize("typo", ["A", "3.5%", "45*0.7^10", '"not sure"'])
def test_a_typo_in_one_part_spoils_no_other(work, jupyter, marked, typo):
    work.solve(PARTS, c=f"leaking_jars_c = {typo}")
    jupyter.run(work.cells)
    answers = marked(work)
    assert seen(answers) == [f"{PARTS}.c"]
    assert set(right(answers)) == {name for name in answers if PARTS in name} - {f"{PARTS}.c"}
    assert typo in str(answers.work(f"{PARTS}.c"))


def test_a_part_that_is_left_blank_beside_others_troubles_nobody(work, marked):
    work.solve(PARTS, c="leaking_jars_c = ...")
    assert seen(marked(work)) == []


def test_a_part_that_may_follow_from_one_in_doubt_is_seen_too(work, marked):
    work.solve(PARTS, a="leaking_jars_a = 3.5%", b="leaking_jars_b = 0.0123")
    assert seen(marked(work)) == [f"{PARTS}.a", f"{PARTS}.b"]


def text_below(work, name, text, **more):
    cell = markdown_cell("mine", text) | more
    work.cells.insert(work.cells.index(work.answer_cell(name)) + 1, cell)


def test_a_proof_or_a_photograph_under_a_blank_is_seen(work, marked):
    attached = {"my photo.png": {"image/png": PICTURE}}
    text_below(
        work, NUMBER, "So $P = 5/49$. ![it](attachment:my%20photo.png)", attachments=attached
    )
    answers = marked(work)
    assert seen(answers) == [NUMBER]
    shown = f"So $P = 5/49$. ![it](data:image/png;base64,{PICTURE})"
    assert answers.work(NUMBER) == (("text", shown),)


@pytest.mark.parametrize("essay", ['They say "no"', "Word. " * 5000 + "End.", "$$\nx\n$$"], ids=len)
def test_an_essay_reaches_the_marker_whole(work, marked, essay):
    work.write(PROSE, essay)
    assert (marked(work)[PROSE].prose, marked(work)[PROSE].outcome) == (essay, "pending")


def test_an_essay_in_a_cell_of_the_students_own_reaches_the_marker(work, marked):
    text_below(work, PROSE, "Mine.")
    assert marked(work)[PROSE].prose == "Mine."


def test_a_closing_cell_is_seen_for_each_answer_that_is_blank(work, marked):
    work.solve(PARTS)
    work.write(PROSE, "Mine.")
    assert seen(marked(work)) == []
    work.cells.append(markdown_cell("closing", "Question 1 is 5/49."))
    answers = marked(work)
    assert (seen(answers), answers.work(NUMBER)) == ([NUMBER], (("text", "Question 1 is 5/49."),))


def heading_of(work, name):
    title = work.problems[name].question.title
    return next(cell for cell in work.cells if f". {title}\n" in cell["source"][0])


@pytest.mark.parametrize(("beside", "is_seen"), [("", False), ("  # 0.7", True)])
def test_an_empty_row_is_seen_if_something_is_written_beside_it(runner, beside, is_seen):
    assignment = read_key(WORKED[2].with_name("quiz.key.json"))
    file = opened(WORKED[2].read_bytes())
    cells = from_the_page(file, {"burnt-loaves": {"d": {"old": "0.3"}}})
    cell = next(each for each in cells if '"old": "0.3"' in "".join(each["source"]))
    cell["source"] = "".join(cell["source"]).replace('"new": ...,', f'"new": ...,{beside}')
    answers = answers_of(grade_of(runner, assignment, cells, "s1"))
    # A comment is shown for the blank parts too.
    assert seen(answers) == [f"burnt-loaves.{label}" for label in "abcdef"] * is_seen


def test_an_edited_heading_still_starts_its_question(work, marked):
    work.write(PROSE, "Mine.")
    work.edit(heading_of(work, PROSE), "## 3.", "## Done: 3.")
    answers = marked(work)
    assert "Mine." in answers[PROSE].prose
    assert seen(answers) == []


@pytest.mark.parametrize("name", [NUMBER, PROSE])
def test_text_under_a_deleted_heading_is_seen(work, marked, name):
    work.cells[work.cells.index(heading_of(work, name))] = markdown_cell("mine", "Mine.")
    answers = marked(work)
    assert answers[name].doubt
    assert ("text", "Mine.") in answers.work(name)


def test_an_essay_moved_from_under_its_heading_is_seen(work, marked):
    work.solve(PARTS)
    work.write(PROSE, "Mine.")
    essay = work.cells.pop(work.cells.index(work.answer_cell(PROSE)))
    work.cells.insert(work.cells.index(heading_of(work, PROSE)), essay)
    answers = marked(work)
    assert (seen(answers), answers.work(PROSE)) == ([PROSE], (("text", "Mine."),))


def test_a_correction_that_became_a_text_cell_is_seen(work, marked):
    work.write(NUMBER, "vampire_positive = 0.9")
    text_below(work, NUMBER, "I am fairly sure.")
    assert seen(marked(work)) == []
    text_below(work, NUMBER, spelt(work, "```python\nIT = RIGHT\n```"), id="correction")
    assert seen(marked(work)) == [NUMBER]


@pytest.mark.parametrize(
    ("remark", "is_seen"), [("Sorry, it is RIGHT.", True), ("Sorry, it is 0.00012.", False)]
)
@pytest.mark.parametrize("place", ["text below", "text on top", "comment", "cell that fails"])
def test_a_number_that_was_written_but_not_run_is_seen_if_it_is_right(
    work, marked, place, remark, is_seen
):
    remark = spelt(work, remark)
    work.solve(PARTS)
    work.write(PROSE, "Mine.")
    work.write(NUMBER, "vampire_positive = 0.9" + f"  # {remark}" * (place == "comment"))
    if place == "text below":
        text_below(work, NUMBER, remark)
    if place == "text on top":
        work.cells.insert(1, markdown_cell("mine", remark))
    if place == "cell that fails":
        work.insert_after(work.answer_cell(NUMBER), remark)
    answers = marked(work)
    assert seen(answers) == [NUMBER] * is_seen
    assert (remark in answers[NUMBER].doubt) == is_seen


@pytest.mark.parametrize("reuse", ["IT = 0.9", "n, IT = 1, 0.9", "for IT in [0.9]:\n    pass"])
def test_a_value_that_is_overwritten_before_any_check_is_seen(work, marked, reuse):
    work.answer_cell(NUMBER)["source"] = spelt(work, "IT = 2 * RIGHT / 2")
    work.insert_before(heading_of(work, PROSE), spelt(work, reuse))
    assert seen(marked(work))[0] == NUMBER


def test_a_right_number_in_working_that_ran_casts_no_doubt(work, marked):
    work.write(NUMBER, spelt(work, "IT = 1 - RIGHT"))
    assert seen(marked(work)) == []


@pytest.mark.parametrize(("value", "is_seen"), [("100 * RIGHT", True), ("150 * RIGHT", False)])
def test_a_percentage_with_no_sign_is_seen_if_it_is_right(work, marked, value, is_seen):
    work.write(NUMBER, spelt(work, f"IT = {value}"))
    assert seen(marked(work)) == [NUMBER] * is_seen


@pytest.mark.parametrize("line", ["c = {}", "print('(c) is', 1 / 3)", "pass  # (c) is a third."])
def test_a_part_that_is_answered_in_anothers_cell_is_seen(work, marked, line):
    parts = work.problems[PARTS].answers
    code = f"leaking_jars_b = {parts['b'].expected}\n{line.format(parts['c'].expected)}"
    work.solve(PARTS, b=code, c="leaking_jars_c = ...")
    assert seen(marked(work)) == [f"{PARTS}.c"]


def test_a_photograph_in_one_parts_text_is_seen_for_the_blank_ones(runner):
    assignment = read_key(WORKED[2].with_name("quiz.key.json"))
    essay = f"All by hand: ![it](data:image/png;base64,{PICTURE})"
    cells = from_the_page(opened(WORKED[2].read_bytes()), {"burnt-loaves": {"f": essay}})
    answers = answers_of(grade_of(runner, assignment, cells, "s1"))
    assert seen(answers) == [f"burnt-loaves.{label}" for label in "abcde"]


def test_a_right_number_under_the_next_heading_is_seen_with_a_decimal_comma_too(work, marked):
    work.solve(PARTS)
    remark = markdown_cell("mine", spelt(work, "Question 1: RIGHT").replace(".", ","))
    work.cells.insert(work.cells.index(heading_of(work, PARTS)) + 1, remark)
    assert seen(marked(work)) == [NUMBER]


def test_a_placeholder_that_a_formatter_has_restyled_is_still_blank(work, marked):
    work.edit(work.answer_cell(PROSE), "*Write your answer here.*", "_Write your answer here._")
    answers = marked(work)
    assert (answers[PROSE].outcome, seen(answers)) == ("unanswered", [])


@pytest.mark.parametrize("below", [NUMBER, PROSE])
def test_answers_are_alike_only_if_the_names_that_they_use_are(set_work, marked, below):
    def failing(code, helper):
        work = blank_work(*set_work, "s1")
        work.write(NUMBER, code)
        work.insert_before(heading_of(work, below), helper)
        answers = marked(work)
        assert ("code", helper) in answers.work(NUMBER)
        return answers[NUMBER]

    loop = "import only_mine\nfor n in (1, 2):\n    pass\n{}vampire_positive = mine"
    first = failing(loop.format(""), "mine = 0.1")
    assert first.alike == failing(loop.format(""), "mine = 0.1").alike
    assert first.alike != failing(loop.format(""), "mine = 0.2").alike
    assert first.alike != failing(loop.format("    "), "mine = 0.1").alike


# The cell above the answer's, the code in place of the three dots, and the cell below.
UNTIDY = {
    "right in a cell below": ("", "0.9", "IT = RIGHT"),
    "right above the template": ("IT = RIGHT", "...", ""),
    "printed": ("", "...", "print(RIGHT)"),
    "defined below its use": ("", "mine", "mine = RIGHT"),
    "newer syntax": ("", "RIGHT; print(f'{1:{2:{3:{4:{5}}}}}'", ""),
    "a large array": ("", "RIGHT + np.ones(2 * 10**8)[:0].sum()", ""),
    "the environment": ("import os", "os.environ['PATH'] and RIGHT", ""),
    "a database": ("import sqlite3", "sqlite3.connect('a.db').execute('vacuum') and RIGHT", ""),
    "a library": ("import only_mine", "only_mine.value", ""),
}


def untidy(work, above, value, below):
    work.write(NUMBER, spelt(work, f"IT = {value}"))
    work.insert_before(work.answer_cell(NUMBER), spelt(work, above))
    work.insert_after(work.answer_cell(NUMBER), spelt(work, below))


@pytest.mark.parametrize("cells", UNTIDY.values(), ids=UNTIDY)
def test_with_no_saved_output_an_untidy_answer_is_marked_or_seen(work, marked, cells):
    untidy(work, *cells)
    answers = marked(work)
    assert seen(answers) + right(answers) == [NUMBER]


def test_a_cell_that_is_too_slow_is_seen(work, impatient, set_work):
    untidy(work, "import time", "time.sleep(22) or RIGHT", "")
    answers = answers_of(grade_of(impatient, set_work[1], work.cells, "s1"))
    assert seen(answers) == [NUMBER]
    assert "stopped after" in answers[NUMBER].doubt


def test_asking_for_help_is_not_an_answer(work, marked):
    untidy(work, 'handout.question("vampire-positive")', "...", "")
    assert seen(marked(work)) == []


@pytest.mark.parametrize(("saved", "doubted"), [("0.00012", []), ("RIGHT", [NUMBER])])
def test_a_saved_value_matters_only_if_it_would_earn_more(work, jupyter, marked, saved, doubted):
    untidy(work, "", saved, "")
    jupyter.run(work.cells)
    work.edit(work.answer_cell(NUMBER), spelt(work, saved), "0.000125")
    for output in work.answer_cell(NUMBER)["outputs"]:
        output["data"] |= {"text/plain": "Any words", "text/html": "at all"}
    answers = marked(work)
    assert (seen(answers), right(answers)) == (doubted, [])


def with_other_numbers(set_work, work):
    """An id that ends as the student's does, and has another answer."""
    task, own = set_work[1].tasks[0], work.problems[NUMBER].expected
    others = ((f"u{n}s1", task.problem(f"u{n}s1", 0).expected) for n in range(60))
    return next((name, value) for name, value in others if abs(value / own - 1) > 0.1)


def test_an_id_that_a_later_cell_changes_is_seen(work, set_work, marked):
    other, value = with_other_numbers(set_work, work)
    untidy(work, f"student_id = {other[:-2]!r} + student_id", repr(value), "")
    assert f"is right for the id {other!r}" in marked(work)[NUMBER].doubt


def test_an_id_that_is_edited_after_the_work_is_seen(work, set_work, jupyter, marked):
    other, _ = with_other_numbers(set_work, work)
    work.solve(NUMBER)
    jupyter.run(work.cells)
    work.edit(work.cell_with("student_id ="), "s1", other)
    assert "is right for the id 's1'" in marked(work, other)[NUMBER].doubt


def test_a_loop_over_papers_leaves_the_handout_working(work, jupyter, marked):
    untidy(work, "for paper in ['one', 'two']:\n    pass", "RIGHT", "")
    jupyter.run(work.cells)
    assert "'error'" not in str([cell.get("outputs") for cell in work.cells])
    assert right(marked(work)) == [NUMBER]


def test_answers_that_failed_alike_are_known_to_be(set_work, marked):
    def alike(who, value):
        work = blank_work(*set_work, who)
        work.write(NUMBER, f"vampire_positive = {value}")
        return marked(work, who)[NUMBER].alike

    assert alike("s1", "no idea") == alike("s2", "no  idea") != alike("s1", "3.5%") != ""


def from_the_page(file, answers, who="s1"):
    typed = {name: {"typed": each} for name, each in answers.items()}
    return json.loads(job("homework.notebook", file["handout"], who, typed)["text"])["cells"]


@pytest.mark.parametrize("stray", ["not sure", "n/a", "P(A|B)", "np.mean()"])
def test_in_the_page_no_box_spoils_another(runner, stray):
    assignment = read_key(WORKED[2].with_name("quiz.key.json"))
    problem = next(t for t in assignment.tasks if t.id == "burnt-loaves").problem("s1", 0)
    typed = {label: str(each.expected) for label, each in problem.answers.items()}
    typed |= {"c": stray, "d": {"old": stray, "new": str(problem.answers["d"].expected["new"])}}
    file = opened(WORKED[2].read_bytes())
    cells = from_the_page(file, {"burnt-loaves": typed | {"f": "My essay."}})
    answers = answers_of(grade_of(runner, assignment, cells, "s1"))
    assert right(answers) == ["burnt-loaves.a", "burnt-loaves.b", "burnt-loaves.e"]
    assert seen(answers) == ["burnt-loaves.c", "burnt-loaves.d"]
    assert answers["burnt-loaves.d"].verdict.credit == 0.5
    assert answers["burnt-loaves.f"].prose == "My essay."
    said = job("homework.check", file["handout"], "s1", "burnt-loaves", {"typed": typed})
    ready, partly = "ready", "partial"
    assert [part["status"] for part in said["parts"]] == [
        ready,
        ready,
        "invalid",
        partly,
        ready,
        ready,
    ]


CHAPTER = chapter_assignment("04-vampire-problem")


@pytest.fixture
def practice():
    return blank_work(notebook_text(chapter_notebook(CHAPTER.name)), CHAPTER)


def test_checking_fresh_numbers_without_their_draw_keeps_the_mark(practice, jupyter, runner):
    fresh = find(NUMBER).problem(find(NUMBER).draws.after(0)).expected
    practice.solve(NUMBER)
    code = (
        f'question("{NUMBER}", draw="new")\nvampire_positive = {fresh}\ncheck("{NUMBER}", {fresh})'
    )
    practice.insert_after(practice.answer_cell(NUMBER), code)
    practice.cells[:] = [cell for cell in practice.cells if "explorer" not in cell["id"]]
    jupyter.run(practice.cells)
    assert "**1 of " in str(practice.cells[-1]["outputs"])
    answers = answers_of(grade_of(runner, CHAPTER, practice.cells))
    assert (right(answers), seen(answers)) == ([NUMBER], [])


def test_a_friends_cell_does_not_change_the_numbers(practice, runner):
    practice.solve(NUMBER)
    code = f'# {NUMBER} has the numbers of draw 5.\ncheck("{NUMBER}", 0.777, draw=5)'
    practice.insert_after(practice.answer_cell(NUMBER), code)
    answers = answers_of(grade_of(runner, CHAPTER, practice.cells))
    assert (right(answers), seen(answers)) == ([NUMBER], [])


def test_a_simulation_that_ignores_its_rng_is_seen(practice, runner):
    name = next(n for n, each in practice.problems.items() if each.question.kind == "simulation")
    own_seed = '"""\n    rng = np.random.default_rng(42)\n'
    practice.write(name, practice.problems[name].solution.replace('"""\n', own_seed))
    answers = answers_of(grade_of(runner, CHAPTER, practice.cells))
    assert (seen(answers), "run after run" in answers[name].doubt) == ([name], True)


def test_a_function_is_called_again_at_the_end_only_if_it_fell_short(practice, runner):
    name = "true-prevalence"
    variable = practice.problems[name].question.variable
    practice.solve(name)
    assert name not in [each.exercise for each in run_of(runner, CHAPTER, practice.cells).variables]
    mended = "".join(practice.answer_cell(name)["source"]).rpartition("check(")[0]
    practice.edit(practice.answer_cell(name), "check(", f"{variable} = lambda *_: 0.123\ncheck(")
    practice.insert_after(practice.answer_cell(name), mended)
    assert seen(answers_of(grade_of(runner, CHAPTER, practice.cells))) == [name]


def test_a_check_and_a_hint_in_one_cell_are_each_shown_once(jupyter):
    code = f'from bayeslib.practice import *\ncheck("{NUMBER}", 0.9)\nhint("{NUMBER}")'
    for source, starts in [(code, ["✗", "*"]), (f'check("{NUMBER}", 0.9)', ["✗"])]:
        outputs = jupyter.execute(source)[1]
        assert [each["data"]["text/plain"][0] for each in outputs] == starts


def released(runner, change, shown=""):
    """The marks of a notebook that version 0.2.0 handed out, and a student filled in."""
    cells = with_sources(WORKED[2], change)["cells"]
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        output = {"output_type": "display_data", "data": {"text/plain": shown}, "metadata": {}}
        cell["outputs"] = [output] if 'check("burnt-loaves"' in cell["source"] else []
    return answers_of(
        grade_of(runner, read_key(WORKED[2].with_name("quiz.key.json")), cells, "s100")
    )


def test_a_released_handout_is_marked_by_the_same_rule(runner):
    whole = released(runner, str)
    assert seen(whole) == []
    assert "burnt-loaves.c" in right(whole)
    blank = released(runner, lambda text: text.replace('_e = "yes"', "_e = ..."))
    assert (seen(blank), blank["burnt-loaves.e"].outcome) == ([], "unanswered")
    unknown = released(runner, lambda text: text.replace('_e = "yes"', "_e = A"))
    assert seen(unknown) == ["burnt-loaves.e"]
    assert 'It bakes "more".' in unknown["burnt-loaves.f"].prose
    assert "burnt-loaves.c" in right(unknown)
    broken = released(runner, lambda text: text.replace('_e = "yes"', "_e = 3.5%"))
    assert seen(broken) == [f"burnt-loaves.{label}" for label in "abcde"]
    assert broken["burnt-loaves.f"].outcome == "pending"


@pytest.mark.parametrize(("saved", "doubted"), [(1, ["burnt-loaves.a"]), (2, [])])
def test_what_a_released_check_said_is_read_as_its_value(runner, saved, doubted):
    said = "Ready to hand in: burnt-loaves, for the id s100. It is marked later.\nRead as: "
    task = read_key(WORKED[2].with_name("quiz.key.json")).tasks[0]
    value = saved * task.problem("s100", 0).answers["a"].expected
    shown = f"{said}(a) {value:.6g}; (b) 0.517647; (d) {{'old': 0.268195, 'new': 0.1}}; (e) A"
    answers = released(runner, lambda text: text.replace("p = 0·1275", "0.9"), shown)
    assert [name for name in seen(answers) if name.endswith("a")] == doubted


def test_a_blank_practice_notebook_troubles_nobody(runner):
    cells = json.loads((REPOSITORY / "exercises/04-vampire-problem.ipynb").read_bytes())["cells"]
    assert seen(answers_of(grade_of(runner, CHAPTER, cells))) == []


def test_a_released_practice_notebook_leaves_nobody_to_look_at_its_blanks(runner):
    notebook = json.loads((FIXTURES / "released-practice.ipynb").read_bytes())
    assignment = chapter_assignment("01-total-probability")
    first = assignment.tasks[0].problem("", 0)
    cell = next(c for c in notebook["cells"] if c["id"] == f"answer-{first.question.id}")
    cell["source"] = (
        f'{first.question.starter}\n\ncheck("{first.question.id}", {first.question.variable})'
    )
    answers = answers_of(grade_of(runner, assignment, notebook["cells"]))
    assert (seen(answers), answers[first.question.id].outcome) == ([], "unanswered")
    cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "✓ Correct. So."}}]
    assert seen(answers_of(grade_of(runner, assignment, notebook["cells"]))) == [first.question.id]


def test_a_large_photograph_is_shrunk_and_stays_upright():
    photograph, exif = Image.frombytes("L", (2400, 600), os.urandom(2400 * 600)), Image.Exif()
    exif[0x0112] = 6  # The camera was on its side.
    photograph.save(file := io.BytesIO(), "JPEG", exif=exif)
    attached = {"p.jpg": {"image/jpeg": base64.b64encode(file.getvalue()).decode()}}
    notebook = notebook_of([markdown_cell("a", "Mine") | {"attachments": attached}])
    ((_, text),) = with_small_pictures(read_notebook(json.dumps(notebook).encode())).texts
    assert text.startswith("Mine\n\n![A picture](data:image/jpeg;base64,")
    assert Image.open(io.BytesIO(base64.b64decode(text.split(",")[1][:-1]))).size == (450, 1800)
