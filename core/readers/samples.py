"""A described table, reduced to sufficient statistics."""

import math
from dataclasses import replace
from functools import reduce

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.readers import summary_rows, words
from core.readers.description import Description
from core.readers.labels import read_groups, read_outcomes
from core.readers.numbers import Floats, read_reals, read_wholes
from core.readers.outcomes import MAX_TOTAL, MAX_VALUES, DataError, counted, quote
from core.readers.results import Observed, Role, Sample
from core.readers.separators import SPACES
from core.readers.table import Column, first_match

_AMOUNTS: dict[Role, str] = {"count": "counted by", "trials": "out of", "failures": "against"}


def _read_values(table: Description, column: Column) -> Floats:
    """The value in each row; NaN where it is missing."""
    wanted = table.wanted
    if wanted.scale == "real":
        return read_reals(table, column)
    codes = column.distinct[1]
    if wanted.scale == "binary" and not (table.column("trials") or table.column("failures")):
        return np.asarray(read_outcomes(table, column).astype(np.float32)[codes])
    values = read_wholes(table, column, wanted.noun if wanted.scale == "whole" else "count")
    if wanted.within:
        low, high = wanted.within
        if (outside := (values < low) | (values > high)).any():
            column.refuse(outside[codes], f"is not a {wanted.noun}, which is from {low} to {high}")
    return np.asarray(values[codes])


def _refuse_split_values(table: Description, column: Column) -> None:
    """Spaces cut `- 3` and `1.2 kg` in two, and the number alone means something else."""
    for other in table.columns if table.grid.separator == SPACES and not table.has_header else ():
        if other.number == column.number - 1:
            if (index := first_match(other.cells, "^[-−–<>≤≥]$")) is not None:
                raise other.fault(index, f"stands apart from {quote(column.cell(index))}")
        elif other.number > column.number and other.share(words.UNITS.fullmatch) == 1:
            filled = [code for code, cell in enumerate(other.distinct[0]) if cell.as_py()]
            other.refuse(
                np.isin(other.distinct[1], filled[1:]), "is not the unit of the rows above"
            )


def _sample(
    table: Description,
    name: str,
    values: Floats,
    rows: NDArray[np.bool_],
    times: Floats | None,
    sizes: Floats | None,
) -> Sample:
    """Of the marked rows. Each occurs `times` over, and is a total of `sizes` observations."""
    wanted = table.wanted
    if not rows.all():
        values = values.compress(rows)
        times, sizes = (of if of is None else of.compress(rows) for of in (times, sizes))

    def summed(terms: Floats) -> float:
        terms = terms if times is None else terms * times
        return math.fsum(terms) if len(terms) <= 10_000 else float(terms.sum(dtype=float))

    size = summed(sizes) if sizes is not None else len(values) if times is None else times.sum()
    total = summed(values) + 0.0  # adding 0 turns −0 into 0
    if not size:
        raise DataError(f"There are no {wanted.noun}s in {name}: every cell is empty or NA.")
    if (most := max(size, total * (wanted.scale == "whole"))) > MAX_TOTAL:
        raise DataError(
            f"The {wanted.noun}s add up to {most:,.0f}, past the limit of {MAX_TOTAL:,}."
        )
    mean, sd = total / size, math.nan
    if wanted.scale == "real" and size > 1:
        gaps = values - mean
        sd = math.sqrt(summed(np.square(gaps, out=gaps)) / (size - 1))
    possible = range(wanted.within[0], wanted.within[1] + 1) if wanted.within else ()
    few = possible if len(possible) <= MAX_VALUES else ()
    frequencies = {float(x): int(summed(values == x)) for x in few}
    return Sample(name, int(size), total, float(mean), sd, frequencies, None)


