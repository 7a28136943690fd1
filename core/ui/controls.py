"""Fields as native HTML controls, which a keyboard, a finger and a screen reader all know."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core import readers
from core.scenarios.fields import Choice, Field, ListOf, Number
from core.scenarios.form import Scenario
from core.scenarios.sweep import Slider
from core.screens.page import Action, Row
from core.text import each_frame, literal
from core.ui.dialog import alert, carrying
from core.ui.visit import Unread


def button(key: str, action: Action, attributes: str = "") -> str:
    attributes += ' class="primary"' * action.primary
    attributes += f' title="{action.help}"' * bool(action.help)
    attributes += " data-once" * action.once + ' aria-disabled="true"' * action.disabled
    # With an id of its own, a button that has the focus never turns into another.
    named = f'id="press-{key.replace(" ", "-")}" data-press="{key}"'
    return f'<button type="button" {named}{attributes}>{action.label}</button>'


@dataclass(frozen=True)
class Controls:
    scenario: Scenario
    swept: Scenario
    sliders: Mapping[str, Slider]
    unread: Mapping[str, Unread]

    def row(self, row: Row) -> str:
        cells = row if isinstance(row, tuple) else (row,)
        fields = [cell for cell in cells if isinstance(cell, Field)]
        helps = "".join(f'<small id="help-{f.name}">{f.help}</small>' for f in fields)
        line = "".join(f"<b>{c}</b>" if isinstance(c, str) else self._control(c) for c in cells)
        slider = self._slider(self.sliders[n]) if (n := fields[0].name) in self.sliders else ""
        doubts = "".join(self._doubt(f.name) for f in fields if f.name in self.unread)
        kind = "row joined" if len(cells) > 1 else "row"
        line = f'<div class="{kind}">{line}</div>'
        return f'<div class="control" id="row-{n}">{line}{doubts}{slider}{helps}</div>'

    def _doubt(self, name: str) -> str:
        """Why a box's text cannot be read; if that is a question, with a button for each answer."""
        text, answers, error = self.unread[name]
        choices = ""
        if isinstance(error, readers.Question):
            for answer, label in error.choices.items():
                edit = {"name": name, "text": text, "answers": {**answers, **error.answers[answer]}}
                choices += carrying("edit", edit, label)
        return (
            f'<div id="doubt-{name}">{alert(str(error))}<div class="choices">{choices}</div></div>'
        )

    def _control(self, field: Field) -> str:
        name = field.name
        shared = f'id="box-{name}" name="{name}" aria-describedby="help-{name}"'
        caption = f'<label for="box-{name}">{field.label}</label>'
        if isinstance(field, Choice):
            options = "".join(
                f'<option value="{key}"{" selected" * (key == self.scenario[name])}>{text}</option>'
                for key, text in field.options.items()
            )
            return f"{caption}<select {shared}>{options}</select>"
        entered = next((p.text for p in self.scenario.faults if p.name == name), None)
        entered = self.unread[name].text if name in self.unread else entered
        value = self._value(field) if entered is None else literal(entered)
        shared += ' aria-invalid="true"' * (entered is not None)
        shared += ' class="wide"' * isinstance(field, ListOf)
        shared += ' inputmode="numeric"' * (isinstance(field, Number) and field.whole)
        unit = "<span>%</span>" * (isinstance(field, Number) and field.percent)
        return f'{caption}<input type="text" {shared} autocomplete="off" value="{value}">{unit}'

    def _value(self, field: Field) -> str:
        if field.name in self.scenario.link:
            return literal(field.shown(self.scenario.link[field.name]))
        derived = self.swept[field.name]
        if not isinstance(field, Number) or derived is None:
            return ""
        return each_frame(_derived, np.where(np.isnan(derived), np.inf, derived))

    def _slider(self, slider: Slider) -> str:
        field, stops = slider.field, slider.stops
        shown = tuple(map(field.shown, stops))
        attributes = f' data-first="{slider.first_frame}"' * (slider.first_frame is not None)
        attributes += f' data-shown="{literal("|".join(shown))}"' * (shown != stops)
        said = literal(shown[slider.position]) + "%" * field.percent
        return (
            f'<input type="range" id="slider-{field.name}" name="{field.name}" '
            f'aria-label="{field.label}" aria-describedby="help-{field.name}" '
            f'aria-valuetext="{said}" max="{len(stops) - 1}" value="{slider.position}" '
            f'data-unit="{"%" * field.percent}" data-stops="{literal("|".join(stops))}"'
            f"{attributes}>"
        )


def _derived(value: float) -> str:
    if not math.isfinite(value):
        return ""
    return f"{value:.10g}" if abs(value) >= 1e4 else f"{value:.6g}"
