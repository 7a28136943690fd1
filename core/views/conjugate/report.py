"""What a conjugate page gives to take away: its JSON, and its Python and R."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from core.bayes.distributions.discrete import Discrete
from core.scenarios.form import Scenario
from core.screens.page import VIEW, Code, View
from core.screens.screen import Unanswerable
from core.views.common.reproduce import SharedView, code, headline_code, script
from core.views.common.settings import FUTURE, LEVEL, THRESHOLD
from core.views.common.summaries import summary
from core.views.conjugate.analysis import Analysis, AnyExample, analyse

_LONGEST_PMF = 100_000


def _prediction(analysis: Analysis) -> dict[str, Any]:
    predictive = analysis.model.predictive(analysis.posterior, analysis.scenario[FUTURE])
    mean, sd = predictive.mean, predictive.sd
    prediction = {"mean": mean, "sd": sd, "interval": predictive.interval(analysis.scenario[LEVEL])}
    if not isinstance(predictive, Discrete):
        return prediction
    end = predictive.largest
    if np.isinf(end):  # the list runs until what is left is below about 1e-12
        end = mean + 12 * sd + 30 * sd**2 / mean
    pmf = predictive.density(np.arange(float(end) + 1)) if end <= _LONGEST_PMF else None
    return {**prediction, "pmf": pmf}


def _shown(
    view: View, scenario: Scenario, posterior: Mapping[str, Any]
) -> Mapping[str, Any] | None:
    """The open view's numbers; None if it has no answer."""
    try:
        return view.numbers(scenario) if isinstance(view, SharedView) else {"posterior": posterior}
    except Unanswerable:
        return None


def report(example: AnyExample, views: Mapping[str, View], scenario: Scenario) -> dict[str, Any]:
    analysis = analyse(example, scenario)
    model, prior, data = analysis.model, analysis.prior, analysis.data
    posterior = summary(analysis.posterior, scenario)
    return {
        "prior": summary(prior, scenario),
        "posterior": posterior,
        **analysis.example.more_summaries(analysis.posterior, scenario),
        "prior_weight": model.prior_weight(prior, data),
        "n": data.size,
        "log10_bayes_factor": model.log10_bayes_factor(prior, data, scenario[THRESHOLD]),
        "predictive": _prediction(analysis),
        "shown": _shown(views[scenario[VIEW]], scenario, posterior),
    }


def shared_code(example: AnyExample, views: Mapping[str, View], scenario: Scenario) -> Code:
    """The open view's own, if it has an answer; otherwise that of the page's posterior."""
    if isinstance(view := views[scenario[VIEW]], SharedView) and view.code:
        with suppress(Unanswerable):
            return view.code(scenario)
    try:
        analysis = analyse(example, scenario)
    except Unanswerable:
        return code(*["# There is no posterior yet. The page says what it needs."] * 2)
    start = analysis.example.code(analysis.prior, analysis.data)
    return script(scenario, headline_code(start, analysis.posterior, scenario))
