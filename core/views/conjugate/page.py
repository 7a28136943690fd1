"""A conjugate pair's page: every view, its export and its code, from one declaration."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.discrete import Discrete
from core.charts.inks import Ink
from core.readers import Sample as UsersSample
from core.scenarios.fields import Choice, Field, Number
from core.scenarios.form import Form, Parameterisation, Rule, Scenario
from core.scenarios.numbers import write_number
from core.scenarios.stops import Stops, covering
from core.scenarios.values import Changed, Values
from core.screens.blocks import inked, working
from core.screens.page import Changes, Code, Page, Panel, View
from core.screens.screen import Unanswerable
from core.text import at_rest, places_of
from core.views.common.guess import PRIVATE, Exercise, guess_view
from core.views.common.reproduce import SharedView, headline_code, script
from core.views.common.settings import INTERVAL, LEVEL, SEED
from core.views.common.summaries import named, summary
from core.views.conjugate.by_hand import by_hand_view, weighted_average
from core.views.conjugate.classical import classical_view
from core.views.conjugate.more_data import more_data_view
from core.views.conjugate.other_priors import other_priors_view
from core.views.conjugate.pair import Pair
from core.views.conjugate.predict import predict_view
from core.views.conjugate.rivals import Rivals
from core.views.conjugate.steps import steps_view
from core.views.conjugate.tipping import Conclusion, tipping_code, tipping_view
from core.views.conjugate.update import CONFLICT, draw_update, update_view
from core.views.models.normal_mean import MAX_ABS_VALUE

_LONGEST_PMF = 100_000


def mean_stops(
    window: Callable[[Values], tuple[float, float]], least: float, most: float = np.inf
) -> Callable[[Values], Stops]:
    """Stops over the chart's window, which doubles until it holds the prior mean."""

    def stops(values: Values) -> Stops:
        low, high = window(values)
        while values["prior_mean"] > high:
            high += high - low
        while values["prior_mean"] < low:
            low -= high - low
        return tuple(stop for stop in covering(low, min(high, most)) if least < float(stop) < most)

    return stops


def _shown(
    view: View, scenario: Scenario, posterior: Mapping[str, Any]
) -> Mapping[str, Any] | None:
    """The open view's numbers; None if it has no answer."""
    try:
        return view.numbers(scenario) if isinstance(view, SharedView) else {"posterior": posterior}
    except Unanswerable:
        return None


def _report(pair: Pair, views: Mapping[str, View], scenario: Scenario) -> dict[str, Any]:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = pair.updating(scenario)
    predictive = model.predictive(posterior, scenario["future"])
    prediction: dict[str, Any] = {"mean": predictive.mean, "sd": predictive.sd}
    if isinstance(predictive, Discrete):
        # Without a greatest count, the list runs until what is left is below about 1e-12.
        end = predictive.mean + 12 * predictive.sd + 30 * predictive.sd**2 / predictive.mean
        end = scenario["future"] if np.isfinite(posterior.support[1]) else end
        prediction["pmf"] = predictive.density(np.arange(end + 1)) if end <= _LONGEST_PMF else None
    after = summary(posterior, scenario)
    return {
        "prior": summary(prior, scenario),
        "posterior": after,
        "prior_weight": model.prior_weight(prior, data),
        "n": data.size,
        "log10_bayes_factor": model.log10_bayes_factor(prior, data, scenario["threshold"]),
        "predictive": prediction,
        "shown": _shown(views[scenario["view"]], scenario, after),
    }


def _conclusion(pair: Pair, scenario: Scenario) -> Conclusion:
    model = pair.model(scenario.at_rest)
    (_, data, posterior), threshold = pair.updating(scenario), scenario["threshold"]
    low, high = pair.window(scenario.at_rest)
    least, most = pair.prior(scenario.at_rest).support
    # The map reaches past the threshold, unless that is too far off to be of any account.
    width, past = high - low, 2 * threshold - np.nan_to_num(data.estimate, nan=threshold)
    if abs(past - np.clip(past, low, high)) < 10 * width:
        low, high = min(low, float(past)), max(high, float(past))
    inset = width / 200
    possible = max(least + inset, -MAX_ABS_VALUE), min(most - inset, MAX_ABS_VALUE)
    return Conclusion(
        claim=pair.beyond(scenario),
        opposite=pair.beyond(scenario).replace(">", "<"),
        probability=lambda m, s: model.update(model.prior(mean=m, strength=s), data).prob_above(
            threshold
        ),
        now=posterior.prob_above(threshold),
        premises=pair.premises(scenario),
        means=(max(low, possible[0]), min(high, possible[1])),
        possible_means=possible,
        size=float(data.size),
        units=f"{pair.unit}s",
    )


