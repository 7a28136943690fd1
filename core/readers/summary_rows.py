"""Totals, averages and hidden rows, which would otherwise count as observations."""

import math
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from core.readers import words
from core.readers.description import Description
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
            if len(found) == 1 or (len(found) and "total" in column.cell(found[0]).lower()):
                suspects.update((found + table.first_row).tolist())
    # The labels of summaries stand in the first column, in place of numbers, dates or codes.
    first = table.columns[0]
    upper = first.sample[: max(2, len(first.sample) // 2)]
    for usual, times in Counter(map(words.pattern, upper)).most_common(1):
        for number in reversed(footer if times >= max(2, 0.8 * len(upper)) else []):
            cell = first.cell(number - table.first_row)
            if words.pattern(cell) == usual or (
                usual.isalpha() and words.is_value(cell, table.wanted)
            ):
                break
            suspects.add(number)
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
    others = f" and {counted(len(rows) - 1, 'more', 'more')}" * (len(rows) > 1)
    choices = {"leave-out": "A summary: leave it out", "keep": "Data: keep it"}
    question = Question(f"Row {rows[0]} ({cells}){others} {why}. Is it data?", "row", choices)
    question.rows = rows
    question.answers = {c: {f"row {row}": c for row in rows} for c in choices}
    table.doubts.append(question)


def judge_suspects(table: Description, rows: list[int], numbers: dict[Column, Floats]) -> None:
    """One stays out unasked if it has no value, is called Total, or sums up the rows above."""

    def is_settled(number: int) -> bool:
        row, column = table.grid.row(number), table.roles["value"][0]
        if words.is_missing("".join(row[column.number - 1 : column.number])):
            return True
        label = "".join(row[table.columns[0].number - 1 :][:1])
        return words.name(label) == "total" or (
            bool(label)
            and any(
                _is_statistic("".join(row[c.number - 1 : c.number]), of[: number - table.first_row])
                for c, of in numbers.items()
            )
        )

    if open_rows := [n for i, n in enumerate(rows) if i >= 50 or not is_settled(n)]:
        _doubt(table, open_rows, "is not like the rows above")


def doubt_unmarked_totals(table: Description, column: Column, values: Floats) -> None:
    """A last row that is the sum or the mean of those above, where chance would hardly do that."""
    first, last = table.columns[0], last_rows(table, 3)
    dated = words.pattern(first.cell(0)) not in ("", "9", "a", "word")
    if table.grid.place != "Row" or (first is not column and (first.counts_up or dated)):
        return  # a row with a number or a date like the others' is no summary
    for number in last:
        index = number - table.first_row
        above, value = values[:index], values[index]
        if np.isnan(above).any():
            above = above[~np.isnan(above)]
        if table.said_of(number) or np.isnan(value) or len(above) < 2:
            continue
        total, largest = above.sum(), max(above.max(), -above.min())
        digit, usual = (
            _last_digit(max((bare(c, ".") or bare(c, ",") or "" for c in cells), key=_places))
            for cells in ([column.cell(index)], column.sample[: min(len(above), 20)])
        )
        rare = max(digit, usual) * (4 if len(above) > 2 else 10)
        is_sum = math.isclose(value, total) and abs(value) - largest > max(largest / 2, rare)
        off = abs(value - total / len(above))
        finer = digit < usual and digit * 0.5001 - off > 0 and np.ptp(above) > 20 * digit
        exact = (
            number == last[-1]
            and len(above) > 3
            and off < 1e-9 * largest
            and np.ptp(above) > 20 * max(digit, usual)
        )
        if is_sum or finer or exact:
            _doubt(table, [number], f"is the {'sum' if is_sum else 'mean'} of the rows above")
            return


def _places(number: str) -> int:
    return len(number.partition(".")[2])
