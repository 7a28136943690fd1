"""A page is a declaration: its story, controls, presets and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from core.charts.inks import Stage
from core.scenarios.fields import Choice, Field, Link, Number
from core.scenarios.form import Form, Parameterisation, Rule, Scenario
from core.scenarios.intake import Intake
from core.scenarios.values import Changed, Key, Values
from core.screens.screen import Screen, Unanswerable

Changes: TypeAlias = Mapping[str, str | None]
"""New values for a link; None removes a name."""
Row: TypeAlias = Field | tuple[Field | str, ...]
"""A control; or boxes side by side, with any text between them."""

VIEW = Key[str]("view")
PRESENT = Choice("present", "Presenter mode", "0", "", {"0": "off", "1": "on"})
REVEAL = Choice("reveal", "Revealed", "posterior", "", {s.name.lower(): s.name for s in Stage})


@dataclass(frozen=True)
class Action:
    """A button that changes the link or, with `page`, opens another page on these values."""

    label: str
    changes: Changes | Callable[[], Changes]
    help: str = ""
    page: str | None = None
    primary: bool = False
    once: bool = False
    """Whether a double click counts as one."""
    disabled: bool = False
    """It keeps its place, so that the second half of a double click finds no other button."""


class Code(NamedTuple):
    python: str
    r: str


def cells_of(row: Row) -> tuple[Field | str, ...]:
    return row if isinstance(row, tuple) else (row,)


def fields_of(rows: Iterable[Row]) -> list[Field]:
    return [cell for row in rows for cell in cells_of(row) if isinstance(cell, Field)]


@dataclass(frozen=True)
class Panel:
    title: str
    rows: Sequence[Row]
    _: KW_ONLY
    presets: Sequence[Action] = ()
    folded: bool = False
    reads: Intake | None = None
    """The kind of data that a user may paste or upload here."""
    stage: Stage = Stage.PRIOR
    """When a lecturer reveals it."""
    shown: Callable[["Panel", Scenario], "Panel"] = lambda panel, _: panel
    """The panel as a scenario has it, where some of its rows or presets depend on that."""


def data_panel(*rows: Row, presets: Sequence[Action] = (), reads: Intake | None = None) -> Panel:
    return Panel("Data", rows, presets=presets, reads=reads, stage=Stage.DATA)


@dataclass(frozen=True)
class View:
    name: str
    label: str
    draw: Callable[[Scenario], Screen]
    _: KW_ONLY
    live: Sequence[str] = ()
    """The sliders that it follows: `draw` gets their values as arrays of frames."""
    rows: Sequence[Row] = ()
    """Its own controls."""
    data_rows: Sequence[Row] = ()
    """More of them, which a lecturer reveals with the data."""
    actions: Callable[[Scenario], Sequence[Action]] = lambda _: ()
    hides: Sequence[str] = ()
    """The page's controls that play no part in it."""
    unseen: Sequence[Field] = ()
    """Its settings that only actions change."""
    starts_group: bool = False
    clicker: Callable[[Scenario], tuple[Changes, Changes]] | None = None
    """What Back and Next do, in a view that reveals itself and not stage by stage."""
    poses: Callable[[Scenario], Link | None] | None = None
    """A problem to show in place of the link's own, which stays in the link."""

    @cached_property
    def fields(self) -> list[Field]:
        return [*fields_of([*self.rows, *self.data_rows]), *self.unseen]


