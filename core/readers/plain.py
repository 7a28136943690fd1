"""Clean comma-separated data."""

import re

from .outcomes import Answers, DataError, Kind, Question, Reading


def read_plain(source: bytes | str, kind: Kind, answers: Answers) -> Reading:
    text = source if isinstance(source, str) else source.decode("utf-8-sig", "replace")
    rows = [re.split(r"[,;\s]+", line.strip()) for line in text.splitlines() if line.strip()]
    if not rows:
        raise DataError("There is no data.")
    if kind == "ab":
        link = {}
        for arm in ("control", "treatment"):
            outcomes = [row[-1] for row in rows if row[0] == arm]
            link |= {arm: str(outcomes.count("1")), f"{arm}_n": str(len(outcomes))}
        return Reading(link, "Two arms.")
    cells = rows[0]
    if len(rows) > 1:
        name = answers.get("column", cells[-1])
        if name not in cells:
            raise Question("Which column?", "column", {c: c for c in cells})
        cells = [row[cells.index(name)] for row in rows[1:]]
    if kind == "coin":
        flips = "".join(cells).upper()
        return Reading({"heads": str(flips.count("H")), "flips": str(len(flips))}, "Flips.")
    try:
        values = tuple(map(float, cells))
    except ValueError as error:
        raise DataError(str(error)) from None
    n = len(values)
    if kind == "die":
        others = ",".join(str(values.count(face)) for face in range(1, 6))
        return Reading({"sixes": str(values.count(6)), "rolls": str(n), "others": others}, "Rolls.")
    if kind == "counts":
        return Reading({"total": str(int(sum(values))), "n": str(n)}, f"{n} counts.", values)
    return Reading({"mean": repr(sum(values) / n), "n": str(n)}, f"{n} measurements.", values)
