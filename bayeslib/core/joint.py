"""A joint distribution over named variables, with marginalising and conditioning."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from typing import Any, overload

import numpy as np

from bayeslib.core import display
from bayeslib.core.aliases import Array, Cell, Label, Number, Seed
from bayeslib.core.distribution import Distribution, Likelihoods, draw
from bayeslib.core.errors import LabelError, ProbabilityError, impossible_event
from bayeslib.core.inputs import checks, evidence, frames, tables
from bayeslib.core.inputs.events import Event, is_one_label, passes, select
from bayeslib.core.inputs.functions import Function, by_name, evaluate
from bayeslib.core.inputs.labels import Labels, are_numbers, as_array
from bayeslib.core.numerics import grids, zeros
from bayeslib.core.numerics.weights import Weights

Axes = dict[str, Labels]  # each variable's labels, in the order of the table's axes


class Joint(Mapping[Cell, Number]):
    """An immutable mapping from tuples of labels to probabilities. Cells left out are 0.

    >>> day = Joint(
    ...     {("rain", "late"): 0.12, ("rain", "on time"): 0.18,
    ...      ("dry", "late"): 0.08, ("dry", "on time"): 0.62},
    ...     names=("weather", "bus"),
    ... )
    >>> day
    P(weather, bus), with bus across the top
    weather  late  on time  total
    rain     0.12  0.18     0.3
    dry      0.08  0.62     0.7
    total    0.2   0.8      1
    >>> day.marginal("bus")
    Distribution({'late': 0.2, 'on time': 0.8})
    >>> day.given(weather="rain")
    Distribution({'late': 0.4, 'on time': 0.6})
    """

    _axes: Axes
    _parts: Mapping[str, Distribution] = {}  # if it is a product, the independent variables

    def __init__(self, probabilities: Mapping[Cell, Any], names: Sequence[str]) -> None:
        names = tables.as_names(names)
        whole = Distribution(tables.cells_of(probabilities, names))
        for cell in whole:
            if not isinstance(cell, tuple) or len(cell) != len(names):
                raise LabelError(f"The key {cell!r} must be a tuple: a label for each of {names}.")
        columns = dict(zip(names, zip(*whole, strict=True), strict=True))
        self._axes = {name: Labels(dict.fromkeys(column)) for name, column in columns.items()}
        checks.check_size(_shape(self._axes))
        places = tuple([*map(self._axes[name].position, columns[name])] for name in names)
        self._cells = _gathered(whole.probabilities, places, _shape(self._axes))

    @staticmethod
    def _of(axes: Axes, cells: Array) -> "Joint":
        """A Joint from parts that are already checked."""
        self = object.__new__(Joint)
        self._axes, self._cells = axes, cells
        return self

    @classmethod
    def from_counts(cls, counts: Mapping[Cell, Any], names: Sequence[str]) -> "Joint":
        """Each cell's share of the counts: a dict, a pandas crosstab, or a groupby's sizes.

        Whole numbers give exact Fractions. A crosstab's totals are left out.
        """
        cells = tables.cells_of(counts, tables.as_names(names))
        return Joint(Distribution.from_weights(cells), names)

    @classmethod
    def from_records(cls, records: Iterable[Mapping[str, Label]], names: Sequence[str]) -> "Joint":
        """Count the rows of a DataFrame, or some dicts, by the named fields.

        A missing or blank entry gets the label None. `given` can then leave those rows out.

        >>> import csv
        >>> lines = ["ill,ward", "yes,A", "no,A", "no,B", ",B"]  # or an open file
        >>> patients = Joint.from_records(csv.DictReader(lines), ["ill", "ward"])
        >>> patients.marginal("ill")
        Distribution({'yes': 1/4, 'no': 1/2, None: 1/4})
        >>> patients.given(ill={"yes", "no"}).marginal("ward")
        Distribution({'A': 2/3, 'B': 1/3})
        """
        return cls.from_counts(tables.counts_of(records, tables.as_names(names)), names)

    @classmethod
    def from_array(cls, array: Any, labels: Mapping[str, Iterable[Label]]) -> "Joint":
        """An array of probabilities, with a name and labels for each of its axes in turn."""
        labels = frames.as_mapping(labels, "labels")
        if frames.is_frame(array) or any(
            isinstance(each, set | frozenset) for each in labels.values()
        ):
            raise ProbabilityError(
                "This matches by position, so give a plain array and lists of labels, and no sets. "
                "For a DataFrame, use Joint.from_counts."
            )
        axes = {name: Labels(labels[name]) for name in tables.as_names(labels)}
        cells = checks.as_numbers(array, "array").copy()
        if cells.shape != (shape := _shape(axes)):
            raise ProbabilityError(
                f"The array has shape {cells.shape} but the labels call for {shape}. "
                "Give one list of labels per axis, in the order of the axes."
            )
        checks.check_range(cells, "probability", itertools.product(*axes.values()))
        checks.check_total(cells, "probabilities", "For raw counts, divide the array by its sum.")
        return cls._of(axes, cells * Fraction(1) if cells.dtype == object else cells)

    @classmethod
    def product(cls, /, **variables: Mapping[Label, Any]) -> "Joint":
        """Independent variables, each with its distribution: P(a, b) = P(a) × P(b).

        An A/B test, in which 30 of 1,000 people bought from page A and 46 of 1,000 from page B:

        >>> rate = Distribution.uniform(np.linspace(0, 0.1, 501))
        >>> buys = {"yes": lambda rate: rate, "no": lambda rate: 1 - rate}
        >>> old_rate = rate.observe({"yes": 30, "no": 970}, buys)
        >>> new_rate = rate.observe({"yes": 46, "no": 954}, buys)
        >>> both = Joint.product(a=old_rate, b=new_rate)
        >>> round(both.probability(lambda a, b: b > a), 3)
        0.968
        >>> both.derive(lambda a, b: b - a).interval(0.9)
        (0.0018, 0.0302)

        On a grid the two rates can tie, and ``b > a`` leaves ties out. If ``b >= a`` gives a
        noticeably higher answer, use a finer grid. A product too large for a table of its cells
        can still be sampled. One variable is enough, as the root of a network for `extend`.
        """
        self = object.__new__(Joint)
        self._parts = {
            name: Distribution(variables[name]) for name in tables.as_names([*variables])
        }
        self._axes = {name: part._labels for name, part in self._parts.items()}
        return self

    @cached_property
    def _cells(self) -> Array:
        """A product's table, made only if a question needs it. Any other Joint is given its own."""
        checks.check_size(_shape(self._axes))
        return reduce(np.multiply.outer, _alike(*(part._shares for part in self._parts.values())))

    @classmethod
    def from_conditionals(
        cls,
        prior: Mapping[Label, Any],
        conditionals: Mapping[Label, Mapping[Label, Any]],
        names: Sequence[str],
    ) -> "Joint":
        """The product rule: P(a, b) = P(a) × P(b | a). A Joint as `prior` gains one variable.

        In a DataFrame of conditionals, each row is a distribution, unless only its columns can be.

        >>> fair, bent = {"H": 0.5, "T": 0.5}, {"H": 0.9, "T": 0.1}
        >>> toss = Joint.from_conditionals(
        ...     {"fair": 0.5, "bent": 0.5}, {"fair": fair, "bent": bent}, names=("coin", "side")
        ... )
        >>> toss["bent", "H"]
        0.45
        """
        *parents, name = tables.as_names(names)
        first = prior if isinstance(prior, Joint) else Distribution(prior)
        labels = [*first._axes.values()] if isinstance(first, Joint) else [first._labels]
        if len(labels) != len(parents):
            raise LabelError(f"Give {len(labels) + 1} names: the prior's, then the new variable's.")
        joint = cls._of(dict(zip(parents, labels, strict=True)), first.probabilities)
        return joint.extend(name, conditionals, parents=parents)

    def extend(
        self, name: str, conditionals: Mapping[Label, Any], *, parents: str | Sequence[str]
    ) -> "Joint":
        """Add a variable that depends only on its parents, given its row for each case of theirs.

        A burglary or an earthquake may set off an alarm, and then John or Mary may call.
        The numbers are from Russell and Norvig's *Artificial Intelligence: A Modern Approach*.

        >>> def chance(p): return {1: p, 0: 1 - p}
        >>> alarm = {(1, 1): 0.95, (1, 0): 0.94, (0, 1): 0.29, (0, 0): 0.001}
        >>> net = Joint.product(B=chance(0.001), E=chance(0.002))
        >>> net = net.extend("A", {c: chance(p) for c, p in alarm.items()}, parents=["B", "E"])
        >>> net = net.extend("J", {1: chance(0.9), 0: chance(0.05)}, parents="A")
        >>> net = net.extend("M", {1: chance(0.7), 0: chance(0.01)}, parents="A")
        >>> net.given(J=1, M=1).marginal("B")
        Distribution({1: 0.2842, 0: 0.7158})
        """
        parents = [parents] if isinstance(parents, str) else list(parents)
        self._check_names(parents)
        tables.as_names([*self._axes, name])
        outcomes, rows = tables.conditionals_of(conditionals, {p: self._axes[p] for p in parents})
        axes = self._axes | {name: outcomes}
        checks.check_size(_shape(axes))
        cells, chances = _alike(self._cells[..., None], _spread(rows, [*parents, name], axes))
        return self._of(axes, cells * chances)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the variables."""
        return tuple(self._axes)

    @property
    def labels(self) -> dict[str, tuple[Label, ...]]:
        """Each variable's labels, by name."""
        return {name: axis.items for name, axis in self._axes.items()}

    @property
    def probabilities(self) -> Array:
        """The cells as a read-only array, with one axis per variable."""
        return checks.read_only(self._cells)

    def __getitem__(self, cell: Cell) -> Number:
        if not isinstance(cell, tuple) or len(cell) != len(self._axes):
            raise LabelError(f"Give one label for each of {self.names}, or use .probability().")
        probability: Number = self._cells.item(*map(Labels.position, self._axes.values(), cell))
        return probability

    def __iter__(self) -> Iterator[Cell]:
        checks.check_size(_shape(self._axes))
        return itertools.product(*self._axes.values())

    def __len__(self) -> int:
        return math.prod(_shape(self._axes))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Joint) and self.names != other.names:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def _check_names(self, names: Collection[str]) -> None:
        if not all(isinstance(x, str) for x in names) or not 0 < len(set(names)) == len(names):
            raise LabelError(f"Name the variables, each once and in no list, from {self.names}.")
        for unknown in set(names) - set(self._axes):
            Labels(self._axes).position(unknown, "variable")  # raises, with a suggestion

    @overload
    def marginal(self, name: str, /) -> Distribution: ...
    @overload
    def marginal(self, name: str, second: str, /, *more: str) -> "Joint": ...
    def marginal(self, *names: str) -> Any:
        """Sum out every variable but these: a Distribution for one name, a Joint for more."""
        self._check_names(names)
        if names == self.names:
            kept = self
        elif self._parts:  # independent variables tell nothing of each other
            kept = self.product(**{name: self._parts[name] for name in names})
        else:
            cells, left = self._cells, list(self._axes)
            for other in self._axes:
                if other not in names:
                    cells = cells.sum(axis=left.index(other))
                    left.remove(other)
            cells = cells.transpose([left.index(name) for name in names])
            kept = self._of({name: self._axes[name] for name in names}, cells)
        margin = kept if len(names) > 1 else _LastVariable(kept)
        margin._grid_faults = self._grid_faults
        return margin

    @cached_property
    def _grid_faults(self) -> list[str]:
        """Those of every variable, since a grid that cuts one off bends the others too."""
        faults = {name: part._grid_faults for name, part in self._parts.items()}
        for place, (name, axis) in enumerate(self._axes.items()):
            if name not in faults and grids.may_be_grid(axis.array):
                cells = np.moveaxis(self._cells.astype(float, copy=False), place, -1)
                *best, _ = np.unravel_index(cells.argmax(), cells.shape)
                shares = cells.sum(axis=tuple(range(len(best))))
                faults[name] = grids.faults(axis.array, shares, cells[tuple(best)])
        return [f"For {name}: {fault}" for name in faults for fault in faults[name]]

    def given(self, test: Function | None = None, /, **events: Event) -> Any:
        """Condition on events, written as for `probability`.

        A variable given as one label drops out, and if only one is left it is a Distribution.
        """
        cells = self._cells
        if events:
            self._check_names(events)
        known = {name: x for name, x in events.items() if is_one_label(self._axes[name], x)}
        if test is not None or len(known) < len(events):
            cells = cells * self._inside(test, events)
        left = {name: axis for name, axis in self._axes.items() if name not in known}
        if not left:
            raise ProbabilityError("No variable is left to ask about. Use .probability() instead.")
        places = {name: self._axes[name].position(label, name) for name, label in known.items()}
        cells = cells[tuple(places.get(name, slice(None)) for name in self._axes)]
        if (total := cells.sum()) == 0:
            raise impossible_event(events or "the test")
        rest = self._of(left, cells / total)
        return rest if len(left) > 1 else _LastVariable(rest)

    def observe(
        self,
        data: Iterable[Any],
        likelihoods: Likelihoods | None = None,
        *,
        density: Likelihoods | None = None,
    ) -> "Joint":
        """The posterior over several unknowns at once, written as for `Distribution.observe`.

        Each likelihood is a function whose parameters name variables. If one function serves every
        outcome, the outcome comes first. Here both the mean and the spread are unknown:

        >>> from bayeslib import normal_density
        >>> prior = Joint.product(
        ...     mean=Distribution.uniform(np.linspace(0, 10, 201)),
        ...     std=Distribution.uniform(np.linspace(0.05, 3, 60)),
        ... )
        >>> readings = [4.9, 5.6, 5.2, 4.7, 5.4, 4.8]
        >>> after = prior.observe(readings, density=normal_density)  # a function of x, mean and std
        >>> after.marginal("mean").interval(0.9)
        (4.75, 5.45)

        An outcome may be a row, such as a pair or a dict. For a line through (x, y) pairs, give
        ``density=lambda row, a, b, s: normal_density(row[1], a + b * row[0], s)``.
        """
        given, what = evidence.either(likelihoods, density)
        if callable(given):
            given = self._of_every_variable(given, None)
        else:
            outcomes = frames.as_mapping(given, "likelihoods").items()
            given = {outcome: self._of_every_variable(each) for outcome, each in outcomes}
        prior, axes = self._weights, [*self._axes.values()]
        joint = zeros.product(prior, evidence.blocks(data, given, what, axes, exact=prior.is_exact))
        posterior = self._of(self._axes, zeros.possible(joint).shares().reshape(_shape(self._axes)))
        posterior._weights = joint  # which keeps even what is too small for a float
        return posterior

    @cached_property
    def _weights(self) -> Weights:
        return Weights.of(self._cells.ravel())

    def _of_every_variable(self, function: Function, *outcome: None) -> Function:
        """The function, made to take the outcome if it has one, and then a label for each axis."""
        names, _ = by_name(partial(function, *outcome) if outcome else function, self.names)
        places = {name: len(outcome) + self.names.index(name) for name in names}
        return lambda *args: function(*args[: len(outcome)], **{n: args[places[n]] for n in names})

    def total_probability(
        self, likelihood: Function | None = None, *, density: Function | None = None
    ) -> Number:
        """P(evidence): the sum of cell × likelihood. The function's parameters name variables.

        >>> rate = {0.25: 0.5, 0.75: 0.5}
        >>> Joint.product(a=rate, b=rate).total_probability(lambda a, b: a * b)
        0.25
        """
        grids.warn(self._grid_faults)
        given, what = evidence.either(likelihood, density)
        names, function = by_name(given, self.names)
        prior = self.marginal(*names).probabilities.ravel()
        axes = [self._axes[name] for name in names]
        likelihoods = evidence.likelihoods_of(function, what, axes, exact=prior.dtype == object)
        total = Weights.of(prior).average(likelihoods)
        return total if density is not None else min(total, 1.0)

    def probability(self, test: Function | None = None, /, **events: Event) -> Number:
        """P(all of these). Each event is a label, a set or list of labels, a test of one or a mask.

        `test` is a function whose parameters name variables, such as ``lambda a, b: b > a``.
        """
        grids.warn(self._grid_faults)
        asked = {*events, *(by_name(test, self.names)[0] if test is not None else ())} or self.names
        self._check_names(asked)
        cells = self.marginal(*sorted(asked, key=self.names.index)).probabilities.ravel()
        inside, zero = self._inside(test, events).ravel(), 0 * cells.item(0)
        total: Number = cells.sum(where=inside, initial=zero, keepdims=True).item()
        return min(total, 1.0)

    def _inside(self, test: Function | None, events: dict[str, Event]) -> Array:
        """True for each cell in all the events."""
        masks = []
        for name, event in events.items():
            chosen = select(self._axes[name], event, partial(self._possible, name))
            masks.append(_spread(chosen, [name], self._axes))
        if test is not None:
            names, test = by_name(test, self.names)
            points = [self._axes[name].array for name in names]
            passed = passes(test, points, partial(self._possible, *names))
            masks.append(_spread(passed, names, self._axes))
        return reduce(np.logical_and, masks) if masks else np.array(True)

    def _possible(self, *names: str) -> Array:
        cells: Array = self.marginal(*names).probabilities
        return cells > 0

    def derive(self, function: Function) -> Distribution:
        """The distribution of a function whose parameters name variables.

        >>> die = Distribution.uniform(range(1, 7))
        >>> Joint.product(first=die, second=die).derive(lambda first, second: first + second)[7]
        Fraction(1, 6)
        """
        names, function = by_name(function, self.names)
        cells = self.marginal(*names).probabilities
        axes, shares = [self._axes[name].array for name in names], cells.ravel()
        results = evaluate(function, axes, "derived", lambda: cells > 0).ravel()
        results = results if results.dtype == float else as_array(results.tolist())
        if results.dtype.kind == "f":
            kept = np.isfinite(results)  # b / a gives NaN at 0, which must then be impossible
            for place in np.flatnonzero((shares > 0) & ~kept)[:1]:
                cell = map(np.ndarray.item, axes, np.unravel_index(place, cells.shape))
                case = dict(zip(names, cell, strict=True))
                raise ProbabilityError(
                    f"The function gives {results[place]} for {case}, which is possible. "
                    "Rule that case out with .given(), or leave it off the grid."
                )
            values, places = grids.merged(results[kept])
            labels, shares = Labels(values), shares[kept]
        else:
            found = dict.fromkeys(results.tolist())
            labels = Labels(sorted(found) if are_numbers(results) else found)
            places = np.array([*map(labels.position, results.tolist())])
        derived = Distribution._of(labels, Weights.of(_gathered(shares, places, len(labels))))
        derived._grid_faults = self._grid_faults  # its own results may pile up, as a loss of 0 does
        return derived

    def sample(self, n: int, seed: Seed = None) -> dict[str, Array]:
        """`n` cells drawn at random, as an array of labels for each variable.

        >>> rate = Distribution.uniform(np.linspace(0, 1, 1001))
        >>> draws = Joint.product(a=rate, b=rate, c=rate, d=rate).sample(10_000, seed=1)
        >>> round(float(np.mean(draws["a"] > draws["b"] + draws["c"])), 1)
        0.2
        """
        grids.warn(self._grid_faults)
        random = np.random.default_rng(seed)
        if self._parts:
            places = tuple(draw(part._floats, n, random) for part in self._parts.values())
        else:
            places = np.unravel_index(draw(self._cells.ravel(), n, random), self._cells.shape)
        return {name: self._axes[name].array[places[i]] for i, name in enumerate(self.names)}

    def independent(self, first: str, second: str) -> bool:
        """Whether P(a, b) = P(a) × P(b) in every cell: exactly, or to within float rounding."""
        cells = self.marginal(first, second).probabilities
        expected = np.outer(cells.sum(axis=1), cells.sum(axis=0)) / cells.sum()
        slack = 0 if cells.dtype == object else 1e-9  # relative, so that rare cells count too
        return bool(np.all(abs(cells - expected) <= slack * expected))

    def _table(self) -> display.Table:
        if math.prod(_shape(self._axes)) > checks.MOST_CELLS:
            rows = [(name, f"{len(axis):,}") for name, axis in self._axes.items()]
            caption = "Independent variables, with too many cells to show. Use .sample()"
            return display.Table(["variable", "labels"], rows, caption=caption)
        if len(self._axes) == 1:
            return display.distribution_table([x for (x,) in self], self._weights)
        return display.joint_table(self.labels, self._cells)

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


