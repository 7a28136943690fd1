"""What a conjugate pair declares in order to get every view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..bayes.distribution import Conjugate, Sample
from ..charts.densities import Curve, Post, densities
from ..charts.marks import Figure
from ..scenarios.fields import Values
from ..scenarios.form import Scenario
from ..screens.page import Changes, Code
from ..screens.screen import Unanswerable
from ..text import counted, literal


class Updating(NamedTuple):
    prior: Conjugate
    data: Sample
    posterior: Conjugate


@dataclass(frozen=True, kw_only=True)
class Pair:
    symbol: str
    unknown: str
    """In words, such as “chance of heads”."""
    unit: str
    """One observation, such as “flip”."""
    estimate: str
    """What the data's estimate is called."""
    prior: Callable[[Values], Conjugate]
    data: Callable[[Values], Sample]
    told: Callable[[Sample], str]
    """The data in words."""
    outcome: str
    """What the next observations yield, such as “heads”."""
    window: Callable[[Values], tuple[float, float]]
    """The part of the axis that a chart always shows."""
    derivation: Callable[[Any, Any], Sequence[tuple[str, str]]]
    """From the prior and the data, the working up to the product of their kernels."""
    code: Callable[[Any, Any], Code]
    """From the same, lines that define `posterior`, or in R its mean and its q and p functions."""
    batch: Callable[[str], tuple[float, float]]
    """Reads SUM:SIZE, or a single observation."""
    exercise: Callable[[np.random.Generator], Changes]
    """A fresh problem."""
    usual: Mapping[str, str]
    """Defaults for the views' own settings."""
    outcomes: Mapping[str, str] = field(default_factory=dict)
    """Observations that get a button, by label."""
    marks_means: bool = False

    def updating(self, scenario: Scenario) -> Updating:
        prior, data = self.prior(scenario.values), self.data(scenario.values)
        return Updating(prior, data, prior.update(data))

    def needing_data(self, scenario: Scenario) -> Updating:
        updating = self.updating(scenario)
        if not updating.data.size:
            raise Unanswerable(f"This view needs data: enter at least one {self.unit}.")
        return updating

    def units(self, amount: Any) -> str:
        return counted(amount, self.unit)

    @property
    def axis_title(self) -> str:
        return f"{self.unknown}, {self.symbol}"

    def beyond(self, scenario: Scenario) -> str:
        return f"{self.symbol} > {literal(scenario.text('threshold'))}"

    def threshold_post(self, scenario: Scenario) -> Post:
        return Post("grey", scenario["threshold"], "threshold")

    def figures(
        self,
        about: str,
        curves: Sequence[Curve],
        lines: Sequence[Post],
        scenario: Scenario,
        **options: Any,
    ) -> list[Figure]:
        options = {"title": self.axis_title, **options}
        return densities(about, curves, lines, window=self.window(scenario.at_rest), **options)
