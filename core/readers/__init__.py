"""The one reader of users' data, typed, pasted or in a file.

Bytes become a grid of cells (`delimited`, `workbook`). Reading proposes a `Description` of it
(`layout`, `roles`, `summary_rows`, `labels`), and `samples` reduces the table so described to
sufficient statistics. A page only says what it has `Wanted`.
"""

from core.readers.outcomes import (
    MAX_BYTES,
    MAX_ROWS,
    NO_ANSWERS,
    QUESTIONS,
    Answers,
    DataError,
    Question,
)
from core.readers.results import Observed, Preview, Sample, Wanted

__all__ = ["MAX_BYTES", "MAX_ROWS", "NO_ANSWERS", "QUESTIONS", "Answers", "DataError", "Question"]
__all__ += ["Observed", "Preview", "Sample", "Wanted", "preview", "read"]


def preview(source: bytes | str, wanted: Wanted, answers: Answers = NO_ANSWERS) -> Preview:
    """A file's bytes, or typed text, as a table and what comes of it."""
    # Imported here so that a page pays for pyarrow only when someone gives it data.
    from core.readers.reading import previewed

    return previewed(source, wanted, answers)


def read(source: bytes | str, wanted: Wanted, answers: Answers = NO_ANSWERS) -> Observed:
    """Raises `Question` where the data can be read in several ways, and `DataError` in none."""
    outcome = preview(source, wanted, answers).outcome
    if isinstance(outcome, DataError):
        raise outcome
    return outcome
