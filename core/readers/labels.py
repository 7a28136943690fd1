"""A column of two-valued outcomes: H and T, 1 and 0, yes and no."""

import numpy as np
from numpy.typing import NDArray

from . import words
from .table import Column

MISSING = -1
Codes = NDArray[np.int8]


def read_binary(column: Column, *, sides: bool) -> Codes:
    """1, 0 or MISSING for each row. With `sides`, heads and tails are allowed too."""
    distinct, codes = column.distinct
    first = [words.label(cell) for cell in distinct[:100].to_pylist()]
    # T is tails, unless it stands among the likes of F and TRUE.
    telling = next((x for x in first if x != "t" and words.is_binary(x)), "t")
    meanings = words.SIDES if sides and telling in words.SIDES else words.TRUTHS
    if sides and telling in ("1", "0", "yes", "no", "y", "n"):
        meanings = {label: value for label, value in meanings.items() if label != "t"}

    values = np.full(len(distinct), MISSING, np.int8)
    for code, cell in enumerate(distinct):
        label = words.label(cell.as_py())
        if label in meanings:
            values[code] = meanings[label]
        elif label not in words.MISSING:
            if not sides:
                problem = "is not an outcome. Use 1 and 0, yes and no, or true and false"
            elif words.is_binary(label):
                problem = "does not go with the other flips. Use one pair of labels throughout"
            else:
                problem = "is not a flip. Use H and T, 1 and 0, yes and no, or true and false"
            column.refuse(codes == code, problem)
    return values[codes]
