"""Naive Bayes on the disputed Federalist papers, with a vocabulary that grows a word at a time."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.data import federalist

AUTHORS = ("Hamilton", "Madison")
DISPUTED = (*range(49, 59), 62, 63)


@dataclass(frozen=True)
class Sample:
    """Some writing: its length, and how often it uses each word."""

    length: int
    uses: Array

    def others(self) -> Array:
        """Its count of "any other word", for a vocabulary of the first 0, 1, 2, … words."""
        return self.length - _running(self.uses)


@dataclass(frozen=True)
class Corpus:
    """The words, each author's known writing, and each disputed paper."""

    words: list[str]
    known: list[Sample]
    disputed: dict[int, Sample]

    def evidence(self, paper: int) -> Array:
        """Log10 of the likelihood ratio for Madison, from the first 0, 1, 2, … words."""
        hamilton, madison = (_log_likelihoods(self.disputed[paper], own) for own in self.known)
        ratios: Array = madison - hamilton
        return ratios


@cache
def corpus() -> Corpus:
    """The table, read when first needed, with the words that best tell the two apart first."""
    rows = federalist()
    words = [name for name in rows[0] if name not in ("paper", "author", "words")]

    def sample(column: str, value: object) -> Sample:
        papers = [row for row in rows if row[column] == value]
        uses = [sum(paper[word] for paper in papers) for word in words]
        return Sample(sum(paper["words"] for paper in papers), np.array(uses))

    first, second = ((s.uses + 1) / s.length for s in (sample("author", a) for a in AUTHORS))
    # The evidence that a word can be expected to give, for whichever of them is writing.
    words = [words[i] for i in np.argsort((second - first) * np.log(first / second))]
    known = [sample("author", author) for author in AUTHORS]
    return Corpus(words, known, {paper: sample("paper", paper) for paper in DISPUTED})


def _log_likelihoods(paper: Sample, author: Sample) -> Array:
    """An outcome's probability is (its count + 1) / (the author's length + the outcomes)."""
    outcomes = 1 + np.arange(len(paper.uses) + 1)
    listed = _running(paper.uses * np.log10(author.uses + 1))
    others = paper.others() * np.log10(author.others() + 1)
    logs: Array = listed + others - paper.length * np.log10(author.length + outcomes)
    return logs


def _running(values: Array) -> Array:
    return np.concatenate(([0], values.cumsum()))
