"""The words for the Normal model with σ unknown."""

import math

import numpy as np

from core.bayes.distributions.base import Distribution
from core.bayes.distributions.normal_inverse_chi import NormalInverseChiSquared
from core.bayes.models.normal import NormalUnknownSigma, ReadingsWithSd, squares_between
from core.bayes.models.normal_mean import NormalMean
from core.charts.inks import Ink
from core.scenarios.form import Scenario
from core.scenarios.values import Changed, Key, Values
from core.screens.blocks import inked
from core.screens.page import Changes, Code
from core.screens.screen import Unanswerable
from core.text import choose, fraction, in_full, places_of, rounded
from core.views.common.reproduce import Formulas, code, number
from core.views.common.settings import PRIOR_STRENGTH
from core.views.common.summaries import location_of, named, summary
from core.views.models.normal_mean import AVERAGE, SIGMA, SIZE, ReadingsExample, written_sum

UNKNOWN = "unknown"
"""What a link says for a σ that is not known. It reads as NaN."""
SAMPLE_SD = Key[float]("sd")
PRIOR_SIGMA = Key[float | None]("prior_sigma")
PRIOR_SIGMA_STRENGTH = Key[float | None]("prior_sigma_strength")
USUAL_SIGMA = 10.0

_KEPT_GUESS = "guess of σ"
"""No name in links: it holds the scale of the chart while a lecturer withholds the readings."""
_FAR_OUT = 1e-6


@named.register
def _(belief: NormalInverseChiSquared) -> str:
    """As a t; or given σ, while nothing is believed of that."""
    location = location_of(belief.location, places_of(belief))
    as_t = f"t({location}, {rounded(belief.scale, 3)}², {rounded(belief.df)}\u00a0df)"
    given_sigma = f"N({rounded(belief.location, 10)}, σ²/{rounded(belief.strength, 3)})"
    return choose(belief.proper, as_t, choose(np.greater(belief.strength, 0), given_sigma, "flat"))


_FORMULAS = Formulas(
    likelihood=code(
        """
        estimate, area = average, 1
        own_df = sigma_strength + n - 1
        s = (within / own_df) ** 0.5  # sigma, from its prior and the readings' spread
        log_likelihood = lambda mu: stats.t.logpdf(average, own_df, mu, s / n**0.5)
        """,
        """
        estimate <- average; area <- 1
        own_df <- sigma_strength + n - 1
        s <- sqrt(within / own_df)  # sigma, from its prior and the readings' spread
        log_t <- function(mu, width) dt((average - mu) / width, own_df, log = TRUE) - log(width)
        log_likelihood <- function(mu) log_t(mu, s / sqrt(n))
        """,
    ),
    classical=code(
        """
        se = sd / n**0.5
        p_value = stats.t.sf(average, n - 1, threshold, se)
        """,
        "se <- sd / sqrt(n); p_value <- pt((average - threshold) / se, n - 1, lower.tail = FALSE)",
    ),
    margin=code(
        "margin = stats.t.ppf((1 + level) / 2, n - 1) * se",
        "margin <- qt((1 + level) / 2, n - 1) * se",
    ),
    evidence=code(
        """
        spread = s * (1 / strength + 1 / n) ** 0.5
        log_evidence = stats.t.logpdf(average, own_df, prior_mean, spread)
        """,
        "log_evidence <- log_t(prior_mean, s * sqrt(1 / strength + 1 / n))",
    ),
    predictive=code(
        """
        predictive = stats.t(df, location, sigma * (1 / (strength + n) + 1 / future) ** 0.5)
        predicted = predictive.mean(), predictive.std()
        """,
        """
        variance <- sigma^2 * (1 / (strength + n) + 1 / future) * df / (df - 2)
        predicted <- c(m, if (df > 2) sqrt(variance) else Inf)
        """,
    ),
)


def sigma_is_unknown(values: Values) -> bool:
    return math.isnan(values[SIGMA])


def _model(values: Values) -> NormalUnknownSigma:
    """A link whose σ is known has no prior on σ, unless it is left from before."""
    sigma, strength = values[PRIOR_SIGMA], values[PRIOR_SIGMA_STRENGTH]
    return NormalUnknownSigma(sigma or USUAL_SIGMA, strength or 0.0)


