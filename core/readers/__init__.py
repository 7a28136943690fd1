"""The one reader of users' data, typed, pasted or in a file."""

from .outcomes import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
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
    "QUESTIONS",
    "DataError",
    "Kind",
    "Question",
    "Reading",
    "read",
]


def read(source: bytes | str, kind: Kind, answers: Answers = {}) -> Reading:
    """Read a file's bytes, or typed text, as data of this kind."""
    from .plain import read_plain

    return read_plain(source, kind, answers)
