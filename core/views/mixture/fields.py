"""The settings of the page `mixture`."""

from core.bayes.distributions.base import Real
from core.limits import MIN_SHAPE
from core.scenarios.fields import ListOf, Number, each
from core.scenarios.stops import Stops, evenly
from core.scenarios.values import Values
from core.views.common.reweighing import weights_field

MAX_BETAS = 20


def _stops(values: Values) -> Stops:
    """Fewer for many Betas, since each stop has every hump's outline."""
    count = len(values[ALPHAS])
    return evenly(0, 1, 0.02 if count == 1 else 0.05 if count <= 8 else 0.1)


def _shapes(name: str, label: str, help: str) -> ListOf:
    return ListOf(name, label, "1", help, each(low=MIN_SHAPE), most=MAX_BETAS)


_HELP = "The prior probability that θ is exactly this one value. The Betas share the rest."
SPIKE_WEIGHT = Number[Real](
    "spike_weight", "Probability on one value", "0.5", _HELP, high=1, stops=_stops
)
_HELP = "Where the point mass sits. 0.5 is a perfectly fair coin."
SPIKE = Number[Real]("spike", "That value of θ", "0.5", _HELP, high=1, stops=_stops)
ALPHAS = _shapes("alphas", "α of each", "Each Beta's α, such as 6, 14. Beta(1, 1) is flat.")
BETAS = _shapes("betas", "β of each", "Each Beta's β, in the same order, such as 14, 6.")
_HELP = "How the Betas share what the point mass leaves. They are scaled to add up to 1."
WEIGHTS = weights_field("Weights (equal if blank)", _HELP, MAX_BETAS)