@dataclass(frozen=True)
class Page:
    name: str
    """In links; empty for the start page."""
    title: str
    story: str
    _: KW_ONLY
    panels: Sequence[Panel]
    views: Sequence[View]
    report: Callable[[Scenario], Mapping[str, Any]]
    """The numbers that `priorlab export` prints."""
    parameterisations: tuple[Parameterisation, ...] = ()
    rules: tuple[Rule, ...] = ()
    unseen: Sequence[Field] = ()
    code: Callable[[Scenario], Code] | None = None
    with_own_data: Callable[[Scenario], tuple[Changes, str]] = lambda _: ({}, "")
    """What else changes once a user has brought data, and a sentence that says so."""
    refit: Callable[[Scenario], Changes] = lambda _: {}
    """Settings to offer where a user's data are on another scale than the present ones."""
    private: Sequence[str] = ()
    """Names that a shared link leaves out."""

    no_data: Callable[[Values], Changed] = lambda _: {}
    """What stands in for the data until they are revealed, so that not even an axis tells."""

    @cached_property
    def fields(self) -> list[Field]:
        """Those that apply in every view."""
        return fields_of(row for panel in self.panels for row in panel.rows)

    @cached_property
    def form(self) -> Form:
        labels = {view.name: view.label for view in self.views}
        choice = Choice(VIEW.name, "View", self.views[0].name, "", labels)
        own = [f for view in self.views for f in view.fields]
        every = [*self.fields, *self.unseen, *own, choice, PRESENT, REVEAL]
        return Form({f.name: f for f in every}, self.parameterisations, self.rules)

    @cached_property
    def reads(self) -> Intake | None:
        return next((panel.reads for panel in self.panels if panel.reads), None)

    def shown_panels(self, scenario: Scenario) -> list[Panel]:
        return [panel.shown(panel, scenario) for panel in self.panels]

    def view(self, scenario: Scenario) -> View:
        return next(view for view in self.views if view.name == scenario[VIEW])

    def sliders(self, view: View) -> list[Number]:
        shown = (f for f in (*self.fields, *view.fields) if f.name not in view.hides)
        return [f for f in shown if isinstance(f, Number) and f.stops]

    def posed(self, scenario: Scenario) -> Scenario:
        """The scenario that the open view shows: the link's own, unless the view poses another."""
        view = self.view(scenario)
        if not view.poses or (problem := view.poses(scenario)) is None:
            return scenario
        own = {VIEW.name, PRESENT.name, REVEAL.name, *(f.name for f in view.fields)}
        kept = {name: text for name, text in scenario.link.items() if name in own}
        return replace(self.form.read({**problem, **kept}.items()), faults=scenario.faults)

    def presents(self, scenario: Scenario) -> bool:
        return scenario[PRESENT] == "1"

    def stage(self, scenario: Scenario) -> Stage:
        """How far the lecturer has come."""
        in_stages = self.presents(scenario) and not self.view(scenario).clicker
        return Stage[scenario[REVEAL].upper()] if in_stages else Stage.POSTERIOR

    def screen(self, scenario: Scenario) -> Screen:
        """The open view, as far as it has been revealed."""
        view, stage = self.view(scenario), self.stage(scenario)
        if stage is not Stage.PRIOR:
            return view.draw(scenario).revealed(stage)
        scenario = scenario.but(self.no_data(scenario.at_rest))
        try:
            return view.draw(scenario).revealed(stage)
        except Unanswerable:  # the view needs data, and the page's first has the prior alone
            return self.views[0].draw(scenario).revealed(stage)

    def edit(self, scenario: Scenario, changes: Changes) -> Link:
        """The next link. Untouched settings of closed views stay out, and so follow the rest."""
        if any(f.name in changes for f in self.fields):
            # A view that poses problems returns to the link's own, and forgets any answer.
            posing = (f.name for view in self.views if view.poses for f in view.fields)
            changes = {**dict.fromkeys(posing), **changes}
        kept = {n: scenario.link[n] for n in self.address(scenario) if n in scenario.link}
        return self.form.edit(replace(scenario, link=kept), changes)

    def address(self, scenario: Scenario) -> Link:
        """The whole scenario, bad values included, but for untouched settings of closed views."""
        link = {**scenario.link, **scenario.given}
        relevant = {f.name for f in (*self.fields, *self.view(scenario).fields)}
        return {
            name: link[name]
            for name, f in self.form.fields.items()
            if name in link
            and ((name in relevant and link[name]) or link[name] != f.default_in(link))
        }
