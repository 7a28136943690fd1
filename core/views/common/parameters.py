"""A prior's textbook parameters, as the other way to give its mean and strength."""

from dataclasses import fields
from typing import Any

from core.bayes.models.base import Model, P
from core.scenarios.form import Parameterisation
from core.scenarios.values import Changed, Values
from core.views.common.settings import PRIOR_MEAN, PRIOR_SLIDERS, PRIOR_STRENGTH


def textbook_parameters(model: Model[P, Any], family: type[P]) -> Parameterisation:
    """The model says what the strength is, so the boxes and the sliders cannot disagree."""
    names = tuple(field.name for field in fields(family))  # type: ignore[arg-type]

    def textbook(values: Values) -> Changed:
        return model.prior(mean=values[PRIOR_MEAN], strength=values[PRIOR_STRENGTH]).parameters

    def belief(values: Values) -> Changed:
        prior = family(*(values.by_name[name] for name in names))
        return {PRIOR_MEAN: float(prior.mean), PRIOR_STRENGTH: float(model.strength(prior))}

    return Parameterisation(PRIOR_SLIDERS, names, textbook, belief)
