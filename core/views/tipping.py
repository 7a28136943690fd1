"""A map of the conclusion over all priors, and the nearest prior that overturns it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import ndtri

from ..bayes.distribution import Array, Real
from ..bayes.sensitivity import nearest_flip
from ..charts.inks import Stage
from ..charts.marks import Axis, Figure, Mark, dots, items, label, line, log_axis, polygon
from ..scenarios.fields import Number
from ..scenarios.form import Scenario
from ..screens.page import View
from ..screens.screen import Screen, Stat, note
from ..text import chance, choose, fixed, places_for, rounded
from .settings import PRIOR_SLIDERS

_WEAKEST = 0.1


@dataclass(frozen=True, kw_only=True)
class Conclusion:
    claim: str
    opposite: str
    probability: Callable[[Real, Real], Array]
    """Of the claim after the data, from the prior's mean and strength."""
    means: tuple[float, float]
    size: float
    """Of the data, in `units`."""
    units: str
    detail: int = 80
    """Points along each side of the map."""


def _regions(
    conclusion: Conclusion, bar: float, means: Array, logs: Array, marker: tuple[Real, Real]
) -> list[Mark]:
    import contourpy

    # Contours are nearly straight on the probit scale, so a coarse grid places them well.
    chances = conclusion.probability(means[None, :], 10 ** logs[:, None])
    scores = np.clip(ndtri(chances), -40, 40)
    contours = contourpy.contour_generator(means, logs, scores, fill_type="OuterOffset")
    edge, marks = float(ndtri(bar)), []
    for ink, name, low, high in (
        ("posterior", f"sure: {conclusion.claim}", edge, 50),
        ("rival", f"sure: {conclusion.opposite}", -50, -edge),
        ("grey", "undecided", -edge, edge),
    ):
        if ink != "grey":
            for ring in map(np.asarray, contours.filled(low, high)[0]):
                marks.append(polygon(ink, items(ring[:, 0]), items(ring[:, 1])))
            for path in map(np.asarray, contours.lines(low if low > 0 else high)):
                marks.append(line(ink, items(path[:, 0]), items(path[:, 1]), name=name))
        # The name goes in the middle of the region's widest row, off the map's edges.
        inside = (low <= scores) & (scores <= high)
        margin = len(logs) // 10
        widths = inside[margin:-margin].sum(axis=1)
        if widths.max() > len(means) / 12:
            wide = np.flatnonzero(widths >= 0.9 * widths.max())
            rows = margin + wide[[len(wide) // 2, 0, -1]]
            (at, *ats), (height, lowest, highest) = (
                [np.median(means[inside[r]]) for r in rows],
                logs[rows],
            )
            # It steps aside for the marker.
            near = np.abs(marker[0] - at) < 0.25 * np.ptp(means)
            near &= np.abs(marker[1] - height) < 0.1 * np.ptp(logs)
            down = marker[1] - lowest > highest - marker[1]
            at = np.where(near, np.where(down, *ats), at)
            height = np.where(near, np.where(down, lowest, highest), height)
            marks.append(label(ink, at, height, name, lift=0, stage=Stage.POSTERIOR))
    return marks


def draw_tipping(about: Callable[[Scenario], Conclusion], scenario: Scenario) -> Screen:
    conclusion, bar = about(scenario), scenario["bar"]
    mean, strength = scenario["prior_mean"], scenario["prior_strength"]
    rest = scenario.at_rest
    strongest = max(1000.0, 100 * conclusion.size, 2 * rest["prior_strength"])
    y = log_axis(_WEAKEST, min(strongest, 2e9), f"prior strength, in {conclusion.units}")
    low = np.fmin(conclusion.means[0], rest["prior_mean"])
    high = np.fmax(conclusion.means[1], rest["prior_mean"])
    means = np.linspace(low, high, conclusion.detail)
    logs = np.linspace(y.low, y.high, conclusion.detail)

    def holds(mean: Real, strength: Real) -> Array:
        return np.asarray(conclusion.probability(mean, strength) >= bar)

    here = np.log10(np.maximum(strength, _WEAKEST))
    scan = slice(None, None, 3)
    by_mean = nearest_flip(holds, np.append(means[scan], high), mean, strength)
    by_log = nearest_flip(lambda g, m: holds(m, 10**g), np.append(logs[scan], y.high), here, mean)

    on_map = np.where((low <= mean) & (mean <= high), mean, np.nan)
    marks = [
        *_regions(conclusion, bar, means, logs, (mean, here)),
        dots("text", by_mean, here, 50, hollow=True, stage=Stage.POSTERIOR),
        dots("text", on_map, by_log, 50, hollow=True, stage=Stage.POSTERIOR),
        dots("prior", on_map, here, 170, name="your prior"),
        label("prior", on_map, here, "your prior", side=1.1, lift=-1.2),
    ]
    about_map = f"The conclusion for every prior mean and strength: is {conclusion.claim}?"
    figure = Figure(about_map, Axis(low, high, "prior mean"), y, marks)

    now, sure = conclusion.probability(mean, strength), f"{rounded(100 * bar, 6)}% sure"
    mean_text = fixed(by_mean, places_for(by_mean, (high - low) / 10))
    strength_text = rounded(10**by_log, 3)
    ways = choose(~np.isnan(by_mean), f"a prior mean of {mean_text}")
    ways += choose(~np.isnan(by_mean + by_log), ", or at ")
    ways += choose(~np.isnan(by_log), f"a strength of {strength_text} {conclusion.units}")
    alone = "Neither slider alone changes that, anywhere on this map."
    verdict = (
        f"You are {choose(now >= bar, 'at least', 'less than')} {sure} that {conclusion.claim}. "
    )
    verdict += choose(np.isnan(by_mean) & np.isnan(by_log), alone, f"That changes at {ways}.")
    stats = [
        Stat(f"P({conclusion.claim})", chance(now), "After the data, with your prior."),
        Stat("Tips at prior mean", mean_text, "With the strength as it is."),
        Stat("Tips at strength", strength_text, "With the prior mean as it is."),
    ]
    return Screen(stats, [figure], [note(verdict)])


def tipping_view(about: Callable[[Scenario], Conclusion], bar: str) -> View:
    help = "The posterior probability at which you would call the matter settled."
    field = Number("bar", "Sure means", bar, help, low=0.5, high=1, strictly=True, percent=True)
    draw = partial(draw_tipping, about)
    return View("tipping", "Tipping point", draw, live=PRIOR_SLIDERS, rows=[field])
