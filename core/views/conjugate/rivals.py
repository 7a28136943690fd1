"""Other analysts' priors: defaults on the scale of the user's own numbers, and their limits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from core.bayes.numerics.rounding import to_places
from core.limits import MAX_COUNT
from core.scenarios.fields import Field, Link, pair_of
from core.scenarios.form import Form, Rule
from core.scenarios.numbers import read_number, write_number, write_roughly
from core.scenarios.values import Key, Values
from core.text import places_of
from core.views.common.proportion import shape_past_limits
from core.views.common.settings import PRIOR_MEAN, PRIOR_SLIDERS
from core.views.conjugate.analysis import AnyExample

F = TypeVar("F", bound=Field)

PRIORS = Key[tuple[tuple[float, float], ...]]("priors")
RIVAL_MEAN, RIVAL_STRENGTH = Key[float]("rival_mean"), Key[float]("rival_strength")


@dataclass(frozen=True, eq=False)
class Rivals:
    example: AnyExample
    own: Form
    """Of the page's prior and data alone."""

    def on_scale(self, setting: F) -> F:
        """With a default that suits the link's prior and data, or failing that the page's."""

        def default(link: Link) -> str:
            own = tuple(item for item in link.items() if item[0] in self.own.fields)
            try:
                setting.read(text := _default_values(self, own)[setting.name])
            except ValueError:
                return _default_values(self, ())[setting.name]
            return text

        return replace(setting, default=default)

    @cached_property
    def opening(self) -> Values:
        """What the page shows before any edit."""
        return self.own.read([]).values

    def past_limits(self, priors: Iterable[tuple[float, float]]) -> str | None:
        """What is wrong with the first (mean, strength) that the user's own prior could not be."""
        model, shapes = self.example.model, self.example.shapes
        parameters = (model.prior(mean=m, strength=s).parameters for m, s in priors)
        return next(filter(None, (shape_past_limits(p, shapes) for p in parameters)), None)

    def belief(self, text: str) -> tuple[float, float]:
        """Reads MEAN:STRENGTH, each within the limits of the user's own."""
        mean, strength = (self.own.fields[name] for name in PRIOR_SLIDERS)
        return pair_of(mean.read, strength.read)(text)

    def allows(self, beliefs: str) -> bool:
        try:
            return not self.past_limits(map(self.belief, beliefs.split(",")))
        except ValueError:
            return False

    @property
    def rules(self) -> tuple[Rule, Rule]:
        def of_rival(values: Values) -> str | None:
            excess = self.past_limits([(values[RIVAL_MEAN], values[RIVAL_STRENGTH])])
            return excess and f"rival_mean and rival_strength give {excess}"

        def of_others(values: Values) -> str | None:
            excess = self.past_limits(values[PRIORS])
            return excess and f"One of the priors gives {excess}"

        rival = RIVAL_STRENGTH.name, RIVAL_MEAN.name
        return Rule(rival, of_rival), Rule((PRIORS.name,), of_others)


def _typical(rivals: Rivals, example: AnyExample, values: Values) -> float:
    """The prior mean; but where the user's own data are on another scale, what they suggest."""
    mean, (low, high) = float(values[PRIOR_MEAN]), example.window(values)
    data, stock = example.data(values), rivals.example.data(rivals.opening)
    entered = data.size and (data.sum, data.size) != (stock.sum, stock.size)
    if low <= mean <= high or not (entered or np.isnan(mean)):
        return mean
    likelihood = example.model.likelihood(data)
    centre = likelihood.centre if likelihood.proper else data.estimate
    return float(to_places(centre, places_of(likelihood)) or centre)


@lru_cache(maxsize=8)
def _default_values(rivals: Rivals, own: tuple[tuple[str, str], ...]) -> Link:
    """Of all settings that follow the prior and data in `own`.

    Every reading of a link asks for each of them, so they are worked out together, and kept.
    """
    values = rivals.own.read(own).values
    example = rivals.example.given(values)
    others = example.default_rivals(values, _typical(rivals, example, values))
    opening = float(rivals.example.data(rivals.opening).size) or 1.0
    size = float(example.data(values).size) or opening
    # A rival who is as firm, against these data, as the page's rival is against the page's.
    strength = min(read_number(others.rival_strength) * size / opening, MAX_COUNT)
    others = others._replace(rival_strength=write_roughly(strength, 2))
    defaults = {**others._asdict(), "more": write_number(size)}
    for beliefs, keys in (
        (f"{others.rival_mean}:{others.rival_strength}", (RIVAL_MEAN, RIVAL_STRENGTH)),
        (others.priors, (PRIORS,)),
    ):
        if own and not rivals.allows(beliefs):
            defaults |= {key.name: _default_values(rivals, ())[key.name] for key in keys}
    return defaults