class _LastVariable(Distribution):
    """What is left of a Joint. It knows its name, so a question need not count what remains."""

    def __init__(self, joint: Joint) -> None:
        [(self._name, self._labels)] = joint._axes.items()
        self._weights, self._shares = joint._weights, joint._cells

    def marginal(self, name: str, /) -> Distribution:
        """This distribution, since there is nothing to sum out."""
        if name != self._name:
            raise LabelError(f"Unknown variable {name!r}. Only {self._name!r} is left.")
        return self

    def probability(self, event: Event = ..., **named: Event) -> Number:
        """P(event), where the event may be given by name, as it is to a Joint."""
        for name in named:
            self.marginal(name)
        return super().probability(*([] if event is ... else [event]), *named.values())


def _shape(axes: Axes) -> tuple[int, ...]:
    return tuple(map(len, axes.values()))


def _gathered(shares: Array, places: Any, shape: int | tuple[int, ...]) -> Array:
    """The sum of the shares that go to each place."""
    sums = np.full(shape, 0 * shares[0])
    np.add.at(sums, places, shares)
    return sums


def _spread(table: Array, names: list[str], axes: Axes) -> Array:
    """A table over some variables, shaped to line up with a table over all of them."""
    in_order = table.transpose([names.index(name) for name in axes if name in names])
    return in_order.reshape([len(axis) if name in names else 1 for name, axis in axes.items()])


def _alike(*arrays: Array) -> list[Array]:
    """The arrays as floats, unless all are exact."""
    is_exact = all(array.dtype == object for array in arrays)
    return [array if is_exact else array.astype(float, copy=False) for array in arrays]
