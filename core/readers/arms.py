"""An A/B test: a row per visitor, a row per arm with its totals, or a column per arm."""

import re
from collections.abc import Sequence

import numpy as np

from . import labels, words
from .arm_names import find_arm_column, find_control, names_an_arm, read_arms
from .numbers import Floats, check_total, count_rows, read_wholes
from .outcomes import Answers, DataError, Reading, ask, quote
from .sentences import ending, origin
from .summaries import refuse_summary_rows
from .table import Column, Table

_VISITORS = re.compile(
    r"((total|number of|num|n|unique) )?(visitors|users|trials|sessions|visits|participants"
    r"|patients|impressions|views)|n|totals?|(sample )?size|exposed|sent"
)
_FAILURES = re.compile(r"failures?|failed|misses|no|(not|non|no|did not) ?(conver|success|click).*")
_RATES = re.compile(r"(.* )?(rate|percent|percentage|pct|share|cr)")

Score = tuple[float, float]  # successes, visitors


def read(table: Table, answers: Answers) -> Reading:
    if len(table.columns) < 2:
        raise DataError(
            "An A/B test needs a row per visitor (such as “control, 1”) or a row per arm with its "
            f"successes and visitors (“control, 2, 10”), not {quote(table.columns[0].sample[0])}."
        )
    if by_column := _column_per_arm(table, answers):
        return by_column
    arm = find_arm_column(table, answers)
    others = [column for column in table.columns if column is not arm and column.sample]
    if not others:
        raise DataError(f"There are no outcomes beside the arms in {arm.title}.")
    refuse_summary_rows(others, others[-1])
    names, arms = read_arms(arm)

    if _holds_totals(table, arm, others, answers):
        outcome, successes, visitors = _read_totals(table, others, answers)
        missing = np.isnan(successes) | np.isnan(visitors) | (arms == labels.MISSING)
        rows = [(arms == index) & ~missing for index in (0, 1)]
        scores = [(successes[mine].sum(), visitors[mine].sum()) for mine in rows]
    else:
        times = _find_frequencies(table, others)
        outcome = _choose_outcome(table, [c for c in others if c is not times], answers)
        results = labels.read_binary(outcome, sides=False)
        missing = (results == labels.MISSING) | (arms == labels.MISSING)
        repeats = read_wholes(table, times, answers) if times else None
        rows = [(arms == index) & ~missing for index in (0, 1)]
        scores = [
            (count_rows(mine & (results == 1), repeats), count_rows(mine, repeats)) for mine in rows
        ]
    return _reading(names, scores, origin(table, outcome), ending(table, missing), answers)


def _reading(
    names: list[str], scores: Sequence[Score], source: str, left_out: str, answers: Answers
) -> Reading:
    control = find_control(names, answers)
    link: dict[str, str] = {}
    parts = []
    for role, index in (("control", control), ("treatment", 1 - control)):
        successes, n = int(scores[index][0]), check_total(scores[index][1], "visitors")
        if not n:
            raise DataError(f"There are no outcomes for the arm {quote(names[index])}.")
        link |= {role: str(successes), f"{role}_n": str(n)}
        parts.append(f"{successes:,} of {n:,} in {quote(names[index])}, taken as the {role}")
    return Reading(link, f"Successes{source}: {'; '.join(parts)}.{left_out}")


def _column_per_arm(table: Table, answers: Answers) -> Reading | None:
    columns = [column for column in table.columns if names_an_arm(column.heading)]
    if (
        len(columns) < 2
        or answers.get("arm")
        or any(c.share(words.is_binary) < 0.5 for c in columns)
    ):
        return None
    if any(c.share(names_an_arm) >= 0.5 for c in table.columns):
        return None
    if len(columns) > 2:
        raise DataError(f"The column {columns[2].title} is a third arm. An A/B test has two.")
    refuse_summary_rows(table.columns, columns[0])
    results = [labels.read_binary(column, sides=False) for column in columns]
    scores = [(count_rows(r == 1), count_rows(r != labels.MISSING)) for r in results]
    missing = (results[0] == labels.MISSING) | (results[1] == labels.MISSING)
    return _reading([c.heading for c in columns], scores, "", ending(table, missing), answers)


