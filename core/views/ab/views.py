"""The A/B test's views: two posteriors, their difference, and draws from them."""

from typing import Any

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Array, Real
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_difference import BetaDifference
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.models.two_arms import TwoArms
from core.charts.densities import (
    Curve,
    VerticalLine,
    covering_axis,
    densities,
    reach,
    vertical_lines,
)
from core.charts.inks import DOTTED, Ink, Stage
from core.charts.marks import Axis, Figure, area, items, label, line, rects, rules
from core.scenarios.form import Scenario
from core.scenarios.values import Values
from core.screens.blocks import inked, note, working
from core.screens.screen import Screen, Stat
from core.text import chance, choose, fixed, places_of, rounded
from core.views.ab.fields import CONTROL, DRAWS, TREATMENT
from core.views.common.proportion import beta_prior
from core.views.common.settings import generator, interval_of
from core.views.common.summaries import interval_stat, mean_stat, named, summary
from core.views.conjugate.tipping import Conclusion

_QUICK_DRAWS = 10_000
_OUTLINE = 36
_BINS = 50
_GAP = "treatment − control"


def _observed(values: Values) -> tuple[Trials, Trials]:
    control, treatment = (Trials(values[k], values[n]) for k, n in (CONTROL, TREATMENT))
    return control, treatment


def posteriors(values: Values, prior: Beta | None = None) -> TwoArms:
    return TwoArms.after(prior or beta_prior(values), *_observed(values))


def _window(values: Values) -> tuple[float, float]:
    axis = covering_axis([reach(BINOMIAL.likelihood(arm), 4.5) for arm in _observed(values)], "")
    return float(axis.low), float(axis.high)


def _arms_figure(scenario: Scenario, arms: TwoArms) -> Figure:
    side = np.where(arms.difference.mean < 0, -1.0, 1.0)
    curves = [
        Curve(
            Ink.PRIOR,
            beta_prior(scenario.values),
            "prior",
            leads=False,
            fitted=False,
            style={"width": 1.5},
        ),
        Curve(Ink.RIVAL, arms.control, "control", -side),
        Curve(Ink.POSTERIOR, arms.treatment, "treatment", side),
    ]
    observed = _observed(scenario.values)
    headroom = 0.55 / min(float(BINOMIAL.likelihood(arm).sd) for arm in observed)
    control, treatment = named(arms.control), named(arms.treatment)
    [figure] = densities(
        f"The posteriors: {control} for control, {treatment} for treatment.",
        curves,
        window=_window(scenario.values),
        title="success rate; dotted as observed",
        headroom=headroom,
        zoom=False,
    )
    marks = [*figure.marks]
    for c, arm in zip(curves[1:], observed, strict=True):
        inside = (figure.x.low <= arm.estimate) & (arm.estimate <= figure.x.high)
        at, top = np.where(inside, arm.estimate, np.nan), figure.y.high
        marks.append(rules(c.ink, at, 0.0, at, top, dash=DOTTED, width=2, stage=Stage.DATA))
        marks.append(
            label(
                c.ink,
                at,
                top,
                fixed(arm.estimate, places_of(BINOMIAL.likelihood(arm))),
                side=0.6 * c.side,
                bold=False,
                stage=Stage.DATA,
            )
        )
    return Figure(figure.about, figure.x, figure.y, marks)


def _outline(scenario: Scenario, gap: BetaDifference) -> tuple[Array, Array, Axis, Array]:
    """Points of the difference's density, and axes that the data alone hold still."""
    low, high, heights = gap.outline(_OUTLINE)
    x, y = low + (high - low) * items(np.linspace(0, 1, _OUTLINE)), np.atleast_2d(heights).T
    flat = posteriors(scenario.values, Beta(1.0, 1.0)).difference
    still = reach(flat, 4.4)
    zero: tuple[Real, Real] = (0.0, 0.0) if abs(flat.mean) < 12 * flat.sd else still
    return (
        x,
        y,
        covering_axis([still, zero, (low, high)], _GAP),
        np.fmax(0.5 / flat.sd, 1.15 * y.max(axis=0)),
    )


