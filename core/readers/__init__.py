"""The one reader of users' data, typed, pasted or in a file."""

from .outcomes import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    NO_ANSWERS,
    QUESTIONS,
    Answers,
    DataError,
    Kind,
    Question,
    Reading,
)

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "NO_ANSWERS",
    "QUESTIONS",
    "Answers",
    "DataError",
    "Kind",
    "Question",
    "Reading",
    "read",
]


def read(source: bytes | str, kind: Kind, answers: Answers = NO_ANSWERS) -> Reading:
    """Read a file's bytes, or typed text, as data of this kind.

    Raises `Question` where the data can be read in several ways, and `DataError` where in none.
    """
    if len(source) > MAX_BYTES:
        raise DataError(f"The data is larger than {MAX_BYTES // 2**20} MB, which is the limit.")

    # Imported here so that a page pays for pyarrow only when someone gives it data.
    from . import arms, delimited, layout, samples, workbook

    if isinstance(source, bytes) and source.startswith(workbook.SIGNATURES):
        grid = workbook.read_grid(source, kind, answers)
    else:
        grid = delimited.read_grid(source, kind, answers)
    table = layout.find_table(grid, kind, answers)
    return arms.read(table, answers) if kind == "ab" else samples.read(table, kind, answers)
