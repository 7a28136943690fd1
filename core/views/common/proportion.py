"""The controls for a Beta prior and for trials, as every page on a proportion has them."""

from collections.abc import Callable, Mapping, Sequence

from core.bayes.distributions.base import Real
from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL
from core.limits import MAX_COUNT, MIN_SHAPE
from core.scenarios.fields import Link, Number
from core.scenarios.form import Rule
from core.scenarios.numbers import read_number, spelt, write_number
from core.scenarios.stops import Stops, evenly
from core.scenarios.values import Changed, Key, Values
from core.screens.page import Action, Panel
from core.views.common.parameters import textbook_parameters
from core.views.common.settings import strength_field

ALPHA, BETA = Key[Real]("alpha"), Key[Real]("beta")

_HUNDREDTHS = evenly(0.01, 0.99, 0.01)


def beta_prior(values: Values) -> Beta:
    return Beta(values[ALPHA], values[BETA])


def shape_past_limits(parameters: Mapping[str, Real], names: Sequence[str]) -> str | None:
    """The first of these shapes that is out of range, in words that follow “… give”."""
    for name in names:
        shape = parameters[name]
        if shape and not MIN_SHAPE * (1 - 1e-9) <= shape <= MAX_COUNT * (1 + 1e-9):
            return f"{name} = {shape:.3g}, which must be from {MIN_SHAPE} to {spelt(MAX_COUNT)}."
    return None


def shapes_within_limits(*names: str) -> Rule:
    """Mean and strength, each within its own limits, may still imply shapes beyond theirs."""

    def complaint(values: Values) -> str | None:
        excess = shape_past_limits(values.by_name, names)
        return excess and f"prior_mean and prior_strength give {excess}"

    return Rule(("prior_strength", "prior_mean"), complaint)


def shape_field(name: str, label: str, default: Real, help: str) -> Number:
    return Number(name, label, write_number(float(default)), help, low=MIN_SHAPE, or_zero=True)


def presets(beliefs: Mapping[str, tuple[str, str]]) -> list[Action]:
    return [
        Action(label, {"prior_mean": mean, "prior_strength": n}, f"Mean {mean}, strength {n}.")
        for label, (mean, n) in beliefs.items()
    ]


BETA_PARAMETERISATION = textbook_parameters(BINOMIAL, Beta)
BETA_RULE = shapes_within_limits("alpha", "beta")


def beta_panel(
    mean: str,
    strength: str,
    units: str,
    offered: Sequence[Action],
    stops: Stops | Callable[[Values], Stops] = _HUNDREDTHS,
) -> Panel:
    shapes = Beta.from_belief(mean=read_number(mean), strength=read_number(strength)).parameters
    help = "Your best guess before the data. Type any value, even a fraction such as 1/6."
    alpha = shape_field("alpha", "α", shapes["alpha"], "α is mean × strength: earlier successes.")
    beta = shape_field("beta", "β", shapes["beta"], "β is the rest: earlier failures.")
    rows: list[Number[Real]] = [
        Number("prior_mean", "Mean", mean, help, high=1, strictly=True, stops=stops),
        strength_field(strength, units),
    ]
    return Panel("Prior", [*rows, ("Beta(", alpha, ",", beta, ")")], presets=offered)


def unless_none(size: str, usual: str) -> Callable[[Link], str]:
    """A default for a sum: its usual value, or 0 where the link says that there are no data."""

    def default(link: Link) -> str:
        return "0" if link.get(size, "").strip() in ("0", "0.0") else usual

    return default


def trial_fields(
    successes: tuple[str, str, int], total: tuple[str, str, int]
) -> tuple[tuple[Number, Number], Rule]:
    """Two boxes, each from its name, label and default, and the rule between them."""
    (k, k_label, k_usual), (n, n_label, n_usual) = successes, total

    def complaint(values: Values) -> str | None:
        count, size = (values[field] for field in fields)
        return f"{k} = {count:,.0f} is more than {n} = {size:,.0f}." if count > size else None

    fields: tuple[Number, Number] = (
        Number(k, k_label, unless_none(n, str(k_usual)), "How many were successes.", whole=True),
        Number(n, n_label, str(n_usual), "How many trials there were in all.", whole=True),
    )
    return fields, Rule((k, n), complaint, last_resort="0")


def no_flips(_: Values) -> Changed:
    return {HEADS: 0.0, FLIPS: 0.0}


COIN_FLIPS, HEADS_RULE = trial_fields(("heads", "Heads", 7), ("flips", "in flips", 10))
HEADS, FLIPS = COIN_FLIPS
