"""What a conjugate pair declares in order to get every view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.base import Parametric
from core.bayes.models.base import Data, Model
from core.charts.densities import Curve, VerticalLine, densities
from core.charts.inks import Ink
from core.charts.marks import Figure
from core.scenarios.form import Scenario
from core.scenarios.values import Values
from core.screens.page import Changes, Code
from core.screens.screen import Unanswerable
from core.text import counted, rounded
from core.views.common.reproduce import Formulas
from core.views.common.summaries import named


class Updating(NamedTuple):
    prior: Parametric
    data: Data
    posterior: Parametric


@dataclass(frozen=True, kw_only=True)
class Pair:
    symbol: str
    unknown: str
    """In words, such as “chance of heads”."""
    unit: str
    """One observation, such as “flip”."""
    estimate: str
    """What the data's estimate is called."""
    model: Callable[[Values], Model[Any, Any]]
    prior: Callable[[Values], Parametric]
    data: Callable[[Values], Data]
    statistics: tuple[str, str]
    """The names in links that `data` reads."""
    told: Callable[[Any, Any], str]
    """The data in words."""
    likelihood: str
    """What the likelihood is, such as “chance of this total”."""
    unit_area: str = ""
    """Why the area under it is 1, where it is."""
    outcome: str
    """What the next observations yield, such as “heads”."""
    window: Callable[[Values], tuple[float, float]]
    """The part of the axis that a chart always shows."""
    derivation: Callable[[Any, Any, Any], Sequence[tuple[str, str]]]
    """From the prior and the data, the working up to the product of their kernels."""
    code: Callable[[Any, Any, Any], Code]
    """From the same, lines that define `posterior`, or in R its mean and its q and p functions."""
    formulas: Formulas
    """Lines that follow those, for the views that show more than a posterior."""
    batch: Callable[[str], tuple[float, float]]
    """Reads SUM:SIZE, or a single observation."""
    exercise: Callable[[np.random.Generator], Changes]
    """A fresh problem."""
    usual: Callable[[Values, float], Mapping[str, str]]
    """Defaults for `priors`, `rival_mean`, `rival_strength` and `gap`, from a link's values and a
    typical value of the unknown. The strength is for as many data as the page opens with."""
    shapes: tuple[str, ...] = ()
    """The prior's parameters that are shapes, and have a shape's limits."""
    shade: str = "interval"
    outcomes: Mapping[str, str] = field(default_factory=dict)
    """Observations that get a button, by label."""
    marks_means: bool = False

    def updating(self, scenario: Scenario) -> Updating:
        prior, data = self.prior(scenario.values), self.data(scenario.values)
        return Updating(prior, data, self.model(scenario.values).update(prior, data))

    def needing_data(self, scenario: Scenario) -> Updating:
        updating = self.updating(scenario)
        if not updating.data.size:
            raise Unanswerable(f"This view needs data: enter at least one {self.unit}.")
        return updating

    def premises(self, scenario: Scenario, data: Data | None = None) -> str:
        """How a caption starts: the prior, and the page's data unless others are given."""
        values = scenario.at_rest
        known = f", σ = {rounded(values['sigma'], 10)}" if values.get("sigma") else ""
        told = self.told(self.model(values), data or self.data(values))
        return f"Prior {named(self.prior(values))}; {told}{known}."

    def units(self, amount: Any) -> str:
        return counted(amount, self.unit)

    @property
    def axis_title(self) -> str:
        return f"{self.unknown}, {self.symbol}"

    def beyond(self, scenario: Scenario) -> str:
        return f"{self.symbol} > {scenario.text('threshold')}"

    def threshold_line(self, scenario: Scenario) -> VerticalLine:
        return VerticalLine(Ink.GREY, scenario["threshold"], "threshold")

    def figures(
        self,
        about: str,
        curves: Sequence[Curve],
        lines: Sequence[VerticalLine],
        scenario: Scenario,
        **options: Any,
    ) -> list[Figure]:
        options = {"title": self.axis_title, **options}
        return densities(about, curves, lines, window=self.window(scenario.at_rest), **options)
