"""The parts that every account of what was understood shares."""

import numpy as np
from numpy.typing import NDArray

from .outcomes import counted, quote
from .table import Column, Table


def origin(table: Table, column: Column) -> str:
    source = f" from {column.title}" if column.heading or len(table.columns) > 1 else ""
    return source + (f" on sheet {quote(table.sheet)}" if table.sheet else "")


def ending(table: Table, missing: NDArray[np.bool_]) -> str:
    """What was left out."""
    empty = table.count_left_out(missing)
    text = f" {counted(empty, 'empty cell')} left out." if empty else ""
    if table.rows_above:
        text += f" {counted(table.rows_above, 'row')} above the data skipped."
    return text
