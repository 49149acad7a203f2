"""The bank passes the validation that `preview` and `assign` apply, with no advice to spare."""

from bayeslib.practice.authoring.validation import findings
from bayeslib.practice.bank import bank, chapter
from tests.bank.picking import each_chapter


@each_chapter
def test_a_chapter_needs_no_mending(name):
    assert list(map(str, findings(chapter(name), beside=bank()))) == []
