"""Which column is the value, the group, a count of rows, the trials or the failures."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import permutations
from operator import le
from typing import get_args

from core.readers import words
from core.readers.description import Description
from core.readers.labels import is_known_pair, names_an_arm
from core.readers.outcomes import DataError, Question, ask, listing
from core.readers.results import Role
from core.readers.table import Column

_OPTIONS: dict[Role, str] = {
    "value": "column",
    "group": "arm",
    "count": "count",
    "trials": "visitors",
    "failures": "failures",
}
_SECONDS: tuple[Role, Role] = ("trials", "failures")
_ROWS = {"visitor": "One observation", "totals": "The totals of several"}


def find_roles(table: Description) -> None:
    """What the user has said stands. The rest is proposed among the other columns."""
    unused = _given(table)
    filled = [column for column in table.columns if column.sample and column not in unused]
    free = [column for column in filled if not _numbers_the_rows(table, column, filled)]
    if not (free or table.roles) and (empty := [c for c in table.columns if not c.sample]):
        raise DataError(f"There is no data under {empty[0].title}.")
    free = free or filled
    if table.wanted.grouped:
        _find_groups(table, free)
    if table.wanted.scale == "binary":
        _find_outcomes(table, free)
    elif "value" not in table.roles:
        _find_values(table, free)
    if "count" not in table.roles and not (table.column("trials") or table.column("failures")):
        _find_count(table, free)


def _given(table: Description) -> list[Column]:
    """Later answers overrule earlier ones. Returns the columns that are said to have no role."""
    unused: list[Column] = []
    roles = {option: role for role, option in _OPTIONS.items()}
    for name, answer in table.answers.items():
        if name in roles and answer and (table.grid.place == "Row" or answer != "all"):
            columns = table.named(answer, {"count": "none", "arm": "headings"}.get(name, ""))
            if columns and any(columns == taken for taken in table.roles.values()):
                raise DataError(f"The column {columns[0].title} cannot have two roles.")
            table.roles[roles[name]] = columns
        elif name.startswith("role "):
            columns = [column for column in table.columns if name == f"role {column.number}"]
            rival = {"trials": "failures", "failures": "trials"}.get(answer)
            table.roles = {r: c for r, c in table.roles.items() if c != columns and r != rival}
            table.roles |= {role: columns for role in get_args(Role) if role == answer and columns}
            unused += columns * (answer == "unused")
    if table.column("trials") and table.column("failures"):
        raise DataError("Give the trials or the failures, not both.")
    return unused


def _numbers_the_rows(table: Description, column: Column, every: list[Column]) -> bool:
    if table.has_header and column.number == 1 and not column.heading:
        # R and pandas number their rows so, but pandas also puts the values of a tally there.
        tally = len(every) == 2 and _is_whole(every[1]) and len(column.sample) > 2
        tally = tally and (bool(words.FREQUENCIES.fullmatch(every[1].name)) or not column.counts_up)
        return len(column.labels) == len(column.numbers) and not tally
    if not column.counts_up or words.IDENTIFIERS.fullmatch(column.name):
        return column.counts_up
    # Beside whole numbers, 1, 2, 3 may also be the values of a frequency table.
    low, high = table.wanted.within or (0, 1 if table.wanted.scale == "binary" else math.inf)
    possible = all(low <= number <= high for number in column.numbers)
    return not (possible and any(_is_whole(other) for other in every if other is not column))


def _is_whole(column: Column) -> bool:
    wholes = sum(number >= 0 and number.is_integer() for number in column.numbers)
    return 2 * wholes > len(column.sample)


def _has_two_labels(column: Column) -> bool:
    """In words. A few strays are slips, and get their message later."""
    usual = sum(times for _, times in column.labels.most_common(2))
    in_words = column.share(words.is_number) < 0.5
    return in_words and len(column.labels) > 1 and usual >= 0.8 * len(column.sample)


def _spare(table: Description, free: list[Column]) -> list[Column]:
    return [c for c in free if not any(c in taken for taken in table.roles.values())]


def _narrowed(columns: list[Column], test: Callable[[Column], object]) -> list[Column]:
    return list(filter(test, columns)) or columns


def _pick(table: Description, role: Role, what: str, among: Sequence[Column], **more: str) -> None:
    if not among:
        raise DataError(f"No column is left for {what}.")
    among = sorted(among, key=lambda column: bool(words.IDENTIFIERS.fullmatch(column.name)))
    table.roles[role] = [among[0]]
    if len(choices := table.offered(among) | more) > 1:
        message = f"Which column holds {what}: {listing(table.offered(among))}?"
        table.doubts.append(Question(message, _OPTIONS[role], choices))


def _find_values(table: Description, free: list[Column]) -> None:
    wanted, spare = table.wanted, _spare(table, free)
    among = _narrowed(spare, lambda c: c.unit or c.share(words.is_number) >= 0.2)
    if wanted.within:
        low, high = wanted.within
        among = _narrowed(
            among, lambda c: 2 * sum(low <= x <= high for x in c.numbers) > len(c.sample)
        )
        among = _narrowed(among, lambda c: not words.FREQUENCIES.fullmatch(c.name))
    among = _narrowed(among, lambda c: c.name != "freq")  # as R names the counts of a table
    among.sort(key=lambda column: bool(words.FREQUENCIES.fullmatch(column.name)))
    alike = len({re.sub(r"\d+", "", column.name) for column in among}) == 1 < len(among)
    every = {"all": "All the values, row by row"} if alike else {}
    _pick(table, "value", f"the {wanted.noun}s", among, **every)


def _find_groups(table: Description, free: list[Column]) -> None:
    spare = _spare(table, free)
    outcomes = [column for column in spare if is_known_pair(column, table.wanted)]
    worded = [c for c in spare if c not in outcomes and c.share(words.is_number) < 0.5]
    named = [column for column in outcomes if names_an_arm(column.heading)]
    among = _narrowed(_narrowed(worded, _has_two_labels), lambda c: c.share(names_an_arm) >= 0.8)
    if len(table.columns) < 2:
        raise DataError(
            "An A/B test needs a row per visitor (such as “control, 1”) or a row per arm with its "
            "successes and visitors (“control, 2, 10”)."
        )
    by_arm = any(column.share(names_an_arm) >= 0.5 for column in worded)
    if "group" not in table.roles and len(named) > 1 and not by_arm:
        table.roles["group"] = []
    if table.roles.get("group") == []:  # a column for each arm
        table.roles["value"] = named if len(named) > 1 else outcomes or spare
    elif "group" not in table.roles:
        if not any(map(_has_two_labels, among)) and len(outcomes) + len(table.roles) > 1:
            among = [column for column in spare if len(column.labels) == 2] or among
        elif len(outcomes) > 1 and not all(c.share(names_an_arm) >= 0.8 for c in among):
            among += outcomes * ("value" not in table.roles)
        wide = {"headings": "A column for each arm"} if len(outcomes) == 2 and not worded else {}
        _pick(table, "group", "the arm (control or treatment)", among or spare, **wide)


def _find_outcomes(table: Description, free: list[Column]) -> None:
    """A label in each row; or a number of successes, beside one of trials or failures."""
    spare, wanted, value = _spare(table, free), table.wanted, table.column("value")
    labelled = [c for c in spare if is_known_pair(c, wanted) or _has_two_labels(c)]
    wholes = _narrowed([c for c in spare if _is_whole(c)], lambda c: not c.counts_up)
    wholes = [c for c in wholes if c.name == "no" or not words.IDENTIFIERS.fullmatch(c.name)]
    fullest = max((len(column.sample) for column in free), default=0)
    labelled = _narrowed(labelled, lambda c: 2 * len(c.sample) > fullest)  # the others are notes
    if len(wholes) > 1:  # beside successes and trials, two labels that never recur name the rows
        labelled = [c for c in labelled if is_known_pair(c, wanted) or len(c.sample) > 2]
    sizes = [column for column in wholes if words.TRIALS.fullmatch(column.name)]
    totals = bool(table.column("trials") or table.column("failures"))
    if rows := table.answers.get("rows"):
        totals = ask(table.answers, "rows", "", _ROWS) == "totals"
    if not value and not totals:
        among = _narrowed(labelled, lambda c: c.share(wanted.sides.__contains__) > 0.9)
        among = _narrowed(among, lambda c: not wanted.grouped or is_known_pair(c, wanted))
        counts = [c for c in wholes if c not in (*labelled, *sizes) and sizes and not rows]
        if among or len(wholes) + len(sizes) < 2:
            _pick(table, "value", f"the {wanted.noun}s", among + counts or spare)
            value = table.column("value")
    wholes = [column for column in wholes if column is not value]
    if value and not (totals or rows) and len(table.roles["value"]) == 1:
        if not _is_whole(value) or not wholes or table.column("count"):
            return
        totals = not is_known_pair(value, wanted) or len(value.sample) == 1 + wanted.grouped
        if not totals and sizes and not _is_tally(table, free, sizes[0]):
            message = f"Is each row one {wanted.noun}, or the total of {sizes[0].title}?"
            totals = table.decide("rows", message, _ROWS) == "totals"
    if totals or not value:
        _find_totals(table, wholes)


def _find_totals(table: Description, wholes: list[Column]) -> None:
    """The second number is the trials or the failures only where something says which."""
    value = table.column("value")
    wholes = _narrowed(wholes, lambda c: "%" not in c.heading)[:6]
    trials = [c for c in wholes if words.TRIALS.fullmatch(c.name)]
    failures = [c for c in wholes if words.FAILURES.fullmatch(c.name)]
    for a, b, c in permutations(wholes[:4], 3):
        if [x + y for x, y in zip(a.numbers, b.numbers, strict=False)] == c.numbers:
            trials = trials or [c]
    if not table.has_header:  # as in `control 2 10`, `treatment 7 10`
        trials = trials or [c for c in wholes[1:] if len(c.labels) == 1 < len(c.sample)]
    values = [value] if value else [c for c in wholes if c not in (*trials, *failures)]
    given = [(role, column) for role in _SECONDS if (column := table.column(role))]
    named = [
        (role, c) for role, among in zip(_SECONDS, (trials, failures), strict=True) for c in among
    ]
    seconds = given or named[: len(trials) or None]
    readings = [
        (v, role, s)
        for v in values
        for role, s in seconds or [(role, s) for s in wholes for role in _SECONDS]
        if v is not s and (seconds or role == "failures" or all(map(le, v.numbers, s.numbers)))
    ]
    if not readings:
        raise DataError(
            "Totals need the successes, and the trials or failures. A rate is not enough."
        )
    v, r, s = readings[0]
    table.roles |= {"value": [v], r: [s]}
    if len(readings) > 1 or not seconds:
        answers = {
            f"{v.title}: successes, {s.title}: {r}": {
                "column": table.key(v),
                _OPTIONS[r]: table.key(s),
            }
            for v, r, s in readings[:12]
        }
        message = "Which column holds the successes, and is the other the trials or the failures?"
        table.doubts.append(Question(message, "visitors", {label: label for label in answers}))
        table.doubts[-1].answers = dict(answers)


def _keys(table: Description, free: list[Column], count: Column) -> list[Column]:
    """The columns whose labels would make the cells of a frequency table."""
    own = [*table.roles["value"], *table.roles.get("group", ())]
    others = (c for c in _spare(table, free) if c is not count)
    return own + [c for c in others if len(c.labels) < len(c.sample) and not c.numbers]


def _is_tally(table: Description, free: list[Column], count: Column) -> bool:
    """Whether no value, or combination of labels, comes twice."""
    keys = _keys(table, free, count)
    rows = zip(*(map(words.label, c.cells[:200].to_pylist()) for c in keys), strict=True)
    rows_with_values = [row for row in rows if not words.is_missing(row[0])]
    return len(set(rows_with_values)) == len(rows_with_values) > 1


def _find_count(table: Description, free: list[Column]) -> None:
    value, wanted = table.roles["value"][0], table.wanted
    bounded, values = wanted.scale == "binary" or wanted.within, value.numbers

    def may_count(column: Column) -> bool:
        if column.counts_up or not _is_whole(column) or not _is_tally(table, free, column):
            return False
        if words.FREQUENCIES.fullmatch(column.name):
            return True
        if bounded:  # most combinations occur, so it is no accident that none occurs twice
            cells = math.prod(len(c.labels) for c in _keys(table, free, column))
            return cells <= 1.5 * len(value.sample)
        # Values are tabulated in their own order or in that of their counts, and leave few gaps.
        counts, many = column.numbers, len(values) > 3
        dense = many and _is_whole(value) and max(values) - min(values) < 2 * len(values)
        by_count = many and counts == sorted(counts, reverse=True)
        in_order = len(values) > 2 and values in (sorted(values), sorted(values, reverse=True))
        return dense or by_count or in_order or values in ([0, 1], [1, 2])

    spare = [c for c in _spare(table, free)[:50] if not words.IDENTIFIERS.fullmatch(c.name)]
    spare *= bool(bounded or not words.FREQUENCIES.fullmatch(value.name))
    among = _narrowed(list(filter(may_count, spare)), lambda c: words.FREQUENCIES.fullmatch(c.name))
    if not among:
        return
    table.roles["count"] = among[:1]
    named = words.FREQUENCIES.fullmatch(among[0].name)
    alone = len(free) == 2 + wanted.grouped and (wanted.grouped or not values or len(values) > 5)
    if len(among) > 1 or not ((bounded and (named or alone)) or among[0].name == "freq"):
        message = f"Does {among[0].title} count how often each row occurs?"
        choices = table.offered(among) | {"none": f"No: each row is one {wanted.noun}"}
        table.doubts.append(Question(message, "count", choices))
