"""Links to the conjugate pages, each with its answers from scipy.stats and none from priorlab."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy import stats


@dataclass(frozen=True)
class Case:
    """A prior's mean and strength, and `size` observations that add up to `total`."""

    page: str
    mean: float
    strength: float
    total: float
    size: float
    threshold: float
    sigma: float = 1.0
    opening: bool = False
    """Whether these are the page's defaults, which the link then leaves out."""

    classical_interval = "Wald"

    def link(self, view="update", **more):
        prior = {"prior_mean": self.mean, "prior_strength": self.strength}
        own = {**prior, **self._data(), "threshold": self.threshold}
        settings = {"view": view, **({} if self.opening else own), **more}
        return f"{self.page}?" + "&".join(f"{name}={value}" for name, value in settings.items())

    def but(self, **changes):
        return replace(self, opening=False, **changes)

    def plus(self, total):
        """A batch as large as the data, as a link spells it, and the case after it."""
        return f"{total}:{self.size}", self.but(total=self.total + total, size=2 * self.size)

    def resized(self, size):
        return self.but(total=self.total * size / self.size, size=size)

    @property
    def estimate(self):
        return self.total / self.size

    @property
    def confidence(self):
        """Its central intervals are the classical ones."""
        return stats.norm(self.estimate, self.standard_error)

    @property
    def prior_weight(self):
        return self.strength / (self.strength + self.size)

    @property
    def prior(self):
        return self._belief(self.mean * self.strength, self.strength)

    @property
    def posterior(self):
        return self._belief(self.mean * self.strength + self.total, self.strength + self.size)

    @property
    def tail(self):
        return self.posterior.sf(self.threshold)

    def predictives(self, future):
        """Before and after the data."""
        total, size = self.mean * self.strength, self.strength
        after = self._next(total + self.total, size + self.size, future)
        return self._next(total, size, future), after


class Binomial(Case):
    def _data(self):
        names = {"coin": ("heads", "flips"), "die": ("sixes", "rolls")}[self.page]
        return dict(zip(names, (self.total, self.size), strict=True))

    def _belief(self, total, size):
        return stats.beta(total, size - total)

    def _next(self, total, size, future):
        return stats.betabinom(future, total, size - total)

    @property
    def rescaled_likelihood(self):
        return stats.beta(self.total + 1, self.size - self.total + 1)

    def likelihood(self, theta):
        return stats.binom.pmf(self.total, self.size, np.clip(theta, 0, 1))

    @property
    def evidence(self):
        return self.predictives(self.size)[0].pmf(self.total)

    @property
    def standard_error(self):
        return (self.estimate * (1 - self.estimate) / self.size) ** 0.5

    @property
    def p_value(self):
        return stats.binom.sf(self.total - 1, self.size, self.threshold)


class Poisson(Case):
    def _data(self):
        return {"total": self.total, "n": self.size}

    def _belief(self, total, size):
        return stats.gamma(total, scale=1 / size)

    def _next(self, total, size, future):
        return stats.nbinom(total, size / (size + future))

    @property
    def rescaled_likelihood(self):
        return self._belief(self.total + 1, self.size)

    def likelihood(self, rate):
        return stats.poisson.pmf(self.total, self.size * np.maximum(rate, 0))

    @property
    def evidence(self):
        return self.predictives(self.size)[0].pmf(self.total)

    @property
    def standard_error(self):
        return self.total**0.5 / self.size

    @property
    def p_value(self):
        return stats.poisson.sf(self.total - 1, self.size * self.threshold)


class Exponential(Poisson):
    """`size` waits that last `total`. The prior is worth `strength` waits."""

    @property
    def estimate(self):
        return self.size / self.total

    @property
    def _earlier_time(self):
        return self.strength / self.mean

    @property
    def prior_weight(self):
        return self._earlier_time / (self._earlier_time + self.total)

    @property
    def prior(self):
        return self._belief(self.strength, self._earlier_time)

    @property
    def posterior(self):
        return self._belief(self.strength + self.size, self._earlier_time + self.total)

    def predictives(self, future):
        return tuple(
            stats.betaprime(future, self.strength + n, scale=self._earlier_time + time)
            for n, time in ((0, 0), (self.size, self.total))
        )

    @property
    def rescaled_likelihood(self):
        return self._belief(self.size + 1, self.total)

    def likelihood(self, rate):
        return stats.gamma.pdf(self.total * np.asarray(rate), self.size) * rate

    @property
    def evidence(self):
        return self.predictives(self.size)[0].pdf(self.total)

    @property
    def standard_error(self):
        return self.estimate / self.size**0.5

    @property
    def p_value(self):
        return stats.poisson.sf(self.size - 1, self.total * self.threshold)


