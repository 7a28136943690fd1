"""What a view shows: headline numbers, figures, and a few blocks of text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from markupsafe import Markup

from core.charts.inks import Ink, Stage
from core.charts.marks import Figure
from core.text import unmarked


class Unanswerable(ValueError):
    """The scenario is valid, yet has no answer. The message says why."""


class Layout(Enum):
    """Where the blocks stand, and how much height they take from the figures."""

    NOTES = "notes"
    TABLE = "table"
    TALL_TABLE = "long-table"
    BESIDE = "beside"
    """Beside a single figure, and not under it."""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    help: str
    ink: Ink = Ink.POSTERIOR
    aside: str = ""
    """A lesser number, in small type."""
    waits: bool = False
    """Whether it stays behind during a drag, and is dimmed."""
    stage: Stage = Stage.POSTERIOR
    """When a lecturer reveals it."""
    label_stage: Stage = Stage.PRIOR
    """From when its label may stand over a question mark, should the label tell of the data."""

    @property
    def withheld(self) -> "Stat":
        return replace(self, value="?", aside="")


@dataclass(frozen=True)
class Screen:
    stats: Sequence[Stat] = ()
    figures: Sequence[Figure] = ()
    """At most two."""
    blocks: Sequence[Markup] = ()
    layout: Layout = Layout.NOTES
    lead: str = ""
    """A sentence above all the rest."""
    caption: str = ""
    """Plain text for a saved figure, where the headline numbers would not explain it."""
    hides: Sequence[str] = ()
    """Controls to leave out, beyond those that the view always does."""
    stage: Stage = Stage.POSTERIOR
    """How much has been revealed. The lead, blocks and caption belong to the last stage."""

    def revealed(self, stage: Stage) -> "Screen":
        """Without whatever comes after `stage`."""
        if stage is Stage.POSTERIOR:
            return self
        stats = [
            stat if stat.stage <= stage else stat.withheld
            for stat in self.stats
            if stat.label_stage <= stage
        ]
        about = f"Only the prior {'and the data are' if stage else 'is'} revealed so far."
        figures = [
            Figure(about, figure.x, figure.y, [m for m in figure.marks if m.stage <= stage])
            for figure in self.figures
            if figure.stage <= stage
        ]
        return replace(
            self,
            stats=stats,
            figures=figures,
            blocks=(),
            layout=Layout.NOTES,
            lead="",
            caption="",
            stage=stage,
        )

    @property
    def headline(self) -> str:
        known = (stat for stat in self.stats if stat.value != "?")
        return unmarked("; ".join(f"{stat.label}: {stat.value}" for stat in known))
