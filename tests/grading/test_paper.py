"""Paper versions, and the plan that the docs give for a unit."""

import re
import shlex
import stat
from pathlib import Path

import pytest

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.grading.setting.picks import picked
from bayeslib.practice.answers.compare import passes
from tests.grading.commands import PRIVATE, bayeslib, page_text

PLAN = Path(__file__).parents[2] / "docs/planning.md"
KINDS = "vampire-positive high-street mend-precision leaking-jars two-detectors flipper-test"


def test_each_version_has_its_own_numbers_and_the_sheet_has_their_answers(tmp_path):
    said = bayeslib("assign", "quiz", *KINDS.split(), "--paper", 3, cwd=tmp_path)
    assert "quiz-1.html to quiz-3.html" in said
    papers = [page_text(tmp_path / f"paper/quiz-{number}.html") for number in (1, 2, 3)]
    sheet = page_text(path := tmp_path / "keys/quiz.answers.html")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    def row(name):
        cells = re.search(f">{name}</th>(.*?)</tr>", sheet, re.S)[1]
        return list(map(float, re.findall(r">([\d.]+)<", cells)))

    tasks = read_key(tmp_path / "keys/quiz.key.json").tasks
    vampire, _, code, _, prose, _ = (task.problem("s1", 0) for task in tasks)
    assert len(set(row("Answer"))) == 3
    for paper, answer, slip in zip(papers, row("Answer"), row("stopped at the joint"), strict=True):
        story = re.search("<p>In one town.*?</p>", paper, re.S)[0]
        rate, caught, flagged = (float(n) / 100 for n in re.findall(r"([\d.]+)%", story))
        assert passes(answer, rate * caught / (rate * caught + (1 - rate) * flagged), vampire)
        assert passes(slip, rate * caught, vampire)
        assert code.question.starter in paper
        assert "import penguins" not in paper
    for secret in (code.solution, prose.expected, *prose.rubric, vampire.slips[0].name):
        assert [secret in each for each in (sheet, *papers)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("pick", "cause"),
    [("gentoo-sex", "add the pick gentoo-sex=0"), ("mend-precision", "could not all differ")],
)
def test_what_cannot_be_printed_is_refused_before_anything_is_written(tmp_path, pick, cause):
    with pytest.raises(ValueError, match=cause):
        write_assignment("quiz", [pick], None, tmp_path, paper=2)
    assert list(tmp_path.iterdir()) == []


def test_assign_says_which_solutions_are_public(tmp_path):
    said = str(write_assignment("hw", ["high-street", "clinic-flagged"], PRIVATE, tmp_path))
    assert re.search(r"high-street +1 +public.*\nclinic-flagged +1 +private", said)
    assert "worked solution to 1 of these 2" in said


@pytest.mark.parametrize("section", PLAN.read_text("utf-8").split("\n## ")[1:], ids=lambda s: s[:6])
def test_the_plans_picks_add_up_and_come_from_its_reading(section):
    command = shlex.split(re.search("bayeslib assign (.*)", section)[1].partition("--")[0])
    picks = picked(command[1:], {})
    total = sum(points or exercise.problem().points for exercise, points in picks.items())
    assert f"worth {total:g} points" in section
    if read := re.findall(r"\(\.\./(chapters/(.*?)\.md)\)", section):
        offered = picked([name for _, name in read], {})
        assert picks.keys() <= offered.keys()
        text = "".join((PLAN.parents[1] / path).read_text("utf-8") for path, _ in read)
        explorers = re.findall(r"\| `(.*?)` \|", section)
        assert [f'explore("{name}")' in text for name in explorers] == [True] * max(
            len(explorers), 2
        )
