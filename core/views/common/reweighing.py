"""Rival explanations of the same flips, weighed: a Bayes table, and bars before and after."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Array
from core.bayes.models.binomial import Trials
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, items, label, rects
from core.scenarios.fields import ListOf, each
from core.scenarios.form import Rule, Scenario
from core.scenarios.values import Key, Values
from core.screens.blocks import inked, table
from core.screens.screen import Stat
from core.text import chance, counted, power_of_ten
from core.views.common.proportion import FLIPS, HEADS

WEIGHTS = Key[tuple[float, ...] | None]("weights")

_MOST_TICKS = 11
_BAR = 0.38


def flips_of(values: Values) -> Trials:
    return Trials(values[HEADS], values[FLIPS])


def describe_flips(data: Trials) -> str:
    return f"{counted(data.sum, 'head')} in {counted(data.size, 'flip')}"


def flips_setting(scenario: Scenario) -> str:
    return f"{describe_flips(flips_of(scenario.values))}."


def weights_field(caption: str, help: str, most: int) -> ListOf[tuple[float, ...] | None]:
    return ListOf(WEIGHTS.name, caption, None, help, each(high=1e300), most=most)


def weights_rule(listed: str) -> Rule:
    """One weight for each entry of the list with this name."""

    def complaint(values: Values) -> str | None:
        weights, wanted = values[WEIGHTS], len(values.by_name[listed])
        if weights and len(weights) != wanted:
            return (
                f"weights lists {counted(len(weights), 'value')} and {listed} lists {wanted}: "
                "give one weight for each, or none for equal weights."
            )
        return "weights cannot all be 0." if weights and not any(weights) else None

    return Rule((WEIGHTS.name,), complaint)


def _from_log(log: Array) -> str:
    return power_of_ten(log / math.log(10))


@dataclass(frozen=True)
class Reweighing:
    """The arrays are hypotheses by frames."""

    names: Sequence[str]
    prior: Array
    log_likelihood: Array
    posterior: Array

    @property
    def log_product(self) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(self.prior) + self.log_likelihood)

    def chances(self) -> tuple[list[str], list[str]]:
        """Each hypothesis's probability in words, before and after the data."""

        def worded(probabilities: Array, possible: Array) -> list[str]:
            exact = ~possible | (possible.sum(axis=0) == 1)
            return [chance(p, exact=sure) for p, sure in zip(probabilities, exact, strict=True)]

        before = worded(self.prior, self.prior > 0)
        return before, worded(self.posterior, self.log_product > -np.inf)

    def evidence(self) -> Stat:
        help = "The probability of the data under the whole prior: the total of the products."
        total = _from_log(np.logaddexp.reduce(self.log_product))
        return Stat("Evidence, P(data)", total, help, Ink.LIKELIHOOD, stage=Stage.DATA)

    def table(self, heading: str) -> Markup:
        before, after = self.chances()
        likelihoods, products = (map(_from_log, c) for c in (self.log_likelihood, self.log_product))
        rows = zip(self.names, before, likelihoods, products, after, strict=True)
        head = [heading, inked(Ink.PRIOR, "Prior"), inked(Ink.LIKELIHOOD, "× Likelihood")]
        head += ["= Product", inked(Ink.POSTERIOR, "Posterior")]
        return table(head, [*rows, ("Total", "1", "", self.evidence().value, "1")])

    def bars(self, ticks: Sequence[str], title: str) -> Figure:
        count = len(self.names)
        at, tallest = items(range(count)), np.fmax(self.prior, self.posterior).max(axis=0)
        top = 1.15 * (np.ones_like(tallest) if count <= 3 else np.fmax(tallest, 2 / count))
        marks = [
            rects(Ink.PRIOR, at - _BAR, at, self.prior, opacity=0.45, name="prior"),
            rects(Ink.POSTERIOR, at, at + _BAR, self.posterior, opacity=0.85, name="posterior"),
        ]
        for ink, side, heights in ((Ink.PRIOR, -1, self.prior), (Ink.POSTERIOR, 1, self.posterior)):
            if count <= 2:
                marks.append(label(ink, at + side * _BAR / 2, heights, ink))
            else:  # the bars are narrower than their names
                marks.append(label(ink, (count - 1) / 2, top, ink, side=side))
        shown = range(0, count, math.ceil(count / _MOST_TICKS))
        x = Axis(-0.55, count - 0.45, title, {i: ticks[i] for i in shown})
        about = "The probability of each row of the table, before and after the data."
        return Figure(about, x, Axis(0.0, top, "probability"), marks)
