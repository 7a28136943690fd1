"""A frame for every position of every slider, the others held still.

Frame 0 is the scenario itself. A swept value is an array with one entry for each frame, so a view
computes all frames in the calls that would compute one.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.scenarios.fields import Number
from core.scenarios.form import Form, Scenario
from core.scenarios.numbers import read_number
from core.scenarios.stops import Stops
from core.scenarios.values import Values


@dataclass(frozen=True)
class Slider:
    field: Number
    stops: Stops
    position: int
    first_frame: int | None
    """The frame of the first stop; None if the picture waits for release."""

    @property
    def shown(self) -> Stops:
        """The stops as its box shows them."""
        return tuple(map(self.field.shown, self.stops))


@lru_cache(maxsize=256)
def _numbers(stops: Stops) -> tuple[float, ...]:
    return tuple(map(read_number, stops))


def _positions(field: Number, scenario: Scenario) -> dict[float, str]:
    """The field's stops, with its default and its present value as stops of their own."""
    stops = field.stops(scenario.values) if callable(field.stops) else field.stops
    positions = dict(zip(_numbers(stops), stops, strict=True))
    if isinstance(field.default, str) and min(positions) <= read_number(field.default) <= max(
        positions
    ):
        positions.setdefault(read_number(field.default), field.default)
    if text := scenario.text(field):
        positions[read_number(text)] = text
    return dict(sorted(positions.items()))


def sweep(
    form: Form, scenario: Scenario, fields: Iterable[Number], live: Collection[str]
) -> tuple[Scenario, dict[str, Slider]]:
    sliders: dict[str, Slider] = {}
    moves: dict[str, tuple[int, list[float]]] = {}
    frames = 1
    for field in fields:
        positions = _positions(field, scenario)
        stops, text = tuple(positions.values()), scenario.text(field)
        position = stops.index(text) if text else len(stops) // 2
        follows = field.name in live
        sliders[field.name] = Slider(field, stops, position, frames if follows else None)
        if follows:
            moves[field.name] = frames, list(positions)
            frames += len(stops)

    rest = scenario.values.by_name
    values = dict(rest)
    for name, (first, numbers) in moves.items():
        values[name] = np.full(frames, rest[name], dtype=float)
        values[name][first : first + len(numbers)] = numbers
    for ways in form.parameterisations:
        for names, derive in ((ways.usual, ways.to_other), (ways.other, ways.to_usual)):
            if moved := moves.keys() & names:
                # Only the frames of these sliders are derived anew: the rest keep exact values.
                anew = np.zeros(frames, dtype=bool)
                for first, numbers in (moves[name] for name in moved):
                    anew[first : first + len(numbers)] = True
                derived = Values({}).but(derive(Values(values))).by_name
                values |= {n: np.where(anew, v, rest[n]) for n, v in derived.items()}
    return replace(scenario, values=Values(values), unswept=scenario.values), sliders