def _difference_figure(scenario: Scenario, gap: BetaDifference) -> Figure:
    x, y, axis, top = _outline(scenario, gap)
    marks = [
        area(Ink.GREY, x, y, right=0.0, opacity=0.35, stage=Stage.POSTERIOR),
        area(Ink.POSTERIOR, x, y, left=0.0, opacity=0.35),
        line(Ink.TEXT, x, y, name="difference", stage=Stage.POSTERIOR),
        *vertical_lines([VerticalLine(Ink.GREY, 0.0, "no difference")], axis, top),
    ]
    for ink, name, side in ((Ink.GREY, "control", -1.0), (Ink.POSTERIOR, "treatment", 1.0)):
        at = np.where(
            side * (axis.high if side > 0 else axis.low) > 0.25 * (axis.high - axis.low),
            axis.high if side > 0 else axis.low,
            np.nan,
        )
        for words, lift in ((name, 1.0), ("better", -0.8)):
            marks.append(
                label(ink, at, 0.6 * top, words, side=-side, lift=lift, stage=Stage.POSTERIOR)
            )
    about = "The difference, red where the treatment is better and grey where it is worse."
    return Figure(about, axis, Axis(0.0, top, "density"), marks)


def _better(arms: TwoArms) -> Stat:
    help = "The probability that the treatment's rate is the higher one, by integration."
    return Stat("P(treatment better)", chance(arms.p_treatment_better), help)


def _by_draws(wins: Array) -> Stat:
    share = wins.mean()
    if 0 < share < 1:
        error = f"± {rounded(np.sqrt(share * (1 - share) / wins.size), 1)}"
    else:
        error = "all of them" if share else "none of them"
    help = "The same, as the share of seeded draws that the treatment wins, ± its standard error."
    return Stat(f"By {wins.size:,} draws", chance(share, exact=True), help, aside=error, waits=True)


def _lift(lift: Array) -> str:
    """Two digits of its distance from 0 or from −100%, so that it is rounded to neither."""
    distance = 100 * np.minimum(np.abs(lift), 1 + lift)
    places = 1 - np.floor(np.log10(np.where(distance > 0, distance, 10.0)))
    return f"{choose(lift > 0, '+')}{fixed(100 * lift, np.clip(places, 0, 12).astype(int))}%"


def draw_arms(scenario: Scenario) -> Screen:
    arms = posteriors(scenario.values)
    gap = arms.difference
    _, wins = posteriors(scenario.at_rest).draw_contests(generator(scenario), _QUICK_DRAWS)
    places = places_of(gap)

    def loss(arm: str, value: Real) -> Stat:
        help = f"The success rate that you expect to give up by choosing the {arm}."
        return Stat(f"Loss, choosing {arm}", fixed(value, places + 1), help)

    help = "How far the treatment's posterior mean lies above the control's, relative to it."
    stats = [
        _better(arms),
        _by_draws(wins),
        Stat("Lift", _lift(arms.lift), help),
        loss("control", arms.loss_control),
        loss("treatment", arms.loss_treatment),
    ]
    control, treatment = (
        f"{inked(ink, named(arm))}, mean {fixed(arm.mean, places_of(arm))}"
        for ink, arm in ((Ink.RIVAL, arms.control), (Ink.POSTERIOR, arms.treatment))
    )
    story = (
        f"From the prior {inked(Ink.PRIOR, named(beta_prior(scenario.values)))}, the control "
        f"becomes {control}, and the treatment {treatment}."
    )
    return Screen(
        stats, [_arms_figure(scenario, arms), _difference_figure(scenario, gap)], [note(story)]
    )