def _exercise(pair: Pair, mean: Number) -> Exercise:
    def question(scenario: Scenario) -> str:
        model, (prior, data, _) = pair.model(scenario.at_rest), pair.updating(scenario)
        worth = pair.units(model.strength(prior))
        start = f"Your prior is {named(prior)}, worth {worth}."
        return f"{start} You see {pair.told(model, data)}. Where is the posterior mean?"

    def worked(scenario: Scenario) -> Markup:
        result = inked(Ink.POSTERIOR, named(pair.updating(scenario).posterior))
        return working([("The answer", f"{result} has mean {weighted_average(pair, scenario)}")])

    help = "Where you expect the posterior mean."
    return Exercise(
        question=question,
        guess=replace(mean, name="guess", label="Your guess", default=None, help=help),
        picture=partial(draw_update, pair),
        worked=worked,
        another=pair.exercise,
        on_axis=True,
    )


def _no_data(pair: Pair, values: Values) -> Changed:
    if not pair.prior(values).proper:  # it has no axis of its own, and nothing to show
        return {}
    return {**dict.fromkeys(pair.statistics, 0.0), "data": (), "added": (), "others": None}


def _refit(pair: Pair, scenario: Scenario, own: UsersSample) -> Changes:
    """For a user's data: their own spread for σ, and no prior in place of one that they refute."""
    model = pair.model(scenario.at_rest)
    prior, data, _ = pair.updating(scenario)
    changes: dict[str, str | None] = {}
    if own.sd > 0 and not 1 / 3 < own.sd / scenario["sigma"] < 3:
        changes["sigma"] = write_number(float(f"{own.sd:.2g}"))
        model = pair.model(scenario.values.but({"sigma": own.sd}))
    if (
        np.isinf(prior.support[1])
        and data.sum
        and model.prior_predictive_tail(prior, data) < CONFLICT
    ):
        centre = write_number(round(float(data.estimate), int(places_of(model.likelihood(data)))))
        changes |= {"prior_mean": centre, "prior_strength": "0"}
    return changes


def _code(pair: Pair, views: Mapping[str, View], scenario: Scenario) -> Code:
    """The open view's own, if it has an answer; otherwise that of the page's posterior."""
    model = pair.model(scenario.at_rest)
    if isinstance(view := views[scenario["view"]], SharedView) and view.code:
        with suppress(Unanswerable):
            return view.code(scenario)
    prior, data, posterior = pair.updating(scenario)
    return script(scenario, headline_code(pair.code(model, prior, data), posterior, scenario))


def conjugate_page(
    name: str,
    title: str,
    story: str,
    pair: Pair,
    *,
    prior: Panel,
    data: Panel,
    threshold: Number,
    future: Number,
    parameterisations: tuple[Parameterisation, ...],
    rules: tuple[Rule, ...],
    more_views: Sequence[View] = (),
) -> Page:
    """`prior` holds the sliders `prior_mean` and `prior_strength`, in that order."""
    mean, strength = (row for row in prior.rows[:2] if isinstance(row, Number))
    options = {"interval": "the interval", "tail": "the tail"}
    help = "Which part of the posterior is shaded: the interval, or all above the threshold."
    shade = Choice("shade", "Shade", pair.shade, help, options)
    more = Panel("More", [threshold, LEVEL, INTERVAL, shade], folded=True)

    def improper(values: Values) -> str | None:
        model, sample = pair.model(values), pair.data(values)
        if model.update(pair.prior(values), sample).proper:
            return None
        told = at_rest(pair.told(model, sample))
        return f"With {told}, a prior_strength or parameter of 0 leaves the posterior improper."

    parameters = [
        name for either in parameterisations[:1] for name in either.other if name != strength.name
    ]
    rules = (*rules, Rule((strength.name, *parameters), improper))
    cells = (row if isinstance(row, tuple) else (row,) for row in (*prior.rows, *data.rows))
    own = {cell.name: cell for row in cells for cell in row if isinstance(cell, Field)}
    rivals, conclusion = (
        Rivals(pair, Form(own, parameterisations, rules)),
        partial(_conclusion, pair),
    )
    views = [
        update_view(pair),
        by_hand_view(pair),
        steps_view(pair, threshold),
        other_priors_view(rivals),
        replace(tipping_view(conclusion, "95%"), code=partial(tipping_code, pair, conclusion)),
        more_data_view(rivals, mean, strength, least=future.low),
        classical_view(pair),
        predict_view(pair, future),
        *more_views,
        guess_view(_exercise(pair, mean)),
    ]
    by_name = {view.name: view for view in views}
    return Page(
        name,
        title,
        story,
        panels=[prior, data, more],
        views=views,
        report=partial(_report, pair, by_name),
        parameterisations=parameterisations,
        rules=(*rules, *rivals.rules),
        unseen=[SEED],
        code=partial(_code, pair, by_name),
        refit=partial(_refit, pair),
        private=PRIVATE,
        no_data=partial(_no_data, pair),
    )
