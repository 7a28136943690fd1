"""What the readings say of σ, and what taking it as known would do to the answer for μ."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.normal import Normal
from core.bayes.distributions.normal_inverse_chi import NormalInverseChiSquared
from core.bayes.models.normal import ReadingsWithSd
from core.bayes.models.normal_mean import NormalMean
from core.charts.densities import Curve, VerticalLine, densities, reach
from core.charts.inks import Ink, Stage
from core.charts.marks import Figure, Style
from core.scenarios.form import Scenario
from core.screens.blocks import inked, note
from core.screens.page import Code
from core.screens.screen import Screen, Stat, Unanswerable
from core.text import fixed, percent, places_of, region, rounded
from core.views.common.reproduce import SharedView, code, given, interval_code, script, section
from core.views.common.settings import PRIOR_SLIDERS, interval_of, level_name
from core.views.common.summaries import summary
from core.views.conjugate.analysis import Analysis, analyse
from core.views.models.normal import UNKNOWN_SIGMA_EXAMPLE, sigma_is_unknown
from core.views.models.normal_mean import SIGMA

_SIGMA = code(
    """
    posterior = stats.gengamma(df / 2, -2, scale=sigma * (df / 2) ** 0.5)  # scaled inverse chi
    print("median", posterior.median())
    """,
    """
    q <- function(p) sigma * sqrt(df / qchisq(p, df, lower.tail = FALSE))
    cat("median", q(0.5), "\\n")
    """,
)
_IF_KNOWN = code(
    "posterior = stats.norm(location, known_sigma / (strength + n) ** 0.5)",
    "q <- function(p) qnorm(p, location, known_sigma / sqrt(strength + n))",
)


class _Comparison(NamedTuple):
    analysis: Analysis
    """With σ unknown, even where the rest of the page knows it."""
    data: ReadingsWithSd
    prior: NormalInverseChiSquared
    posterior: NormalInverseChiSquared
    known_sigma: float
    """The link's σ, or else the best guess of it."""
    if_known: Normal


def _compare(scenario: Scenario) -> _Comparison:
    analysis = analyse(UNKNOWN_SIGMA_EXAMPLE, scenario)
    example = UNKNOWN_SIGMA_EXAMPLE.given(scenario.at_rest)
    prior, data = example.prior(scenario.values), example.data(scenario.at_rest)
    if not (data.size or prior.df):
        raise Unanswerable("This view needs readings, or a prior on σ.")
    sigma = example.guess if sigma_is_unknown(scenario.at_rest) else scenario[SIGMA]
    known = NormalMean(sigma)
    if_known = known.update(known.prior(mean=prior.location, strength=prior.strength), data)
    return _Comparison(analysis, data, prior, example.model.update(prior, data), sigma, if_known)


def _sigma_figure(both: _Comparison) -> Figure:
    scenario, sigma = both.analysis.scenario, both.posterior.sigma
    curves = [
        Curve(Ink.POSTERIOR, sigma, "posterior", 1.0, shaded=interval_of(sigma, scenario)),
        Curve(Ink.PRIOR, both.prior.sigma, "prior", 1.0, leads=False),
    ]
    sd = both.data.sd if both.data.df else np.nan
    lines = [VerticalLine(Ink.ESTIMATE, sd, f"sample sd {rounded(sd, 3)}")]
    guess = UNKNOWN_SIGMA_EXAMPLE.given(scenario.at_rest).guess
    about, title = "The posterior of σ.", "noise in one reading, σ"
    return densities(about, curves, lines, window=(0.0, 3.5 * guess), title=title)[-1]


def _mu_figure(both: _Comparison, if_known: str) -> Figure:
    analysis, style = both.analysis, Style(stage=Stage.POSTERIOR, dash=(4, 3), width=2.5)
    pieces = interval_of(both.posterior, analysis.scenario)
    curves = [
        Curve(Ink.POSTERIOR, both.posterior, "σ unknown", 1.0, shaded=pieces),
        Curve(Ink.RIVAL, both.if_known, if_known, -1.0, style=style),
    ]
    low, high = reach(analysis.likelihood) if both.data.size else analysis.window
    about = "The posterior of μ with σ unknown, and with σ taken as known."
    figure = analysis.figures(about, curves, [], window=(float(low), float(high)))[-1]
    return replace(figure, stage=Stage.POSTERIOR)


def draw_noise(scenario: Scenario) -> Screen:
    both = _compare(scenario)
    posterior, sigma, level = both.posterior, both.posterior.sigma, level_name(scenario)
    known = rounded(both.known_sigma, 3 if sigma_is_unknown(scenario.at_rest) else 10)
    [(low, high)] = narrow = interval_of(both.if_known, scenario)
    places, of_sigma = places_of(posterior), places_of(sigma)
    stats = [
        Stat(
            f"σ, {level} interval",
            region(interval_of(sigma, scenario), of_sigma),
            f"Given prior and data, σ lies here with probability {level}.",
            aside=f"median {fixed(sigma.median, of_sigma)}",
        ),
        Stat(
            "μ, σ unknown",
            region(interval_of(posterior, scenario), places),
            f"The {level} interval for the true value, with doubt about σ included.",
        ),
        Stat(
            f"μ, σ = {known}",
            region(narrow, places),
            f"The {level} interval for the true value, were σ known exactly.",
            Ink.RIVAL,
            label_stage=Stage.DATA,
        ),
    ]
    held = percent(posterior.prob_below(high) - posterior.prob_below(low))
    source = "the prior and the readings' sd, pooled," if both.prior.df else "the readings' sd,"
    guessed = sigma_is_unknown(scenario.at_rest)
    taking = f"Taking {source}" if guessed else "As in the other views, taking"
    story = (
        f"{taking} {inked(Ink.RIVAL, f'σ = {known}')}{',' * guessed} as known gives a “{level}” "
        f"interval. With {inked(Ink.POSTERIOR, 'σ unknown')}, μ is {held} likely to be in it."
    )
    screen = Screen(stats, [_sigma_figure(both), _mu_figure(both, f"σ = {known}")], [note(story)])
    return replace(screen, caption=f"{both.analysis.premises()} {screen.headline}.")


def _numbers(scenario: Scenario) -> dict[str, Any]:
    both = _compare(scenario)
    return {
        **both.analysis.example.more_summaries(both.posterior, scenario),
        "posterior": summary(both.posterior, scenario),
        "known_sigma": both.known_sigma,
        "if_known": summary(both.if_known, scenario),
    }


def _code(scenario: Scenario) -> Code:
    both = _compare(scenario)
    interval = interval_code(both.posterior, scenario)
    return script(
        scenario,
        both.analysis.example.code(both.prior, both.data),
        section("mu, with sigma unknown", interval),
        section("mu, with sigma known", given(known_sigma=both.known_sigma), _IF_KNOWN, interval),
        section("sigma", _SIGMA, interval),
    )


NOISE = SharedView("sigma", "Noise σ", draw_noise, live=PRIOR_SLIDERS, numbers=_numbers, code=_code)
