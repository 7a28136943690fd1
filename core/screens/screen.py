"""What a view shows: headline numbers, figures, and a few blocks of text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.bayes.distributions.base import Real
from core.charts.inks import Stage
from core.charts.marks import Figure
from core.text import choose, fixed, percent, unmarked


class Unanswerable(ValueError):
    """The scenario is valid, yet has no answer. The message says why."""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    help: str
    ink: str = "posterior"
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
    blocks: Sequence[str] = ()
    beside: bool = False
    """Whether the blocks stand beside a single figure, and not under it."""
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
            self, stats=stats, figures=figures, blocks=(), lead="", caption="", stage=stage
        )

    @property
    def headline(self) -> str:
        known = (stat for stat in self.stats if stat.value != "?")
        return unmarked("; ".join(f"{stat.label}: {stat.value}" for stat in known))


def note(text: str) -> str:
    return f"<p>{text}</p>"


def caution(text: str, when: object = True) -> str:
    """A note that stands out, in the frames where it applies."""
    return f'<p class="{choose(when, "caution", "absent")}">{text}</p>'


def inked(ink: str, text: str) -> str:
    return f'<b style="color:var(--ink-{ink})">{text}</b>'


def fraction(top: str, bottom: str) -> str:
    over = '<i class="unseen"> over </i>'
    return f'<span class="fraction"><span>{top}</span>{over}<span>{bottom}</span></span>'


def weight_bar(prior_weight: Real) -> str:
    """The prior against the data."""
    width = fixed(np.round(100 * np.nan_to_num(prior_weight), 1), 1)
    return (
        f'<div class="weights">{inked("prior", f"prior {percent(prior_weight)}")}'
        f'<div><div style="width:{width}%"></div></div>'
        f"{inked('likelihood', f'data {percent(1 - prior_weight)}')}"
        "<small>Each one's share in the posterior mean, by the observations that it is worth."
        "</small></div>"
    )


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The first cell of a row names it."""
    top = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in head)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return (
        '<div class="table" tabindex="0" role="group" aria-label="Table">'
        f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def working(steps: Sequence[tuple[str, str]]) -> str:
    """Lines of a derivation, each after its name."""
    lines = "".join(f"<dt>{name}</dt><dd>{formula}</dd>" for name, formula in steps)
    return f'<dl class="working">{lines}</dl>'
