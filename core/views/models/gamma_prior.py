"""What the models with a Gamma prior on a rate share."""

from core.bayes.distributions.base import Real
from core.bayes.distributions.gamma import Gamma
from core.bayes.numerics.rounding import places_showing
from core.charts.inks import Ink
from core.scenarios.values import Key, Values
from core.screens.blocks import inked
from core.text import raised, trimmed
from core.views.conjugate.by_hand import power

SHAPE, RATE = Key[Real]("shape"), Key[Real]("rate")


def gamma_prior(values: Values) -> Gamma:
    return Gamma(values[SHAPE], values[RATE])


def _kernel(exponent: Real, rate: Real) -> str:
    return f"{power('λ', exponent)} e" + raised(f"−{trimmed(rate, places_showing(rate, 7))}λ")


def multiplied(prior: Gamma, events: Real, time: Real) -> list[tuple[str, str]]:
    """The lines of the derivation, for so many events in so much time."""
    product = _kernel(prior.shape - 1 + events, prior.rate + time)
    return [
        ("Likelihood", f"constant × {inked(Ink.LIKELIHOOD, _kernel(events, time))}"),
        ("Prior's kernel", inked(Ink.PRIOR, _kernel(prior.shape - 1, prior.rate))),
        ("Product", f"{product}, as exponents add"),
    ]
