"""One column of flips, rolls, counts or measurements, reduced to its sufficient statistics."""

import math
import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from . import labels, words
from .numbers import Floats, check_total, count_rows, read_measurements, read_wholes
from .outcomes import (
    MAX_ROWS,
    MAX_VALUES,
    Answers,
    DataError,
    Kind,
    Question,
    Reading,
    counted,
    quote,
    too_many_rows,
)
from .sentences import ending, origin
from .separators import SPACES
from .summaries import refuse_summary_rows, refuse_unlabelled_total
from .table import Column, Table, as_cells, first_match

_NOUNS = {"coin": "flip", "die": "roll", "counts": "count", "measurement": "measurement"}
# Larger measurements overflow when they are added up or squared.
_LARGEST = 1e150


def read(table: Table, kind: Kind, answers: Answers) -> Reading:
    tally = _find_tally(table, kind, answers)
    if not tally and words.plain(answers.get("column", "")) == "all" and not table.has_header:
        table, answers = _as_one_column(table), {**answers, "column": ""}
    column = tally[0] if tally else _choose_column(table, kind, answers)
    refuse_summary_rows(table.columns, column)
    if kind in ("coin", "die"):
        times = read_wholes(table, tally[1], answers) if tally else None
        return (_coin if kind == "coin" else _die)(table, column, times, answers)
    _refuse_frequency_table(table, column)
    _refuse_split_values(table, column)

    values = (read_wholes if kind == "counts" else read_measurements)(table, column, answers)
    missing = np.isnan(values)
    refuse_unlabelled_total(table, column, values)
    if missing.any():
        values = values[~missing]
    n = _check_any(len(values), column)
    if kind == "counts":
        total = check_total(values.sum(), "counts")
        link, summary = {"total": str(total)}, f"total {total:,}"
    else:
        if max(values.max(), -values.min()) > _LARGEST:
            column.refuse(
                np.abs(read_measurements(table, column, answers)) > _LARGEST, "is too large"
            )
        mean = _mean(values)
        link, summary = {"mean": repr(mean).removesuffix(".0")}, f"mean {mean:.10g}"
    kept = n <= MAX_VALUES
    return Reading(
        link | {"n": str(n)},
        f"{counted(n, _NOUNS[kind])}{origin(table, column)}, {summary}.{ending(table, missing)}",
        tuple(values.tolist()) if kept else None,
        float(values[:10_000].std(ddof=1)) if kind == "measurement" and n > 1 else None,
        tuple(map(column.cell, np.flatnonzero(~missing).tolist())) if kept else (),
    )


def _mean(values: Floats) -> float:
    # Adding 0.0 turns a negative zero into zero.
    return (math.fsum(values) if len(values) <= 10_000 else float(values.sum())) / len(values) + 0.0


def _coin(table: Table, column: Column, times: Floats | None, answers: Answers) -> Reading:
    flips = labels.read_binary(column, sides=True)
    marks_tails = re.fullmatch(r"(is )?tails?", column.name) and not column.share(
        lambda cell: words.plain(cell) in ("h", "head", "heads", "tail", "tails")
    )
    heads, tails = (
        count_rows(flips == side, times) for side in ((0, 1) if marks_tails else (1, 0))
    )
    n = _check_any(check_total(heads + tails, "flips"), column)
    return Reading(
        {"heads": str(heads), "flips": str(n)},
        f"{counted(n, 'flip')}{origin(table, column)}: {counted(heads, 'head')}, "
        f"{counted(tails, 'tail')}.{ending(table, flips == labels.MISSING)}",
    )


def _die(table: Table, column: Column, times: Floats | None, answers: Answers) -> Reading:
    faces = read_wholes(table, column, answers, "face of a die")
    column.refuse((faces < 1) | (faces > 6), "is not a face of a die, 1 to 6")
    *others, sixes = (count_rows(faces == face, times) for face in range(1, 7))
    n = _check_any(check_total(sixes + sum(others), "rolls"), column)
    return Reading(
        {"sixes": str(sixes), "rolls": str(n), "others": ",".join(map(str, others))},
        f"{counted(n, 'roll')}{origin(table, column)}: {counted(sixes, 'six', 'sixes')}."
        f"{ending(table, np.isnan(faces))}",
    )


def _check_any(n: int, column: Column) -> int:
    if not n:
        raise DataError(f"There is no data in {column.title}: every cell is empty or NA.")
    return n


def _is_face(cell: str) -> bool:
    return re.fullmatch(r"[1-6]([.,]0+)?(e\+?0+)?", words.plain(cell)) is not None


