"""One browser's dealings with one page: from its link and its edits to the next scenario."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .. import readers
from ..scenarios.fields import Link
from ..scenarios.form import Problem, Scenario
from ..screens.page import Changes, Page
from .buttons import buttons


@dataclass
class Visit:
    """All that the server remembers. It is a convenience: the link alone gives the scenario."""

    address: Link = field(default_factory=dict)
    in_force: Link = field(default_factory=dict)
    notice: str = ""
    dialog: str | None = None
    onward: tuple[str, Changes] | None = None
    """Another page to open, and its values."""

    def read(self, page: Page, pairs: Iterable[tuple[str, str]]) -> Scenario:
        return page.form.read(pairs, self.in_force)

    def change(self, page: Page, scenario: Scenario, changes: Changes) -> Scenario:
        self.in_force = scenario.link
        return self.read(page, page.edit(scenario, changes).items())

    def apply(self, page: Page, scenario: Scenario, edit: Mapping[str, Any]) -> Scenario:
        """An edit from the glue: a slider's stop, a box's text, or a button."""
        if dialog := edit.get("open"):
            self.dialog = str(dialog)
            return scenario
        self.notice = ""
        if action := buttons(page, scenario).get(str(edit.get("press"))):
            changes = action.changes() if callable(action.changes) else action.changes
            if action.page is None:
                return self.change(page, scenario, changes)
            self.onward = action.page, changes
        elif edited := page.form.fields.get(str(edit.get("name"))):
            if "stop" in edit:
                return self.change(page, scenario, {edited.name: str(edit["stop"])})
            text = str(edit.get("text"))
            try:
                return self.change(page, scenario, edited.typed(text))
            except readers.DataError as error:
                problem = Problem(edited.name, str(error), text)
                return replace(scenario, problems=(*scenario.problems, problem))
        return scenario
