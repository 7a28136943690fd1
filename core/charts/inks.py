"""The one visual language: each role's colours and line, and when a lecturer reveals it."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple


class Stage(IntEnum):
    PRIOR = 0
    DATA = 1
    POSTERIOR = 2


class Ink(StrEnum):
    """What a mark or a number stands for."""

    PRIOR = auto()
    LIKELIHOOD = auto()
    BAND = auto()
    ESTIMATE = auto()
    POSTERIOR = auto()
    RIVAL = auto()
    THIRD = auto()
    GREY = auto()
    FAINT = auto()
    CROWD = auto()
    TEXT = auto()
    PAPER = auto()


class Pen(NamedTuple):
    light: str
    dark: str
    stage: Stage = Stage.PRIOR
    dash: tuple[int, ...] = ()
    width: float = 2.5
    opacity: float = 1.0


DASHED = (8, 5)
DOTTED = (2, 4)

PENS = {
    Ink.PRIOR: Pen("#0b62c4", "#6cb2ff", Stage.PRIOR, DASHED),
    Ink.LIKELIHOOD: Pen("#a85a00", "#ffb84d", Stage.DATA),
    Ink.BAND: Pen("#f59e0b", "#f5a623", Stage.DATA, width=9, opacity=0.65),
    Ink.ESTIMATE: Pen("#a85a00", "#ffb84d", Stage.DATA, DOTTED, 2),
    Ink.POSTERIOR: Pen("#c4122f", "#ff7080", Stage.POSTERIOR, width=3),
    # A second posterior, set against the first: the control arm, a rival analyst.
    Ink.RIVAL: Pen("#00695f", "#4fd1c0", Stage.POSTERIOR, DASHED, 3),
    Ink.THIRD: Pen("#6b3fb5", "#c3a5ff", Stage.POSTERIOR, (12, 4, 2, 4), 3),
    Ink.GREY: Pen("#5f6673", "#a9b0bd", Stage.PRIOR, (6, 4), 1.5),
    Ink.FAINT: Pen("#e3e6ec", "#2b303b", width=1),
    Ink.CROWD: Pen("#cdd2db", "#444b59"),
    Ink.TEXT: Pen("#1c2029", "#f0f2f6", width=1.5),
    Ink.PAPER: Pen("#ffffff", "#0e1117", width=1),
}