def _choose_column(table: Table, kind: Kind, answers: Answers) -> Column:
    if column := table.answered(answers, "column"):
        return column
    columns = table.columns
    if len(columns) > 1 and table.has_header and not columns[0].heading and columns[0].counts_up:
        columns = columns[1:]  # the row numbers that pandas and R write
    if len(columns) == 1:
        return columns[0]

    if kind == "coin":
        candidates = [c for c in columns if c.share(words.is_binary) >= 0.5]
    elif kind == "die":
        candidates = [c for c in columns if c.share(_is_face) >= 0.5]
    else:
        candidates = [c for c in columns if c.share(words.is_number) >= 0.2]
    if kind in ("coin", "die"):
        beyond = 2 if kind == "coin" else 6
        candidates = [c for c in candidates if not (c.counts_up and len(c.sample) > beyond)]
    # The real data may be too damaged to be a candidate, but still carry its name.
    named = [c for c in columns if words.OBSERVATIONS.fullmatch(c.name) and not c.counts_up]
    candidates += [column for column in named if column not in candidates]
    if len(candidates) == 1:
        rest = [column for column in columns if column is not candidates[0]]
        if not candidates[0].is_identifier or all(column.is_identifier for column in rest):
            return candidates[0]

    offered = candidates if len(candidates) > 1 else columns
    offered = sorted(offered, key=lambda column: column.is_identifier)
    question = table.question("column", f"the {_NOUNS[kind]}s", offered)
    if table.has_header:
        raise question
    raise Question(
        f"{question} Or “all”, if every value is a {_NOUNS[kind]}.",
        "column",
        {"all": "All the values, row by row", **question.choices},
    )


def _as_one_column(table: Table) -> Table:
    if table.height * len(table.columns) > MAX_ROWS:
        raise too_many_rows()
    rows = zip(*(column.cells.to_pylist() for column in table.columns), strict=True)
    cells = as_cells([cell for row in rows for cell in row if cell.strip()])
    return replace(table, columns=[Column(cells, "", 1, 1, place="Value")])


def _find_tally(table: Table, kind: Kind, answers: Answers) -> tuple[Column, Column] | None:
    """The two columns of `heads 7, tails 3`: each outcome once, and how often it came up."""
    if kind not in ("coin", "die") or len(table.columns) < 2 or table.height > 20:
        return None
    test = words.is_binary if kind == "coin" else _is_face
    for outcome, times in permutations(table.columns[:5], 2):
        cells = [words.plain(cell) for cell in outcome.sample]
        if outcome.share(test) < 0.6 or len(set(cells)) < len(cells):
            continue
        if words.FREQUENCIES.fullmatch(outcome.name) or words.IDENTIFIERS.fullmatch(outcome.name):
            continue
        if times.share(words.is_number) < 0.5:
            continue
        faces = kind == "die" and cells == list("123456") and times.share(_is_face) <= 0.5
        sides = kind == "coin" and len(cells) > 1 and not outcome.share(words.is_number)
        row_numbers = [cell.strip() for cell in times.sample] in (["1", "2"], ["0", "1"])
        named = words.FREQUENCIES.fullmatch(times.name) and outcome.number < times.number
        if named or ((sides or faces) and not row_numbers and not times.is_identifier):
            return (
                (outcome, times)
                if table.answered(answers, "column") in (None, outcome, times)
                else None
            )
    return None


def _refuse_frequency_table(table: Table, column: Column) -> None:
    """Each value of `goals, frequency` stands for many observations, not for one."""
    if column.heading and len(set(column.sample)) == len(column.sample):
        for other in table.columns[table.columns.index(column) + 1 :]:
            if other.name in ("frequency", "freq"):
                raise DataError(
                    f"The column {other.title} makes this a frequency table. "
                    f"Give a row for each observation of {column.title}."
                )


def _refuse_split_values(table: Table, column: Column) -> None:
    """Spaces cut `- 3` and `1.2 kg` in two, and the number alone means something else."""
    if table.separator != SPACES or table.has_header:
        return
    for other in table.columns:
        if other.number == column.number - 1:
            index = first_match(other.cells, "^[-−–<>≤≥]$")
            if index is not None:
                raise other.fault(index, f"stands apart from {quote(column.cell(index))}")
        elif other.number > column.number and other.share(words.UNITS.fullmatch) == 1:
            _, codes = other.distinct
            filled = [code for code, cell in enumerate(other.distinct[0]) if cell.as_py()]
            other.refuse(np.isin(codes, filled[1:]), "is not the unit of the rows above")