def _readings(values: Values) -> ReadingsWithSd:
    return ReadingsWithSd(values[AVERAGE], values[SIZE], values[SAMPLE_SD])


def _guess(values: Values) -> float:
    """Of σ, from its prior and the readings' spread; NaN where neither says anything."""
    guess = float(_model(values).sigma_from_spread(_readings(values)).scale)
    return values.by_name.get(_KEPT_GUESS) or guess or math.nan


def sigma_behind_prior_sd(values: Values) -> float:
    """The σ in strength = σ² / prior_sd².

    Where σ is unknown, its prior stands in for it, or without one the readings' own sd. Either
    way the prior for μ stays as wide as `prior_sd` says.
    """
    if not sigma_is_unknown(values):
        return values[SIGMA]
    model, guess = _model(values), _guess(values)
    return guess if guess > 0 and not model.prior_sigma_strength else float(model.prior_sigma)


class UnknownSigmaExample(ReadingsExample[NormalInverseChiSquared, ReadingsWithSd]):
    model: NormalUnknownSigma
    likelihood = "density of this average, given the readings' spread"
    why_area_is_one = "the t curve treats μ and the average alike"
    classical_interval = "t interval"
    classical_promise = "the t interval hits"
    formulas = _FORMULAS

    def __init__(self, model: NormalUnknownSigma, guess: float = math.nan) -> None:
        self.model, self.guess = model, guess
        self.assumptions = "σ unknown"
        if worth := model.prior_sigma_strength:
            self.assumptions += f" (prior {rounded(model.prior_sigma, 10)}, {rounded(worth)} df)"

    def given(self, values: Values) -> "UnknownSigmaExample":
        return UnknownSigmaExample(_model(values), _guess(values))

    @property
    def _guess_or_prior(self) -> float:
        return self.guess if self.guess > 0 else float(self.model.prior_sigma)

    def noise(self, values: Values) -> float:
        return float(f"{self._guess_or_prior:.1g}")

    def data(self, values: Values) -> ReadingsWithSd:
        return _readings(values)

    def lacking(self, values: Values) -> str | None:
        n = values[SIZE]
        if n > 1 and math.isnan(values[SAMPLE_SD]):
            return "To learn σ, give the readings themselves, or their sd beside their mean."
        if self.guess > 0:
            return None
        why = {0: "Without readings there is", 1: "One reading has"}.get(
            int(n), "Identical readings have"
        )
        return (
            f"{why} no spread to learn σ from. Give two readings that differ, a guess of σ "
            "that is worth more than 0 (prior_sigma_strength), or a known σ."
        )

    def without_data(self, values: Values) -> Changed:
        blanks = {AVERAGE: 0.0, SIZE: 0.0, SAMPLE_SD: math.nan, _KEPT_GUESS: self._guess_or_prior}
        if self.model.prior_sigma_strength:
            del blanks[_KEPT_GUESS]
        return blanks if values[PRIOR_STRENGTH] else {}

    def batch(self, numbers: tuple[float, ...]) -> ReadingsWithSd:
        data = self.model.from_totals(*numbers)
        if np.isnan(data.squares):
            total, size = map(in_full, numbers)
            raise Unanswerable(
                f"With σ unknown, the batch {total}:{size} needs its sd too, as SUM:SIZE:SD. "
                "If it was simulated, press Start over."
            )
        return data

    def drawn_prior(
        self, prior: NormalInverseChiSquared, data: ReadingsWithSd
    ) -> tuple[Distribution, str]:
        """With no prior on σ, that for μ has no width of its own, and borrows the readings'."""
        if self.model.prior_sigma_strength:
            return prior, ""
        drawn = NormalMean(self.guess).prior(mean=prior.location, strength=prior.strength)
        return drawn, f" if σ = {rounded(self.guess, 3)}"

    def on_another_scale(self, prior: NormalInverseChiSquared, data: ReadingsWithSd) -> bool:
        # Two readings hardly ever refute a prior, since a vast σ would explain any gap. So the gap
        # is also measured against the σ that their spread suggests.
        at_guess = NormalMean(self.guess)
        plain = at_guess.prior(mean=prior.location, strength=prior.strength)
        far_out = at_guess.prior_predictive_tail(plain, data) < _FAR_OUT
        return bool(far_out) or (not prior.df and super().on_another_scale(prior, data))

    def describe_data(self, data: ReadingsWithSd) -> str:
        return super().describe_data(data) + choose(data.df, f" with sd {rounded(data.sd, 3)}")

    def more_summaries(
        self, posterior: NormalInverseChiSquared, scenario: Scenario
    ) -> dict[str, object]:
        # The threshold is a value of μ.
        return {"sigma": {**summary(posterior.sigma, scenario), "p_above": None}}

    def derivation(
        self, prior: NormalInverseChiSquared, data: ReadingsWithSd
    ) -> list[tuple[str, str]]:
        posterior = self.model.update(prior, data)
        gap = squares_between(prior.location, prior.strength, data)
        strengths, strength = written_sum(prior.strength, data.size, digits=10)
        dfs, df = written_sum(prior.df, posterior.df - prior.df, digits=10)
        squares, total = written_sum(prior.squares, data.squares, gap)
        scale = inked(Ink.POSTERIOR, rounded(posterior.scale, 3))
        return [
            ("Strengths add", f"{strengths} = {strength}"),
            ("So do the df", f"{dfs} = {df}"),
            ("And squares, with the means' gap", f"{squares} = {total}"),
            ("Scale²", f"{fraction(total, f'{df} × {strength}')} ≈ {scale}²"),
        ]

    def code(self, prior: NormalInverseChiSquared, data: ReadingsWithSd) -> Code:
        mean, strength, sigma, worth = map(
            number, (prior.location, prior.strength, prior.sigma_scale, prior.df)
        )
        average, sd, n = map(number, np.nan_to_num([data.estimate, data.sd, data.size]))
        return code(
            f"""
            prior_mean, strength = {mean}, {strength}  # the prior for mu
            prior_sigma, sigma_strength = {sigma}, {worth}  # the prior for sigma
            average, sd, n = {average}, {sd}, {n}  # the data
            df = sigma_strength + n - (strength == 0)
            within = sigma_strength * prior_sigma**2 + (n - 1) * sd**2
            between = strength * n / (strength + n) * (average - prior_mean) ** 2
            sigma = ((within + between) / df) ** 0.5
            location = (strength * prior_mean + n * average) / (strength + n)
            posterior = stats.t(df, location, sigma / (strength + n) ** 0.5)
            """,
            f"""
            prior_mean <- {mean}; strength <- {strength}  # the prior for mu
            prior_sigma <- {sigma}; sigma_strength <- {worth}  # the prior for sigma
            average <- {average}; sd <- {sd}; n <- {n}  # the data
            df <- sigma_strength + n - (strength == 0)
            within <- sigma_strength * prior_sigma^2 + (n - 1) * sd^2
            between <- strength * n / (strength + n) * (average - prior_mean)^2
            sigma <- sqrt((within + between) / df)
            location <- (strength * prior_mean + n * average) / (strength + n)
            scale <- sigma / sqrt(strength + n)
            m <- if (df > 1) location else NA
            q <- function(p) location + scale * qt(p, df)
            above <- function(x) pt((x - location) / scale, df, lower.tail = FALSE)
            """,
        )

    def exercise(self, values: Values, rng: np.random.Generator) -> Changes:
        # Drawn without replacement, the readings are sure to have a spread.
        errors = rng.choice(np.arange(-15, 16), rng.choice([3, 4, 6]), replace=False)
        readings = ",".join(map(str, 100 + rng.choice([-15, 15]) + errors))
        belief = {"prior_mean": "100", "prior_strength": str(rng.choice([1, 4, 16]))}
        return {**belief, SIGMA.name: UNKNOWN, "data": readings}


UNKNOWN_SIGMA_EXAMPLE = UnknownSigmaExample(NormalUnknownSigma())
"""With no prior on σ. `given` has it with a link's own."""
