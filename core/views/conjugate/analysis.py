"""An example worked for one scenario: what every shared view starts from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from core.bayes.distributions.base import Parametric
from core.bayes.models.base import Data, Model
from core.charts.densities import Curve, VerticalLine, densities
from core.charts.inks import Ink
from core.charts.marks import Figure
from core.scenarios.form import Scenario
from core.screens.screen import Unanswerable
from core.text import at_rest, choose
from core.views.common.reproduce import Formulas
from core.views.common.settings import THRESHOLD
from core.views.common.summaries import named
from core.views.conjugate.example import Example, Window

AnyExample = Example[Any, Any]
R = TypeVar("R")


@dataclass(frozen=True)
class Analysis:
    """Under a sweep, the prior and the posterior have an entry for each frame."""

    example: AnyExample
    scenario: Scenario
    prior: Parametric
    data: Data
    window: Window

    @property
    def model(self) -> Model[Parametric, Data]:
        return self.example.model

    @cached_property
    def posterior(self) -> Parametric:
        return self.model.update(self.prior, self.data)

    @cached_property
    def likelihood(self) -> Parametric:
        """Rescaled to area 1."""
        return self.model.likelihood(self.data)

    @property
    def formulas(self) -> Formulas:
        if self.example.formulas is None:
            raise Unanswerable("This model has no code for this view.")
        return self.example.formulas

    def require_data(self) -> None:
        if not self.data.size:
            raise Unanswerable(f"This view needs data: enter at least one {self.example.unit}.")

    def premises(self, data: Data | None = None, *, drawn: bool = False) -> str:
        """How a caption starts: the prior, and the page's data unless others are given.

        `drawn` says that the figure has the prior's curve.
        """
        example = self.example
        given = filter(None, [example.describe_data(data or self.data), example.assumptions])
        return at_rest(f"Prior {named(self.prior)}{self.drawn_as * drawn}; {', '.join(given)}.")

    @property
    def claim(self) -> str:
        """Such as “θ > 1/6”."""
        return f"{self.example.symbol} > {self.scenario.text(THRESHOLD)}"

    @property
    def threshold_line(self) -> VerticalLine:
        return VerticalLine(Ink.GREY, self.scenario[THRESHOLD], "threshold")

    def as_drawn(self, prior: Curve) -> Curve:
        """The prior's curve, or what the example draws for it. With no posterior, it leads."""
        drawn, _ = self.example.drawn_prior(self.prior, self.data)
        return replace(prior, of=drawn, leads=not self.posterior.proper.any())

    @property
    def drawn_as(self) -> str:
        """Such as “, drawn as if σ = 11.4”, where the prior's curve is only a stand-in."""
        drawn, proviso = self.example.drawn_prior(self.prior, self.data)
        return choose(drawn.proper, f", drawn as{proviso}") if proviso else ""

    def figures(
        self, about: str, curves: Sequence[Curve], lines: Sequence[VerticalLine], **options: Any
    ) -> list[Figure]:
        """`densities` on the unknown's own axis."""
        options = {"title": self.example.axis_title, "window": self.window, **options}
        return densities(about, curves, lines, **options)


def analyse(example: AnyExample, scenario: Scenario, *, in_part: bool = False) -> Analysis:
    """With `in_part` more data are to come, so the link's own need not give an answer."""
    values = scenario.at_rest
    example = example.given(values)
    if not in_part and (message := example.lacking(values)):
        raise Unanswerable(message)
    prior = example.prior(scenario.values)
    return Analysis(example, scenario, prior, example.data(values), example.window(values))


def analysing(example: AnyExample, use: Callable[[Analysis], R]) -> Callable[[Scenario], R]:
    """A function of an analysis as a function of a scenario, which is what a view takes."""
    return lambda scenario: use(analyse(example, scenario))
