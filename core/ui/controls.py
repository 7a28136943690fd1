"""A panel's fields with their present values, as `templates/controls.html` shows them."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import readers
from core.scenarios.fields import Choice, Field, ListOf, Number
from core.scenarios.form import Scenario
from core.scenarios.sweep import Slider
from core.screens.page import Action, Panel, Row, cells_of
from core.text import each_frame
from core.ui.visit import Json, Unread


class Box(NamedTuple):
    field: Field
    value: str
    invalid: bool
    doubt: str
    """Why its text cannot be read."""
    answers: Sequence[tuple[str, Json]]
    """If that is a question, each answer's label and edit."""

    @property
    def options(self) -> Mapping[str, str]:
        return self.field.options if isinstance(self.field, Choice) else {}

    @property
    def wide(self) -> bool:
        return isinstance(self.field, ListOf)

    @property
    def digits_only(self) -> bool:
        return isinstance(self.field, Number) and self.field.whole

    @property
    def unit(self) -> str:
        return "%" * (isinstance(self.field, Number) and self.field.percent)


class ShownRow(NamedTuple):
    cells: Sequence[Box | str]
    boxes: Sequence[Box]
    slider: Slider | None


class ShownPanel(NamedTuple):
    declared: Panel
    rows: Sequence[ShownRow]
    presets: Mapping[str, Action]


@dataclass(frozen=True)
class Controls:
    scenario: Scenario
    swept: Scenario
    sliders: Mapping[str, Slider]
    unread: Mapping[str, Unread]

    def panel(self, panel: Panel, hidden: Collection[str]) -> ShownPanel:
        """Without the rows that hold a hidden field; and then without its presets too."""
        rows = [
            self._row(row)
            for row in panel.rows
            if not any(isinstance(cell, Field) and cell.name in hidden for cell in cells_of(row))
        ]
        presets = panel.presets if len(rows) == len(panel.rows) else ()
        return ShownPanel(panel, rows, {f"preset:{preset.label}": preset for preset in presets})

    def _row(self, row: Row) -> ShownRow:
        cells = [cell if isinstance(cell, str) else self._box(cell) for cell in cells_of(row)]
        boxes = [cell for cell in cells if isinstance(cell, Box)]
        return ShownRow(cells, boxes, self.sliders.get(boxes[0].field.name))

    def _box(self, field: Field) -> Box:
        if unread := self.unread.get(field.name):
            text, answers, error = unread
            choices = [
                (label, {"name": field.name, "text": text, "answers": {**answers, **more}})
                for label, more in (error.offers if isinstance(error, readers.Question) else ())
            ]
            return Box(field, text, True, str(error), choices)
        if isinstance(field, Choice):
            return Box(field, self.scenario.values.by_name[field.name], False, "", ())
        entered = next((f.text for f in self.scenario.faults if f.name == field.name), None)
        return Box(
            field, self._value(field) if entered is None else entered, entered is not None, "", ()
        )

    def _value(self, field: Field) -> str:
        if field.name in self.scenario.link:
            return field.shown(self.scenario.link[field.name])
        derived = self.swept.values.by_name[field.name]
        if not isinstance(field, Number) or derived is None:
            return ""
        return each_frame(_derived, np.where(np.isnan(derived), np.inf, derived))


def _derived(value: float) -> str:
    if not math.isfinite(value):
        return ""
    return f"{value:.10g}" if abs(value) >= 1e4 else f"{value:.6g}"
