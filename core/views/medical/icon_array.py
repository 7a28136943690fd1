"""A medical test in whole people: a picture of them all, and a frequency tree."""

from typing import NamedTuple

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.models.screening import NaturalFrequencies
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, Mark, dots, items, label, rects, rules
from core.text import choose, each_frame

_SIDE = 100


class Outcomes(NamedTuple):
    """In words: the patient's own results, and what everyone else gets."""

    same: str
    other: str


class _Group(NamedTuple):
    ink: Ink
    state: str
    outcome: str
    size: str


def people(count: Real) -> str:
    def word(number: float) -> str:
        large = number >= 1e9 and number % 1e7 == 0  # in full it would run into the tree's branches
        return f"{number / 1e9:,g} billion" if large else f"{number:,.0f}"

    return each_frame(word, count)


def _groups(of: NaturalFrequencies, outcomes: Outcomes) -> list[_Group]:
    """In the order of the tree's leaves."""
    return [
        _Group(Ink.POSTERIOR, "ill", outcomes.same, people(of.ill_alike)),
        _Group(Ink.THIRD, "ill", outcomes.other, people(of.ill - of.ill_alike)),
        _Group(Ink.LIKELIHOOD, "healthy", outcomes.same, people(of.healthy_alike)),
        _Group(Ink.GREY, "healthy", outcomes.other, people(of.healthy - of.healthy_alike)),
    ]


def _corner(ink: Ink, cells: Real, stage: Stage) -> list[Mark]:
    """So many cells from the top left: a square, and what is left along two of its sides."""
    side = np.where(cells < 1, np.sqrt(cells), np.floor(np.sqrt(cells)))
    left_over = np.maximum(cells - side**2, 0)
    down, along = np.minimum(left_over, side), np.maximum(left_over - side, 0)
    blocks = ((0.0, side, side, 0.0), (side, side + 1, down, 0.0), (0.0, along, side + 1, side))
    return [rects(ink, *block, opacity=1.0, stage=stage) for block in blocks]


def icon_array(of: NaturalFrequencies, outcomes: Outcomes | None) -> Figure:
    """Each group is painted over a larger corner. Without `outcomes`, nobody has been tested."""
    cell, lines = of.everyone / _SIDE**2, items(range(1, _SIDE))
    marks = [rects(Ink.CROWD, 0.0, _SIDE, _SIDE), *_corner(Ink.PRIOR, of.ill / cell, Stage.PRIOR)]
    if outcomes:
        stage, groups = Stage.DATA, _groups(of, outcomes)
        key = [(g.ink, f"{g.size} {g.state}, {g.outcome}") for g in groups[::2] + groups[1::2]]
        # A ring goes around those who would be too few to see.
        ring = np.where((of.ill_alike > 0) & (of.ill_alike < cell), 0.4, np.nan)
        marks += [
            *_corner(Ink.THIRD, (of.ill + of.healthy_alike) / cell, stage),
            *_corner(Ink.BAND, of.alike / cell, stage),
            *_corner(Ink.POSTERIOR, of.ill_alike / cell, stage),
            dots(Ink.POSTERIOR, ring, 0.4, 160, hollow=True, stage=stage),
        ]
    else:
        stage = Stage.PRIOR
        key = [(Ink.PRIOR, f"{people(of.ill)} ill"), (Ink.GREY, f"{people(of.healthy)} healthy")]
    marks.append(rules(Ink.PAPER, lines, 0.0, lines, _SIDE, width=0.6))
    marks.append(rules(Ink.PAPER, 0.0, lines, _SIDE, lines, width=0.6))
    # The key lies on the grey squares, or under the picture where too few of those are left.
    under = outcomes is not None and np.ravel(of.alike / of.everyone)[0] > 0.5
    bottom, foot = (124.0, 124.0) if under else (_SIDE, 97.0)
    for row, (ink, words) in enumerate(key):
        lift = 2 * (len(key) - row) - 1
        marks.append(label(ink, 97.0, foot, f"■ {words}", side=-1, lift=lift, stage=stage))
    everyone = f"{people(of.everyone)} people"
    each = choose(cell == 1, "one square each", f"{people(cell)} to a square")
    marks.append(label(Ink.TEXT, 50.0, 0.0, f"{everyone}, {each}", bold=False))
    about = f"{everyone}: " + "; ".join(words for _, words in key) + "."
    return Figure(about, Axis(0.0, _SIDE, ticks={}), Axis(bottom, 0.0, ticks={}), marks)


def frequency_tree(of: NaturalFrequencies, outcomes: Outcomes | None) -> Figure:
    ill, healthy = people(of.ill), people(of.healthy)
    root, places = (0.11, 0.5), {"ill": (0.45, 0.78), "healthy": (0.45, 0.22)}
    # Each node's place, parent, ink, count and name, and the stage that reveals it.
    nodes = [
        (root, None, Ink.TEXT, people(of.everyone), "people", Stage.PRIOR),
        (places["ill"], root, Ink.PRIOR, ill, "ill", Stage.PRIOR),
        (places["healthy"], root, Ink.PRIOR, healthy, "healthy", Stage.PRIOR),
    ]
    for row, group in enumerate(_groups(of, outcomes) if outcomes else ()):
        place, parent = (0.86, 0.93 - 0.28 * row), places[group.state]
        nodes.append((place, parent, group.ink, group.size, group.outcome, Stage.DATA))
    marks = []
    for (x, y), start, ink, count, name, stage in nodes:
        if start:
            branch = start[0] + 0.09, start[1], x - 0.1, y
            marks.append(rules(ink, *branch, dash=(), width=2, stage=stage))
        marks.append(label(ink, x, y, count, lift=0.85, stage=stage))
        marks.append(label(ink, x, y, name, lift=-0.85, bold=False, stage=stage))
    about = f"The same people as a tree: {ill} ill and {healthy} healthy."
    return Figure(about, Axis(0.0, 1.0, ticks={}), Axis(0.0, 1.0, ticks={}), marks)
