"""The kinds of data that pages take from users."""

from core.readers import Observed, Sample, Wanted
from core.readers.outcomes import counted
from core.scenarios.intake import Intake


def _flips(observed: Observed) -> str:
    [flips] = observed.samples
    sides = f"{counted(int(flips.total), 'head')}, {counted(flips.size - int(flips.total), 'tail')}"
    return f"{counted(flips.size, 'flip')}{observed.origin}: {sides}"


def _faces(rolls: Sample) -> dict[str, str]:
    *others, sixes = map(str, rolls.frequencies.values())
    return {"sixes": sixes, "rolls": str(rolls.size), "others": ",".join(others)}


def _rolls(observed: Observed) -> str:
    [rolls] = observed.samples
    sixes = counted(rolls.frequencies[6], "six", "sixes")
    return f"{counted(rolls.size, 'roll')}{observed.origin}: {sixes}"


def _counts(observed: Observed) -> str:
    [counts] = observed.samples
    total = f"{counts.total:,.0f} {observed.unit}".strip()
    return f"{counted(counts.size, 'count')}{observed.origin}, total {total}"


def _measurements(observed: Observed) -> str:
    [readings] = observed.samples
    unit = f" (in {observed.unit})" * bool(observed.unit)
    mean = f"{readings.mean:.10g}{unit}"
    return f"{counted(readings.size, 'measurement')}{observed.origin}, mean {mean}"


def _statistics(readings: Sample) -> dict[str, str]:
    # Identical readings differ from their mean by its rounding error, which is no spread.
    spread = readings.sd if readings.sd > 1e-15 * abs(readings.mean) else 0.0
    mean, sd = (repr(value).removesuffix(".0") for value in (readings.mean, spread))
    return {"mean": mean, "n": str(readings.size), "sd": sd if readings.size > 1 else ""}


def _by_arm(control: Sample, treatment: Sample) -> dict[str, str]:
    return {
        name: f"{amount:.0f}"
        for role, arm in (("control", control), ("treatment", treatment))
        for name, amount in ((role, arm.total), (f"{role}_n", arm.size))
    }


def _arms(observed: Observed) -> str:
    arms = (
        f"{arm.total:,.0f} of {arm.size:,} in {arm.name}, taken as the {role}"
        for role, arm in zip(("control", "treatment"), observed.samples, strict=True)
    )
    return f"Successes{observed.origin}: {'; '.join(arms)}"


_SIDES = {"h": 1, "head": 1, "heads": 1, "t": 0, "tail": 0, "tails": 0}

FLIPS = Intake(
    Wanted("flip", "binary", sides=_SIDES),
    "H T H H",
    lambda flips: {"heads": f"{flips.total:.0f}", "flips": str(flips.size)},
    _flips,
)
ROLLS = Intake(Wanted("roll", "whole", within=(1, 6)), "6 2 6 3 1", _faces, _rolls)
COUNTS = Intake(
    Wanted("count", "whole"),
    "3 5 4 6",
    lambda counts: {"total": f"{counts.total:.0f}", "n": str(counts.size)},
    _counts,
)
MEASUREMENTS = Intake(
    Wanted("measurement", "real"),
    "104 118 97",
    _statistics,
    _measurements,
)
ARMS = Intake(
    Wanted("outcome", "binary", grouped=True),
    "arm, conversions, visitors\ncontrol, 10, 100\ntreatment, 15, 100",
    _by_arm,
    _arms,
)
