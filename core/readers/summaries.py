"""Rows of totals and averages, which would otherwise count as one more observation."""

import math

import numpy as np

from . import words
from .numbers import Floats
from .outcomes import quote
from .table import Column, Table, first_match, mentions


def refuse_summary_rows(columns: list[Column], data: Column) -> None:
    for column in columns:
        if column is data or not mentions(column.cells, f"(?i){words.SUMMARY_WORDS}"):
            continue
        # Labels stand before the data; after it stand notes, which may begin with any word.
        pattern = words.SUMMARY if column.number < data.number else words.BARE_SUMMARY
        index = first_match(column.cells, f"(?i){pattern}")
        if index is not None and not _is_category(column, column.cell(index)):
            problem = f"with {quote(data.cell(index))} is a summary, not an observation"
            raise column.fault(index, f"{problem}. Delete the row")


def _is_category(column: Column, cell: str) -> bool:
    """A word such as "average" that recurs in a column is one of its categories."""
    return "total" not in cell.casefold() and [c.strip() for c in column.sample].count(cell) > 1


def refuse_unlabelled_total(table: Table, column: Column, values: Floats) -> None:
    """A last row that holds nothing but the sum of the rows above."""
    others = [other for other in table.columns if other is not column]
    last = len(values) - 1
    if last < 2 or not any(other.cell(last - 1) and not other.cell(last) for other in others):
        return
    labelled = any(other.cell(last) and other.is_identifier for other in others)
    with np.errstate(over="ignore", invalid="ignore"):
        if not labelled and values[last] and math.isclose(values[last], np.nansum(values[:last])):
            raise column.fault(last, "has no label and is the total of the rows above. Delete it")
