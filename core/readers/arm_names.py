"""Which column names the arms of an A/B test, and which arm is the control."""

import re
from collections import Counter

import numpy as np

from . import labels, words
from .outcomes import Answers, DataError, ask, quote
from .table import Column, Table

_ARM_COLUMN = re.compile(
    r"((test|ab|experiment) )?(variant|variation|arm|group|condition|version|bucket|treatment"
    r"|treated)( name| group)?"
)
_CONTROL = {"control", "ctrl", "ctl", "baseline", "original", "old", "placebo", "current"}
_TREATMENT = {"treatment", "treated", "treat", "test", "variant", "variation", "experiment", "new"}
_MOST_SPELLINGS = 1000
_NEGATIONS = {"no", "non", "not", "without"}


def names_an_arm(cell: str) -> bool:
    parts = words.name(cell).split()
    return bool(set(parts) & (_CONTROL | _TREATMENT)) or parts in (["a"], ["b"])


def find_arm_column(table: Table, answers: Answers) -> Column:
    outcome = table.answered(answers, "column")
    columns = [column for column in table.columns if column is not outcome and column.sample]
    worded = [c for c in columns if c.share(lambda cell: words.is_value(cell, "ab")) < 0.75]
    candidates = (
        [c for c in columns if _ARM_COLUMN.fullmatch(c.name)]
        or [c for c in worded if c.share(names_an_arm) >= 0.5]
        or [c for c in worded if len(set(map(words.plain, c.sample))) <= 2]
        or worded
        or columns
    )
    return table.choose(answers, "arm", "the arm (control or treatment)", candidates)


def read_arms(column: Column) -> tuple[list[str], labels.Codes]:
    """The two arms' names, and for each row 0, 1 or MISSING."""
    distinct, codes = column.distinct
    names: dict[str, str] = {}
    found: list[str] = []
    for code, cell in enumerate(distinct[:_MOST_SPELLINGS].to_pylist()):
        found.append(label := " ".join(words.label(cell).split()))
        if re.search(words.SUMMARY, label):
            column.refuse(codes == code, "is a summary, not an arm. Delete the row")
        if label not in words.MISSING:
            names.setdefault(label, cell.strip(words.PADDING))
    if len(names) > 2 or len(distinct) > _MOST_SPELLINGS:
        # The two commonest are the arms, so that a slip in the first row takes the blame.
        sizes = Counter[str]()
        for label, size in zip(found, np.bincount(codes), strict=False):
            sizes[label] += int(size)
        arms = sorted(names, key=lambda label: -sizes[label])[:2]
        known = [code for code, label in enumerate(found) if label in arms or label not in names]
        beside = " and ".join(quote(names[label]) for label in arms)
        column.refuse(~np.isin(codes, known), f"is a third arm, beside {beside}. A test has two")
    if len(names) < 2:
        only = f"only the arm {quote(*names.values())}" if names else "no arm"
        raise DataError(f"There is {only} in {column.title}. An A/B test has two.")
    order = list(names)
    values = np.array([order.index(x) if x in names else labels.MISSING for x in found], np.int8)
    return list(names.values()), values[codes]


def find_control(names: list[str], answers: Answers) -> int:
    """The index of the control among two names."""
    first, second = (set(words.name(name).split()) for name in names)
    own = [first - second, second - first]
    if not answers.get("control") and not (own[0] | own[1]) & _NEGATIONS:
        for index in (0, 1):
            if own[index] & _CONTROL and not own[1 - index] & _CONTROL:
                return index
        for index in (0, 1):
            this, other = own[index], own[1 - index]
            if (this, other) == ({"a"}, {"b"}) or (other & _TREATMENT and not this & _TREATMENT):
                return index
    message = f"Which arm is the control: {quote(names[0])} or {quote(names[1])}?"
    return names.index(ask(answers, "control", message, {name: name for name in names}))
