"""What a conjugate model declares, beyond its mathematics, in order to get every view."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

import numpy as np

from core.bayes.distributions.base import Distribution, Real
from core.bayes.models.base import D, Model, P
from core.charts.densities import reach
from core.scenarios.fields import each, pair_of
from core.scenarios.form import Scenario
from core.scenarios.numbers import write_roughly
from core.scenarios.stops import round_step
from core.scenarios.values import Changed, Key, Values
from core.screens.page import Changes, Code
from core.text import counted
from core.views.common.reproduce import Formulas
from core.views.common.settings import PRIOR_MEAN, PRIOR_STRENGTH

CONFLICT = 0.005
"""Data this far into a tail of the prior predictive are at odds with the prior."""

Window = tuple[float, float]
"""The part of an axis that a chart always shows."""


class DefaultRivals(NamedTuple):
    """Other analysts' priors, each spelt as in a link and named as its setting is."""

    priors: str
    """For "Other priors": up to four, as MEAN:STRENGTH with commas between."""
    rival_mean: str
    rival_strength: str
    """Against as many data as the page opens with. It is scaled to the user's own."""
    gap: str
    """Two posterior means this close count as agreeing."""


class Example(ABC, Generic[P, D]):
    """A model, and the words in which a page teaches it.

    A subclass sets the six attributes that have no value here, and writes `describe_data` and
    `code`. Everything else has a default.
    """

    model: Model[P, D]
    statistics: tuple[Key[float], ...]
    """Where a link holds the data, in the order of `Model.from_totals`."""
    symbol: str
    unknown: str
    """In words, such as “chance of heads”."""
    unit: str
    """What the size of data and the strength of a prior are counted in, such as “flip”."""
    outcome: str
    """What the next observations yield, such as “heads”."""

    estimate = "estimate"
    """What the data's estimate is called."""
    likelihood = "chance of these data"
    """It completes “L(θ) is the …”."""
    why_area_is_one = "of these particular data"
    """It completes “Its area is 1 only because …”, where the likelihood's is."""
    weighed_by = "the observations that it is worth"
    """What `Model.weights` are, for the prior and for the data."""
    classical_interval = "Wald interval"
    classical_promise = "Wald's rule aims to hit"
    """It is followed by “in 95% of repeats”."""
    assumptions = ""
    """What a caption must state besides the prior and the data, such as “σ = 10”."""
    batch_sum = "sum"
    """What comes before the colon in a batch of observations."""
    batch_help = ""
    """Any more that must be said about typing a batch."""
    buttons: Mapping[str, str] = {}
    """Batches that "Step by step" adds at a click, by their labels."""
    formulas: Formulas | None = None
    """Lines that follow `code`. Without them, every view shares only its posterior."""
    shapes: tuple[str, ...] = ()
    """The prior's parameters that are shapes, and have a shape's limits."""
    shade = "interval"
    marks_means = False
    """Whether dotted lines mark the prior's and the posterior's means."""
    has_units = True
    """Whether a user's data can be on quite another scale than the page's prior."""

    @abstractmethod
    def describe_data(self, data: D) -> str:
        """Such as “7 heads in 10 flips”."""

    @abstractmethod
    def code(self, prior: P, data: D) -> Code:
        """Python that defines `posterior`; R that defines its mean `m`, `q` and `above`."""

    def derivation(self, prior: P, data: D) -> Sequence[tuple[str, str]]:
        """Named lines of working, up to where the posterior can be recognised."""
        return ()

    # Reading a link.

    def given(self, values: Values) -> "Example[Any, Any]":
        """The example for a link, where the link has a say in the model, as it has by σ."""
        return self

    def prior(self, values: Values) -> P:
        return self.model.prior(mean=values[PRIOR_MEAN], strength=values[PRIOR_STRENGTH])

    def data(self, values: Values) -> D:
        return self.model.from_totals(*(values[key] for key in self.statistics))

    def lacking(self, values: Values) -> str | None:
        """What a valid link must still be given before there is an answer, as a message."""
        return None

    def without_data(self, values: Values) -> Changed:
        """What stands in for the data until a lecturer reveals them."""
        # An improper prior has no axis of its own, and nothing to show.
        return dict.fromkeys(self.statistics, 0.0) if self.prior(values).proper else {}

    def on_another_scale(self, prior: P, data: D) -> bool:
        """Whether a user's own data had better go without the page's prior."""
        return self.has_units and bool(self.model.prior_predictive_tail(prior, data) < CONFLICT)

    def read_batch(self, text: str) -> tuple[float, ...]:
        """SUM:SIZE, or a single observation. Raises ValueError as a field's `read` does."""
        totals = pair_of(each(high=1e18), each(low=1, whole=True), missing="1")(text)
        try:
            self.batch(totals)
        except ValueError:
            raise ValueError(f"is impossible as {self.batch_sum}:{self.unit}s") from None
        return totals

    def batch(self, numbers: tuple[float, ...]) -> D:
        """From what `read_batch` gave."""
        return self.model.from_totals(*numbers)

    # Charts.

    def window(self, values: Values) -> Window:
        """Round numbers well beyond what the data, or failing them the prior, make likely."""
        data = self.data(values)
        guide = self.model.likelihood(data) if data.size else self.prior(values)
        (low, high), (least, most) = map(float, reach(guide, 5)), guide.support
        step = round_step(max(high - low, 1e-11 * abs(high)) / 10)
        return max(math.floor(low / step) * step, least), min(math.ceil(high / step) * step, most)

    def outcome_window(self, window: Window, size: float) -> Window:
        """For predictions, from the unknown's window. With NaN, the axis just fits the curves."""
        return math.nan, math.nan

    def drawn_prior(self, prior: P, data: D) -> tuple[Distribution, str]:
        """The curve that stands for a prior, and any proviso, such as “ if σ = 11.4”."""
        return prior, ""

    # Words and settings.

    def units(self, amount: Real) -> str:
        return counted(amount, self.unit)

    def worth(self, prior: P) -> str:
        """The data that a prior stands for."""
        return self.units(self.model.strength(prior))

    @property
    def axis_title(self) -> str:
        return f"{self.unknown}, {self.symbol}"

    def outcome_title(self, size: float) -> str:
        return f"{self.outcome} in the next {self.units(size).removeprefix('1 ')}"

    def more_summaries(self, posterior: P, scenario: Scenario) -> Mapping[str, Any]:
        """Keys that this model adds to the JSON."""
        return {}

    def default_rivals(self, values: Values, typical: float) -> DefaultRivals:
        """`typical` is the prior mean, unless the user's data are on another scale."""
        low, high = self.window(values)
        far = f"{low + (0.2 if typical > (low + high) / 2 else 0.8) * (high - low):.6g}"
        priors = f"{typical:.12g}:1,{typical:.12g}:20,{far}:5"
        return DefaultRivals(priors, far, "5", write_roughly((high - low) / 100, 1))

    def exercise(self, values: Values, rng: np.random.Generator) -> Changes:
        """A fresh problem for "Guess first", on the scale of a link's values."""
        low, high = self.window(values)
        mean, theta = low + (high - low) * rng.uniform(0.1, 0.9, 2)
        strength, size = rng.choice([2, 5, 10, 20], 2)
        totals = self.model.simulate(rng, theta, size).totals
        problem = {PRIOR_MEAN.name: f"{mean:.2g}", PRIOR_STRENGTH.name: str(strength)}
        return problem | {k.name: f"{x:.4g}" for k, x in zip(self.statistics, totals, strict=True)}