def draw_draws(scenario: Scenario) -> Screen:
    arms = posteriors(scenario.values)
    gap = arms.difference
    draws, wins = arms.draw_contests(generator(scenario), int(scenario[DRAWS]))
    x, y, axis, top = _outline(scenario, gap)
    # Zero is an edge, so that no bar holds both a win and a loss.
    width = float(axis.high - axis.low) / _BINS
    edges = width * (np.floor(axis.low / width) + np.arange(_BINS + 2))
    # A loss too small for a float rounds to 0, and still belongs on the left.
    draws = np.where(wins, draws, np.minimum(draws, -1e-300))
    heights = np.histogram(draws, edges)[0] / (draws.size * width)
    top = np.fmax(top, 1.05 * heights.max())
    left, right = np.clip([edges[:-1], edges[1:]], axis.low, axis.high)
    marks = [
        rects(
            ink,
            items(left[part]),
            items(right[part]),
            items(heights[part]),
            opacity=0.5,
            name=name,
            stage=Stage.POSTERIOR,
        )
        for ink, name, part in ((Ink.GREY, "losses", left < 0), (Ink.POSTERIOR, "wins", left >= 0))
    ]
    marks.append(line(Ink.TEXT, x, y, name="exact", stage=Stage.POSTERIOR))
    marks.append(
        label(Ink.TEXT, x[y.argmax(), 0], y.max(), "exact", lift=1.5, stage=Stage.POSTERIOR)
    )
    marks += vertical_lines([VerticalLine(Ink.GREY, 0.0, "no difference")], axis, top)
    about = "A histogram of drawn differences, red above zero, under the exact curve."
    interval = interval_stat(gap, interval_of(gap, scenario), scenario)
    story = (
        "Draw one rate from each posterior, and subtract. "
        "The red share estimates P(treatment better)."
    )
    return Screen(
        [_better(arms), _by_draws(wins), mean_stat(gap, "Mean difference"), interval],
        [Figure(about, axis, Axis(0.0, top, "density"), marks)],
        [note(story)],
    )


def conclusion(scenario: Scenario) -> Conclusion:
    def probability(mean: Real, strength: Real) -> Array:
        prior = Beta.from_belief(mean=mean, strength=strength)
        return posteriors(scenario.values, prior).p_treatment_better

    return Conclusion(
        claim="treatment wins",
        opposite="control wins",
        probability=probability,
        now=posteriors(scenario.values).p_treatment_better,
        means=(0.005, 0.995),
        size=sum(float(arm.size) for arm in _observed(scenario.values)),
        units="visitors",
        detail=30,
    )


def setting(scenario: Scenario) -> str:
    control, treatment = (
        f"{arm.sum:,.0f} of {arm.size:,.0f}" for arm in _observed(scenario.values)
    )
    prior = named(beta_prior(scenario.values))
    return f"From the prior {prior}, the control gets {control} and the treatment {treatment}."


def question(scenario: Scenario) -> str:
    return f"{setting(scenario)} How likely is the treatment to be better?"


def worked(scenario: Scenario) -> Markup:
    arms = posteriors(scenario.values)
    gap = arms.difference
    places = places_of(gap)
    spread = f"mean {fixed(gap.mean, places)}, sd {fixed(gap.sd, places)}"
    above = inked(Ink.POSTERIOR, chance(arms.p_treatment_better))
    answer = (
        f"{named(arms.treatment)} − {named(arms.control)} has {spread}; {above} of it is above 0"
    )
    return working([("The answer", answer)])


def report(scenario: Scenario) -> dict[str, Any]:
    arms = posteriors(scenario.values)
    gap = arms.difference
    return {
        "control": summary(arms.control, scenario),
        "treatment": summary(arms.treatment, scenario),
        "difference": summary(gap, scenario),
        "p_treatment_better": arms.p_treatment_better,
        "loss_control": arms.loss_control,
        "loss_treatment": arms.loss_treatment,
        "lift": arms.lift,
    }
