"""Other analysts' priors: defaults on the scale of the user's own numbers, and their limits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from core.bayes.numerics.rounding import to_places
from core.scenarios.fields import MAX_COUNT, Field, Link, pair_of
from core.scenarios.form import Form, Rule
from core.scenarios.numbers import read_number, write_number
from core.scenarios.values import Values
from core.text import places_of
from core.views.common.proportion import shape_past_limits
from core.views.common.settings import PRIOR_SLIDERS
from core.views.conjugate.pair import Pair

F = TypeVar("F", bound=Field)


@dataclass(frozen=True, eq=False)
class Rivals:
    pair: Pair
    own: Form
    """Of the page's prior and data alone."""

    def on_scale(self, setting: F) -> F:
        """With a default that suits the link's prior and data, or failing that the page's."""

        def default(link: Link) -> str:
            own = tuple(item for item in link.items() if item[0] in self.own.fields)
            try:
                setting.read(text := _suiting(self, own)[setting.name])
            except ValueError:
                return _suiting(self, ())[setting.name]
            return text

        return replace(setting, default=default)

    @cached_property
    def opening(self) -> Values:
        return self.own.read([]).values

    def past_limits(self, priors: Iterable[tuple[float, float]]) -> str | None:
        """What is wrong with the first (mean, strength) that the user's own prior could not be."""
        model = self.pair.model(self.opening)
        parameters = (model.prior(mean=m, strength=s).parameters for m, s in priors)
        return next(
            filter(None, (shape_past_limits(p, self.pair.shapes) for p in parameters)), None
        )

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
            excess = self.past_limits([(values["rival_mean"], values["rival_strength"])])
            return excess and f"rival_mean and rival_strength give {excess}"

        def of_others(values: Values) -> str | None:
            excess = self.past_limits(values["priors"])
            return excess and f"One of the priors gives {excess}"

        return Rule(("rival_strength", "rival_mean"), of_rival), Rule(("priors",), of_others)


def _typical(rivals: Rivals, values: Values) -> float:
    """The prior mean; but where the user's own data are on another scale, what they suggest."""
    pair, mean = rivals.pair, float(values["prior_mean"])
    (low, high), data, stock = pair.window(values), pair.data(values), pair.data(rivals.opening)
    entered = data.size and (data.sum, data.size) != (stock.sum, stock.size)
    if low <= mean <= high or not (entered or np.isnan(mean)):
        return mean
    likelihood = pair.model(values).likelihood(data)
    return float(to_places(likelihood.mean, places_of(likelihood)) or likelihood.mean)


@lru_cache(maxsize=8)
def _suiting(rivals: Rivals, own: tuple[tuple[str, str], ...]) -> Link:
    """Every default at once, since each reading of a link asks for each of them."""
    pair, values = rivals.pair, rivals.own.read(own).values
    usual = dict(pair.usual(values, _typical(rivals, values)))
    opening = float(pair.data(rivals.opening).size)
    size = float(pair.data(values).size) or opening
    # A rival who is as firm, against these data, as the page's rival is against the page's.
    strength = np.minimum(read_number(usual["rival_strength"]) * size / opening, MAX_COUNT)
    usual |= {"more": write_number(size), "rival_strength": write_number(float(f"{strength:.2g}"))}
    if not rivals.allows("{rival_mean}:{rival_strength}".format_map(usual)):
        usual |= {name: _suiting(rivals, ())[name] for name in ("rival_mean", "rival_strength")}
    if not rivals.allows(usual["priors"]):
        usual["priors"] = _suiting(rivals, ())["priors"]
    return usual
