"""From what a browser holds of a page, and its edits, to what it should hold next.

The browser owns the state and sends all of it with each request. The server keeps nothing, so any
process can answer, and a request that is sent twice has the same answer twice.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from core import readers
from core.scenarios.fields import Link, Observations
from core.scenarios.form import Scenario
from core.scenarios.links import join_link, split_link
from core.screens.page import Changes, Page
from core.ui.buttons import buttons

Json = Mapping[str, Any]


class Unread(NamedTuple):
    """Text that was typed into a box, and stays there until it can be read."""

    text: str
    answers: readers.Answers
    """To the questions that it has raised so far."""
    error: readers.DataError


@dataclass(frozen=True)
class Visit:
    page: Page
    link: str
    """As in the address bar, from the page's name on."""
    scenario: Scenario
    unread: Mapping[str, Unread] = field(default_factory=dict)
    notice: str = ""
    dialog: str = ""
    """To open now."""
    onward: Json | None = None
    """Another page to open now, and an edit to make there."""

    @classmethod
    def resumed(cls, page: Page, held: Json) -> Self:
        """From an earlier `held`, or from a link alone."""
        link = str(held["link"])
        pairs = split_link(link)[1]
        scenario = page.form.read(pairs)
        if scenario.faults and held.get("in_force"):
            earlier = page.form.read(_texts(held["in_force"]).items())
            scenario = page.form.read(pairs, earlier.link)
        # A faulty link stays as it came, and so does its message, until an edit.
        link = link if scenario.faults else join_link(page.name, page.address(scenario))
        visit = cls(page, link, scenario)
        for edit in held.get("unread", ())[: len(page.form.fields)]:
            visit = visit.after(edit)
        return replace(visit, notice=_without_marks(held.get("notice", "")))

    @property
    def held(self) -> Json:
        """All that the browser must keep: the link, and what a link cannot say."""
        return {
            "link": self.link,
            "in_force": self.scenario.link if self.scenario.faults else None,
            "unread": [
                {"name": name, "text": unread.text, "answers": unread.answers}
                for name, unread in self.unread.items()
            ],
            "notice": self.notice,
        }

    @property
    def on_screen(self) -> Scenario:
        """Without the bad values that the link still holds."""
        return replace(self.scenario, given={}, faults=())

    def after(self, edit: Json) -> Self:
        """An edit opens a dialog, presses a button, sets values, or comes from a control."""
        if edit.get("open"):
            return replace(self, dialog=str(edit["open"]))
        visit = replace(self, notice=_without_marks(edit.get("notice", "")))
        if edit.get("press"):
            return visit._pressed(str(edit["press"]))
        if "set" in edit:
            return visit.changed(_texts(edit["set"]))
        if (name := str(edit["name"])) not in self.page.form.fields:
            return visit
        if "stop" in edit:
            return visit.changed({name: str(edit["stop"])})
        return visit._typed(name, _without_marks(edit["text"]), _texts(edit.get("answers", {})))

    def changed(self, changes: Changes) -> Self:
        page, before = self.page, self.scenario
        scenario = page.form.read(page.edit(before, changes).items(), before.link)
        replaced = set(changes)
        for ways in page.form.parameterisations:
            for one, other in ((ways.usual, ways.other), (ways.other, ways.usual)):
                replaced.update(other if changes.keys() & one else ())
        unread = {name: text for name, text in self.unread.items() if name not in replaced}
        link = join_link(page.name, page.address(scenario))
        return replace(self, link=link, scenario=scenario, unread=unread)

    def _pressed(self, key: str) -> Self:
        action = buttons(self.page, self.scenario).get(key)
        if not action or action.disabled:
            return self
        changes = action.changes() if callable(action.changes) else action.changes
        if action.page is None:
            return self.changed(changes)
        values = {name: text for name, text in changes.items() if text}
        return replace(
            self, onward={"page": action.page, "edits": [{"set": values}] * bool(values)}
        )

    def _typed(self, name: str, text: str, answers: readers.Answers) -> Self:
        field = self.page.form.fields[name]
        try:
            visit = self.changed(field.typed(text, answers))
        except readers.DataError as error:
            return replace(self, unread={**self.unread, name: Unread(text, answers, error)})
        if not isinstance(field, Observations):
            return visit
        changes, notice = self.page.with_own_data(visit.scenario)
        visit = visit.changed(changes) if changes else visit
        if self.page.refit(visit.scenario):
            notice += " The prior is far from these data; a strength of 0 drops it."
        return replace(visit, notice=notice.strip()) if notice else visit


def _without_marks(sent: object) -> str:
    """Without the control characters that mark slots and styles in the text of a page."""
    return re.sub("[\x00-\x08\x0e-\x1f]", " ", str(sent))


def _texts(sent: Json) -> Link:
    return {name: str(text) for name, text in sent.items()}