def observed(table: Description, suspects: list[int]) -> Observed:
    columns = table.roles["value"]
    amounts = {
        role: read_wholes(table, column)[column.distinct[1]]
        for role in _AMOUNTS
        if (column := table.column(role))
    }
    column, times, sizes = columns[0], amounts.get("count"), amounts.get("trials")
    numbers = {table.roles[role][0]: of for role, of in amounts.items()}
    for summed, of in numbers.items():
        summary_rows.doubt_unmarked_totals(table, summed, of)
    values = {column: _read_values(table, column) for column in columns}
    if (least := table.wanted.least) is not None:
        low = f"below {least:g}" if least else "negative"
        column.refuse(values[column] < least, f"is {low}, which no {table.wanted.noun} can be")
    if table.wanted.scale != "binary" or amounts.keys() - {"count"}:
        numbers[column] = values[column]
        _refuse_split_values(table, column)
    summary_rows.judge_suspects(table, suspects, numbers)
    if numbers.keys() == {column} and not table.wanted.within:
        summary_rows.doubt_unmarked_totals(table, column, values[column])
    if "failures" in amounts:
        sizes = values[column] + amounts["failures"]
    elif sizes is not None:
        column.refuse(
            values[column] > sizes, f"is more than the trials in {table.roles['trials'][0].title}"
        )

    missing = reduce(np.logical_or, map(np.isnan, (*amounts.values(), values[column])))
    parts = [(column.title, values[column], ~missing)]
    if table.wanted.grouped:
        if (group := table.column("group")) and missing.any():  # such a row's label may be any note
            group = replace(group, cells=pc.if_else(missing, "", group.cells))
        names, which, control = read_groups(table, group)
        if group:
            arm = which.astype(np.float32)[group.distinct[1]]
            missing |= np.isnan(arm)
            parts = [
                (quote(name), values[column], ~missing & (arm == i)) for i, name in enumerate(names)
            ]
        else:
            parts = [(c.title, of, ~np.isnan(of)) for c, of in values.items()]
        parts = [parts[control], parts[1 - control]]
    samples = [_sample(table, *part, times, sizes) for part in parts]
    if len(samples) == 1 and samples[0].size <= MAX_VALUES and sizes is None:
        rows = np.flatnonzero(~missing)
        rows = rows if times is None else rows.repeat(times[rows].astype(int))
        written = [(column.cell(row), float(values[column][row])) for row in rows.tolist()]
        samples = [samples[0]._replace(written=written)]
    return Observed(samples, _origin(table), _remarks(table, missing), column.unit)


def _origin(table: Description) -> str:
    [column, *more], grid = table.roles["value"], table.grid
    origin = f" from {column.title}" * bool(not more and (column.heading or table.columns[1:]))
    for role, phrase in _AMOUNTS.items():
        if other := table.column(role):
            origin += f", {phrase} {other.title}"
    return origin + f" on sheet {quote(grid.sheet)}" * bool(grid.sheet)


def _remarks(table: Description, missing: NDArray[np.bool_]) -> str:
    """Rows that lack a value count as left out only if they are more than empty rows."""
    rows = np.flatnonzero(missing)
    filled = np.zeros(len(rows), bool)
    for column in table.columns if len(rows) else ():
        cells = pc.utf8_trim(column.cells.take(rows), words.PADDING)
        filled |= pc.not_equal(cells, "").to_numpy()
    listed = table.grid.place == "Value"
    empty = len(rows) - len(table.left_out) if listed else int(filled.sum())
    above = [n for n in range(1, table.first_row) if n not in table.headings and table.grid.row(n)]
    gone = sorted(number for number in table.left_out if number >= table.first_row)
    remarks = [
        f"{quote(chosen)} is a success."
        for question, chosen in table.settled
        if question.name == "success" and words.TRUTHS.get(words.label(chosen)) != 1
        if table.wanted.sides.get(words.label(chosen)) != 1
    ][:1]
    remarks += [f"{counted(empty, 'empty cell')} left out."] * bool(empty)
    remarks += [f"{counted(len(above), 'row')} above the data skipped."] * bool(above)
    which = f"{table.grid.place}{'s' * (len(gone) > 1)} {', '.join(map(str, gone))}"
    remarks += [f"{which if len(gone) < 6 else counted(len(gone), 'row')} left out."] * bool(gone)
    return "".join(f" {remark}" for remark in remarks)
