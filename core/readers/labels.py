"""Columns of labels: which marks a success, and which group is the control."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from core.readers import words
from core.readers.description import Description
from core.readers.outcomes import DataError, Question, listing, quote
from core.readers.results import Wanted
from core.readers.table import Column

_MOST_SPELLINGS = 1000
_CONTROL = {"control", "ctrl", "ctl", "baseline", "original", "old", "placebo", "current"}
_TREATMENT = {"treatment", "treated", "treat", "test", "variant", "variation", "experiment", "new"}
_NEGATIONS = {"no", "non", "not", "without"}


def names_an_arm(cell: str) -> bool:
    parts = words.name(cell).split()
    return bool(set(parts) & (_CONTROL | _TREATMENT)) or parts in (["a"], ["b"])


def _meanings(column: Column, wanted: Wanted) -> Mapping[str, int]:
    """Of the vocabulary that the two commonest labels belong to, if there is one."""
    usual = {label for label, _ in column.labels.most_common(2)}
    # T is tails among H, and true among F. Among 1 and 0 it is neither.
    truths = {k: v for k, v in words.TRUTHS.items() if k != "t" or usual & {"f", "true", "false"}}
    return next((known for known in (wanted.sides, truths) if usual <= known.keys()), {})


def is_known_pair(column: Column, wanted: Wanted) -> bool:
    return column.share(_meanings(column, wanted).__contains__) >= 0.6


def _two_labels(
    column: Column, same: Mapping[str, int], third: str
) -> tuple[list[str], NDArray[np.float64]]:
    """The labels as first written; and for each of the `distinct` cells, which it is, or NaN."""
    distinct, codes = column.distinct
    cells = [cell.strip(words.PADDING) for cell in distinct[:_MOST_SPELLINGS].to_pylist()]
    keys = [same.get(label, label) for label in map(words.label, cells)]
    # The two commonest are the real ones, so that a slip in the first row takes the blame.
    usual = list(dict.fromkeys(same.get(label, label) for label, _ in column.labels.most_common()))
    usual = [*dict.fromkeys(usual + [key for key in keys if key not in words.MISSING])][:2]
    pair = sorted(
        (k for k in usual if k in keys and (k in same.values() or not same)), key=keys.index
    )
    names = [cells[keys.index(key)] for key in pair]
    known = [key in pair or key in words.MISSING for key in keys]
    if not all(known) or len(distinct) > len(keys):
        wrong = ~np.isin(codes, np.flatnonzero(known))
        column.refuse(wrong, f"is {third}, beside {' and '.join(map(quote, names))}")
    return names, np.array([pair.index(key) if key in pair else np.nan for key in keys])


def _settle(table: Description, name: str, message: str, names: Sequence[str], usual: str) -> str:
    """`usual` is what the labels themselves say, if anything."""
    choices = {label: label for label in names}
    chosen = (
        usual if usual and not table.answers.get(name) else table.decide(name, message, choices)
    )
    table.settled.append((Question(message, name, choices), chosen))
    return chosen


def read_outcomes(table: Description, column: Column) -> NDArray[np.float64]:
    """1, 0 or NaN for each of the column's `distinct` cells."""
    meanings = _meanings(column, table.wanted)
    names, which = _two_labels(column, meanings, "a third outcome")
    if meanings:  # both outcomes can be chosen, even if only one occurs
        occurs = [meanings[words.label(name)] for name in names]
        names += [next(k for k, v in meanings.items() if v == m) for m in (1, 0) if m not in occurs]
    elif len(names) < 2:
        names.append("anything else")
    # Under the heading `tails`, 1 is no head. Under `failed`, who knows what is wanted?
    negated = meanings is not table.wanted.sides and words.FAILURES.fullmatch(column.name)
    usual = next((n for n in names if meanings.get(words.label(n)) == (not negated)), "")
    usual *= not negated or "tail" in column.name
    message = f"Which outcome in {column.title} is a success: {' or '.join(map(quote, names))}?"
    success = names.index(_settle(table, "success", message, names, usual))
    return np.where(np.isnan(which), np.nan, which == success)


def read_groups(
    table: Description, column: Column | None
) -> tuple[list[str], NDArray[np.float64], int]:
    """The arms' names; which of them each `distinct` cell of their column is; and the control."""
    if column:
        names, which = _two_labels(column, {}, "a third arm")
    else:
        names, which = [c.heading or c.title for c in table.roles["value"]], np.zeros(0)
    if len(names) != 2:
        found = (
            f"are the arms {listing(names)}" if names[1:] else f"is only the arm {listing(names)}"
        )
        raise DataError(f"There {found}. An A/B test has two.")
    first, second = (set(words.name(name).split()) for name in names)
    own, usual = [first - second, second - first], ""
    for name, this, other in zip(names, own, reversed(own), strict=True):
        against = other & _TREATMENT and not this & _TREATMENT and not other & _CONTROL
        if (this & _CONTROL and not other & _CONTROL) or against or (this, other) == ({"a"}, {"b"}):
            usual = name * (not (this | other) & _NEGATIONS)
    message = f"Which arm is the control: {quote(names[0])} or {quote(names[1])}?"
    return names, which, names.index(_settle(table, "control", message, names, usual))
