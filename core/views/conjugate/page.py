"""A conjugate model's page: every view, its export and its code, from one declaration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np

from core.bayes.distributions.base import Real
from core.scenarios.fields import Choice, Field, ListOf, Number, Observations
from core.scenarios.form import Form, Parameterisation, Rule, Scenario
from core.scenarios.numbers import write_number
from core.scenarios.stops import Stops, covering
from core.scenarios.values import Changed, Values
from core.screens.page import Changes, Page, Panel, View, fields_of
from core.text import at_rest, places_of
from core.views.common.guess import PRIVATE
from core.views.common.settings import INTERVAL, LEVEL, PRIOR_MEAN, PRIOR_STRENGTH, SEED
from core.views.conjugate.analysis import AnyExample
from core.views.conjugate.by_hand import by_hand_view
from core.views.conjugate.classical import classical_view
from core.views.conjugate.example import Window
from core.views.conjugate.exercise import exercise_view
from core.views.conjugate.more_data import more_data_view
from core.views.conjugate.other_priors import other_priors_view
from core.views.conjugate.predict import predict_view
from core.views.conjugate.report import report, shared_code
from core.views.conjugate.rivals import Rivals
from core.views.conjugate.steps import steps_view
from core.views.conjugate.threshold_claim import threshold_claim_view
from core.views.conjugate.update import SHADE, update_view


def mean_stops(
    window: Callable[[Values], Window], least: float, most: float = np.inf
) -> Callable[[Values], Stops]:
    """Stops over the chart's window, which doubles until it holds the prior mean."""

    def stops(values: Values) -> Stops:
        (low, high), mean = window(values), values[PRIOR_MEAN]
        while mean > high:
            high += high - low
        while mean < low:
            low -= high - low
        return tuple(stop for stop in covering(low, min(high, most)) if least < float(stop) < most)

    return stops


def _proper_posterior(example: AnyExample, parameterisations: Sequence[Parameterisation]) -> Rule:
    def complaint(values: Values) -> str | None:
        chosen = example.given(values)
        data = chosen.data(values)
        if chosen.lacking(values) or chosen.model.update(chosen.prior(values), data).proper:
            return None
        told = at_rest(chosen.describe_data(data))
        return f"With {told}, a prior_strength or parameter of 0 leaves the posterior improper."

    strength = PRIOR_STRENGTH.name
    textbook = (name for way in parameterisations if strength in way.usual for name in way.other)
    return Rule((strength, *textbook), complaint)


def _no_data(example: AnyExample, lists: Sequence[Field], values: Values) -> Changed:
    """`lists` are the fields that list observations, of the page or of any view."""
    blanks = example.given(values).without_data(values)
    return {**blanks, **dict.fromkeys(lists, ())} if blanks else {}


def _refit(example: AnyExample, scenario: Scenario) -> Changes:
    """No prior at all, in place of one on another scale than a user's data."""
    values = scenario.values
    example = example.given(values)
    model, prior, data = example.model, example.prior(values), example.data(values)
    if example.lacking(values) or not example.on_another_scale(prior, data):
        return {}
    if not model.update(model.prior(mean=data.estimate, strength=0.0), data).proper:
        return {}
    centre = round(float(data.estimate), int(places_of(model.likelihood(data))))
    return {PRIOR_MEAN.name: write_number(centre), PRIOR_STRENGTH.name: "0"}


def conjugate_page(
    name: str,
    title: str,
    story: str,
    example: AnyExample,
    *,
    prior: Panel,
    data: Panel,
    threshold: Number,
    future: Number,
    parameterisations: tuple[Parameterisation, ...] = (),
    rules: tuple[Rule, ...] = (),
    more_views: Sequence[View] = (),
) -> Page:
    """`prior` starts with the sliders `prior_mean` and `prior_strength`, in that order."""
    mean, strength = (cast(Number[Real], row) for row in prior.rows[:2])
    options = {"interval": "the interval", "tail": "the tail"}
    help = "Which part of the posterior is shaded: the interval, or all above the threshold."
    shade = Choice(SHADE.name, "Shade", example.shade, help, options)
    more = Panel("More", [threshold, LEVEL, INTERVAL, shade], folded=True)

    rules = (*rules, _proper_posterior(example, parameterisations))
    own = fields_of([*prior.rows, *data.rows])
    rivals = Rivals(example, Form({field.name: field for field in own}, parameterisations, rules))
    observations = next((field for field in own if isinstance(field, Observations)), None)
    views = [
        update_view(example),
        by_hand_view(example),
        steps_view(example, threshold, observations),
        other_priors_view(rivals),
        threshold_claim_view(example, mean),
        more_data_view(rivals, mean, strength, least=future.low),
        classical_view(example),
        predict_view(example, future),
        *more_views,
        exercise_view(example, mean),
    ]
    by_name = {view.name: view for view in views}
    data_fields = fields_of([*data.rows, *(row for view in views for row in view.data_rows)])
    return Page(
        name,
        title,
        story,
        panels=[prior, data, more],
        views=views,
        report=partial(report, example, by_name),
        parameterisations=parameterisations,
        rules=(*rules, *rivals.rules),
        unseen=[SEED],
        code=partial(shared_code, example, by_name),
        refit=partial(_refit, example),
        private=PRIVATE,
        no_data=partial(_no_data, example, [f for f in data_fields if isinstance(f, ListOf)]),
    )