class Gaussian(Case):
    def _data(self):
        return {"mean": self.estimate, "n": self.size, "sigma": self.sigma}

    def _belief(self, total, size):
        return stats.norm(total / size, self.sigma / size**0.5)

    def _next(self, total, size, future):
        return stats.norm(total / size, self.sigma * (1 / size + 1 / future) ** 0.5)

    @property
    def rescaled_likelihood(self):
        return self._belief(self.total, self.size)

    def likelihood(self, mu):
        return stats.norm.pdf(self.estimate, mu, self.standard_error)

    @property
    def evidence(self):
        return self.predictives(self.size)[0].pdf(self.estimate)

    @property
    def standard_error(self):
        return self.sigma / self.size**0.5

    @property
    def p_value(self):
        return stats.norm.sf(self.estimate, self.threshold, self.standard_error)


@dataclass(frozen=True)
class Student(Case):
    """σ is unknown. `sigma` is the prior's guess of it, and `sd` is the readings' own."""

    sd: float = 1.0
    sigma_strength: float = 0.0

    classical_interval = "the t interval"

    def _data(self):
        prior = {"prior_sigma": self.sigma, "prior_sigma_strength": self.sigma_strength}
        return {"sigma": "unknown", "mean": self.estimate, "n": self.size, "sd": self.sd, **prior}

    def plus(self, total):
        batch, both = super().plus(total)
        squares = 2 * (self.size - 1) * self.sd**2 + (total - self.total) ** 2 / (2 * self.size)
        return f"{batch}:{self.sd}", both.but(sd=(squares / (2 * self.size - 1)) ** 0.5)

    @property
    def _within(self):
        return self.sigma_strength * self.sigma**2 + (self.size - 1) * self.sd**2

    def _before(self, noise):
        scale = self.sigma * (1 / self.strength + noise) ** 0.5
        return stats.t(self.sigma_strength, self.mean, scale)

    def _after(self, noise):
        strength, df = self.strength + self.size, self.sigma_strength + self.size
        between = self.strength * self.size / strength * (self.estimate - self.mean) ** 2
        scale = ((self._within + between) / df * (1 / strength + noise)) ** 0.5
        return stats.t(df, (self.mean * self.strength + self.total) / strength, scale)

    def _of_average(self, mean, doubt):
        df = self.sigma_strength + self.size - 1
        return stats.t(df, mean, (self._within / df * (doubt + 1 / self.size)) ** 0.5)

    @property
    def prior(self):
        return self._before(0)

    @property
    def posterior(self):
        return self._after(0)

    def predictives(self, future):
        return self._before(1 / future), self._after(1 / future)

    @property
    def rescaled_likelihood(self):
        return self._of_average(self.estimate, 0)

    def likelihood(self, mu):
        return self._of_average(mu, 0).pdf(self.estimate)

    @property
    def evidence(self):
        return self._of_average(self.mean, 1 / self.strength).pdf(self.estimate)

    @property
    def standard_error(self):
        return self.sd / self.size**0.5

    @property
    def confidence(self):
        return stats.t(self.size - 1, self.estimate, self.standard_error)

    @property
    def p_value(self):
        return self.confidence.cdf(self.threshold)


OPENING = [
    Binomial("coin", 0.5, 10, 7, 10, 0.5, opening=True),
    Binomial("die", 1 / 6, 12, 8, 20, 1 / 6, opening=True),
    Poisson("counts", 2, 1, 44, 10, 4, opening=True),
    Gaussian("measurement", 100, 4, 440, 4, 100, sigma=10, opening=True),
    Exponential("waiting", 0.1, 4, 73.5, 5, 0.1, opening=True),
]


def _drawn(rng, page, scale, side):
    """Data on a `scale`, and a prior near them. The posterior is 98% to one `side`."""
    size = int(rng.integers(20, 60) / min(scale, 1) ** (page not in ("measurement", "waiting")))
    if page == "measurement":
        sigma = float(f"{scale * rng.uniform(1, 5):.2g}")
        total = size * round(rng.uniform(-300, 300) + scale * rng.normal(), 6)
        case = Gaussian(page, 0, 0, total, size, 0, sigma)
    elif page == "waiting":
        case = Exponential(page, 0, 0, round(size / scale * rng.uniform(0.5, 2), 4), size, 0)
    else:
        family = Poisson if page == "counts" else Binomial
        case = family(page, 0, 0, int(size * scale * rng.uniform(0.35, 0.65)), size, 0)
    mean = case.estimate - side * case.standard_error * rng.uniform(1, 2)
    case = case.but(mean=round(mean, 7), strength=round(size * rng.uniform(0.3, 0.8), 3))
    return case.but(threshold=round(float(case.posterior.isf(0.5 + side * 0.48)), 7))


_RNG = np.random.default_rng(8)
_SCALES = {
    "coin": (1, 0.01),
    "die": (0.1, 1),
    "counts": (900, 0.01),
    "measurement": (0.003, 500),
    "waiting": (0.002, 700),
}
CASES = OPENING + [
    _drawn(_RNG, page, scale, side)
    for page, scales in _SCALES.items()
    for scale, side in zip(scales, (-1, 1), strict=True)
]
CASES += [
    Student("measurement", 100, 4, 660, 6, 100, sigma=10, sd=11.4, sigma_strength=5),
    Student("measurement", -0.5, 25, -14.14, 28, -0.498, sigma=0.01, sd=0.023, sigma_strength=24),
]

every_case = pytest.mark.parametrize("case", CASES, ids=Case.link)
