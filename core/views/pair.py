"""What a conjugate pair declares in order to get every view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..bayes.distribution import Conjugate, Sample
from ..charts.densities import Curve, Post, densities
from ..charts.marks import Figure
from ..scenarios.fields import Field, Link, Values
from ..scenarios.form import Scenario
from ..scenarios.numbers import read_number
from ..screens.page import Changes, Code
from ..screens.screen import Unanswerable
from ..text import counted, literal

F = TypeVar("F", bound=Field)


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
    scale: Mapping[str, float]
    """The page's default prior mean, and whatever else `usual` needs of a link."""
    usual: Callable[[Mapping[str, float]], Mapping[str, str]]
    """From those, defaults for `priors`, `rival_mean`, `rival_strength` and `gap`."""
    shade: str = "interval"
    outcomes: Mapping[str, str] = field(default_factory=dict)
    """Observations that get a button, by label."""
    marks_means: bool = False

    def on_scale(self, setting: F) -> F:
        """With a default that suits the link's prior, or failing that the page's."""

        def default(link: Link) -> str:
            try:
                scale = {n: read_number(link[n]) if n in link else v for n, v in self.scale.items()}
                setting.read(text := self.usual(scale)[setting.name])
            except ValueError:
                return self.usual(self.scale)[setting.name]
            return text

        return replace(setting, default=default)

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
