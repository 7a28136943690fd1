"""Totals, averages and hidden rows, which would otherwise count as observations."""

import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from core.readers import words
from core.readers.description import Description
from core.readers.labels import is_known_pair
from core.readers.notation import NUMBER, bare
from core.readers.numbers import Floats
from core.readers.outcomes import Question, counted, quote
from core.readers.table import Column, mentions

_FOOTER_ROWS = 12
# These give a summary away even in the midst of a table.
_WORDS = "total|sum|mean|average|avg|median|overall|all|sd|std|stdev|standard deviation|variance"
_SUMMARY = rf"(?i)^\W*((grand|sub)[ -]?)?({_WORDS})s?\W*$"
_SUMMARY_LABEL = rf"{_SUMMARY}|^\W*(total|sum|mean|average)\b|\btotal\W*$"


def last_rows(table: Description, count: int) -> list[int]:
    """The numbers of the last rows of data that are not empty."""
    grid = table.grid
    numbers = range(grid.height, max(table.first_row - 1, grid.height - 1000), -1)
    found = (number for number in numbers if grid.row(number))
    return [number for number, _ in zip(found, range(count), strict=False)][::-1]


def leave_out_as_told(table: Description) -> None:
    told = [int(name[4:]) for name in table.answers if name[:4] == "row " and name[4:].isdecimal()]
    rows = [row for row in told if table.said_of(row) == "leave-out" and row <= table.grid.height]
    hidden = [n for n in table.grid.hidden if n >= table.first_row and not table.said_of(n)]
    if hidden := sorted(n for n in hidden if n <= table.grid.height and table.grid.row(n)):
        message = f"The sheet hides {counted(len(hidden), 'row')}, from row {hidden[0]} on."
        choices = {"leave-out": "Leave them out", "keep": "Keep them as data"}
        rows += hidden * (table.decide("hidden", message, choices, hidden[0]) == "leave-out")
    table.leave_out(rows)