def _find_frequencies(table: Table, others: list[Column]) -> Column | None:
    """The last column of `control, yes, 2`: a row for each arm and outcome, and how often."""
    if table.height > 8 or len(others) != 2 or others[0].share(words.is_binary) < 1:
        return None
    times = others[1]
    named = words.FREQUENCIES.fullmatch(times.name) or _VISITORS.fullmatch(times.name)
    unnamed = not times.heading and times.share(words.is_number) == 1 and not times.counts_up
    pairs = {(*(c.cell(i) for c in table.columns if c is not times),) for i in range(table.height)}
    pairs = {pair for pair in pairs if any(pair)}
    return times if (named or unnamed) and 2 < len(pairs) == len(times.sample) else None


def _holds_totals(table: Table, arm: Column, others: list[Column], answers: Answers) -> bool:
    numeric = [c for c in others if c.share(words.is_number) >= 0.5 and not c.is_identifier]
    if len(arm.sample) == 2 and len([c for c in others if not c.is_identifier]) > 1 and numeric:
        return True
    if _find_frequencies(table, others):
        return False
    sized = table.answered(answers, "visitors") or any(_VISITORS.fullmatch(c.name) for c in numeric)
    if len(numeric) < 2:
        return False
    if not any(column.share(words.is_binary) > 0.8 for column in others):
        return True
    if not sized:
        return False
    choices = {"visitor": "One visitor", "totals": "The totals of several visitors"}
    return ask(answers, "rows", "Is each row one visitor or totals?", choices) == "totals"


def _choose_outcome(table: Table, others: list[Column], answers: Answers) -> Column:
    binary = [c for c in others if c.share(words.is_binary) >= 0.5 and not c.counts_up]
    column = table.choose(answers, "column", "the outcomes", binary or others)
    if _FAILURES.fullmatch(column.name):
        raise DataError(f"The column {column.title} marks failures. Give one that marks successes.")
    return column


def _read_totals(
    table: Table, others: list[Column], answers: Answers
) -> tuple[Column, Floats, Floats]:
    """The column of successes, and each row's successes and visitors."""
    columns = [
        column
        for column in others
        if not column.is_identifier
        and column.share(words.is_number) >= 0.5
        and not _RATES.fullmatch(column.name)
        and "%" not in column.heading
    ] or others
    outcome = table.answered(answers, "column")
    size = table.answered(answers, "visitors")
    sizes = [c for c in others if _VISITORS.fullmatch(c.name) and c is not outcome]
    failures = [c for c in columns if _FAILURES.fullmatch(c.name)]
    add_failures = not size and not sizes and len(failures) == 1
    if add_failures:
        size = failures[0]
    elif not size and not table.has_header and len(columns) == 2:
        size = max(columns, key=lambda column: np.nansum(read_wholes(table, column, answers)))
    elif not size and len(sizes) == 1:
        size = sizes[0]
    elif not size:
        rest = [column for column in columns if column is not outcome]
        if not outcome or len(rest) != 1:
            raise table.question("visitors", "the number of visitors", sizes or rest or others)
        size = rest[0]
    if not outcome:
        rest = [c for c in columns if c is not size and c not in failures]
        if not rest:
            raise DataError(
                f"Beside the visitors in {size.title} there is no column with the number of "
                "successes. A rate is not enough."
            )
        outcome = table.choose(answers, "column", "the number of successes", rest)
    if outcome is size:
        raise DataError(f"The column {size.title} cannot hold both successes and visitors.")

    successes, visitors = (read_wholes(table, column, answers) for column in (outcome, size))
    if add_failures:
        visitors = visitors + successes
    outcome.refuse(successes > visitors, f"is more than the visitors in {size.title}")
    return outcome, successes, visitors
