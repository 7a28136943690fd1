"""“Tipping point” for a conjugate model, whose claim is that the unknown exceeds the threshold."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.bayes.distributions.base import Array, Real
from core.scenarios.fields import Number
from core.screens.page import Code
from core.views.common.reproduce import TAIL, SharedView, script, section
from core.views.common.settings import PRIOR_MEAN, PRIOR_STRENGTH, THRESHOLD
from core.views.conjugate.analysis import Analysis, AnyExample, analysing
from core.views.conjugate.tipping import Conclusion, tipping_numbers, tipping_view


def _conclusion(mean: Number[Real], analysis: Analysis) -> Conclusion:
    model, data, threshold = analysis.model, analysis.data, analysis.scenario[THRESHOLD]
    (low, high), (least, most) = analysis.window, analysis.prior.support
    # The map reaches past the threshold, unless that is too far off to be of any account.
    width, past = high - low, 2 * threshold - np.nan_to_num(data.estimate, nan=threshold)
    if abs(past - np.clip(past, low, high)) < 10 * width:
        low, high = min(low, float(past)), max(high, float(past))
    inset = width / 200
    possible = max(least + inset, mean.low), min(most - inset, mean.high)

    def probability(mean: Real, strength: Real) -> Array:
        return model.update(model.prior(mean=mean, strength=strength), data).prob_above(threshold)

    return Conclusion(
        claim=analysis.claim,
        opposite=analysis.claim.replace(">", "<"),
        probability=probability,
        now=analysis.posterior.prob_above(threshold),
        premises=analysis.premises(),
        means=(max(low, possible[0]), min(high, possible[1])),
        possible_means=possible,
        size=float(data.size),
        units=f"{analysis.example.unit}s",
    )


def _code(field: Number[Real], analysis: Analysis) -> Code:
    """The claim's probability under the user's prior, and under each prior that tips it."""
    example, scenario, data = analysis.example, analysis.scenario, analysis.data
    found = tipping_numbers(_conclusion(field, analysis), scenario)
    cases = [section("Your prior", example.code(analysis.prior, data), TAIL)]
    for name, mean, strength in (
        ("mean", found["tipping_mean"], scenario[PRIOR_STRENGTH]),
        ("strength", scenario[PRIOR_MEAN], found["tipping_strength"]),
    ):
        if not np.isnan(mean + strength):
            start = example.code(analysis.model.prior(mean=mean, strength=strength), data)
            cases.append(section(f"At the {name} that tips it", start, TAIL))
    return script(scenario, *cases)


def threshold_claim_view(example: AnyExample, mean: Number[Real]) -> SharedView:
    """A tipping point is sought within the limits of `mean`."""
    view = tipping_view(analysing(example, partial(_conclusion, mean)), "95%")
    return replace(view, code=analysing(example, partial(_code, mean)))