def _odd_labels(table: Description) -> Callable[[int], bool]:
    """Tells whether a row's first cell is unlike the numbers, dates or codes of the others."""
    first = table.columns[0]
    upper = first.sample[: max(2, len(first.sample) // 2)]
    [(usual, times)] = Counter(map(words.pattern, upper)).most_common(1) or [("", 0)]
    if times < max(2, 0.7 * len(upper)) or is_known_pair(first, table.wanted):
        return lambda _: False
    alike = {usual, "a"} if usual == "word" else {usual}
    return lambda number: words.pattern(first.cell(number - table.first_row)) not in alike


def set_suspects_aside(table: Description) -> list[int]:
    """Rows that are called a total, and last rows that break the pattern of the cells above."""
    if len(table.columns) < 2:
        return []
    suspects: set[int] = set()
    footer = [n for n in last_rows(table, _FOOTER_ROWS) if n not in table.left_out]
    for column in table.columns:
        few = table.wanted.scale == "binary" and len(column.labels) <= 2  # then that is quicker
        if mentions(column.distinct[0] if few else column.cells, f"(?i){_WORDS}"):
            worded = _SUMMARY_LABEL if column is table.columns[0] else _SUMMARY
            found = np.flatnonzero(pc.match_substring_regex(column.cells, worded).to_numpy())
            # A word such as "average" that recurs is one of the column's categories.
            labels = Counter(column.cell(index).lower() for index in found[:1000])
            once = [
                i
                for i in found[:1000]
                if labels[cell := column.cell(i).lower()] == 1 or "total" in cell
            ]
            suspects.update(int(index) + table.first_row for index in once)
    is_odd = _odd_labels(table)
    suspects.update(takewhile(is_odd, reversed(footer)))
    rows = sorted(number for number in suspects if not table.said_of(number))
    table.leave_out(rows)
    return rows


def _is_statistic(cell: str, above: Floats) -> bool:
    """Whether the cell, to its own digits, is the sum, mean or the like of the values above."""
    if len(above := above[~np.isnan(above)]) < 2:
        return False
    spreads = above.std(ddof=1), above.std(), above.var(ddof=1)
    known = above.sum(), above.mean(), np.median(above), above.min(), above.max(), len(above)
    return any(
        abs(float(number) - statistic) <= 0.5001 * _last_digit(number)
        for mark in NUMBER
        if (number := bare(cell.removesuffix(words.unit_of(cell)).strip(), mark))
        for statistic in (*known, *spreads)
    )


def _last_digit(number: str) -> float:
    return 10.0 ** -min(len(number.partition(".")[2]), 12)


def _doubt(table: Description, rows: list[int], why: str) -> None:
    rows, cells = rows[:50], quote(", ".join(filter(None, table.grid.row(rows[0]))))
    others = f", as may {counted(len(rows) - 1, 'other')}" * (len(rows) > 1)
    choices = {"leave-out": "A summary: leave it out", "keep": "Data: keep it"}
    question = Question(
        f"Row {rows[0]} ({cells}) may be {why}{others}. Is it data?", "row", choices
    )
    question.rows = rows
    question.answers = {c: {f"row {row}": c for row in rows} for c in choices}
    table.doubts.append(question)


def judge_suspects(table: Description, rows: list[int], numbers: dict[Column, Floats]) -> None:
    """One stays out unasked if it has no value, is called Total, or sums up the rows above."""

    def is_settled(number: int) -> bool:
        row = table.grid.row(number)
        if all(
            words.is_missing("".join(row[c.number - 1 : c.number])) for c in table.roles["value"]
        ):
            return True
        label = "".join(row[table.columns[0].number - 1 :][:1])
        return words.name(label) == "total" or (
            (words.pattern(label) == "word" or re.search(_SUMMARY, label) is not None)
            and any(
                _is_statistic("".join(row[c.number - 1 : c.number]), of[: number - table.first_row])
                for c, of in numbers.items()
            )
        )

    if open_rows := [n for i, n in enumerate(rows) if i >= 50 or not is_settled(n)]:
        _doubt(table, open_rows, "a summary")


def _is_sum(value: float, parts: Floats, digit: float) -> bool:
    """And so far beyond each part that chance would hardly do it."""
    if len(parts) < 2 or not math.isclose(value, parts.sum()):
        return False
    largest = max(parts.max(), -parts.min())
    return bool(abs(value) - largest > max(largest / 2, digit * (4 if len(parts) > 2 else 10)))


def doubt_unmarked_totals(table: Description, column: Column, values: Floats) -> None:
    """Rows whose values give them away: a sum or a mean at the end, a first total, subtotals."""
    first = table.columns[0]
    labelled, dated = (
        first is not column,
        words.pattern(first.cell(0)) not in ("", "9", "a", "word"),
    )
    if table.grid.place != "Row" or (labelled and (first.counts_up or dated) and table.grid.tail):
        return None
    usual = min(
        map(_last_digit_of, column.sample[: max(min(len(column.sample) - 2, 20), 1)]), default=1
    )

    def present(part: Floats) -> Floats:
        return part[~np.isnan(part)] if np.isnan(part).any() else part

    def index_of(number: int) -> int:
        return number - table.first_row

    def is_open(number: int) -> bool:
        return not table.said_of(number) and not np.isnan(values[index_of(number)])

    if labelled and not table.grid.tail:
        rows, is_odd, start = range(table.first_row, table.grid.height + 1), _odd_labels(table), 0
        totals = [
            n for n in rows[:1] if is_open(n) and _is_sum(values[0], present(values[1:]), usual)
        ]
        for number in filter(is_odd, filter(table.grid.row, rows[1:])):
            block, start = present(values[start : index_of(number)]), index_of(number) + 1
            totals += [number] * (is_open(number) and _is_sum(values[start - 1], block, 0))
        if totals:
            return _doubt(table, totals, "the sum of others")
    if labelled and (first.counts_up or dated):
        return None  # a row with a number or a date like the others' is no summary
    footer = list(filter(is_open, last_rows(table, 4)))
    for place, number in enumerate(footer):
        above, value = present(values[: index_of(number)]), values[index_of(number)]
        if len(above) < 2:
            continue
        digit = _last_digit_of(column.cell(index_of(number)))
        if _is_sum(value, above, max(digit, usual)):
            return _doubt(table, [number], "the sum of the rows above")
        off = abs(value - above.mean())
        if off > 0.5001 * digit or len(above) < 3:
            continue
        # The mean is no accident if it has more digits, or if the sd or the like follows it.
        rest = [column.cell(index_of(later)) for later in footer[place + 1 :]]
        apart = any(
            not above.min() <= values[index_of(n)] <= above.max() for n in footer[place + 1 :]
        )
        steps = np.ptp(above) / digit
        exact = (
            off < 1e-9 * digit
            and not rest
            and steps > (8 if labelled else 20)
            and len(above) > 3 - labelled
        )
        if (
            (digit < usual and steps > 20)
            or exact
            or (apart and steps > 8 and all(_is_statistic(c, above) for c in rest))
        ):
            return _doubt(table, footer[place:], "the mean of the rows above")
    return None


def _last_digit_of(cell: str) -> float:
    return min(_last_digit(bare(cell.strip(), mark) or "") for mark in NUMBER)
