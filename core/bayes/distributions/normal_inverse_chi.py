"""The Normal–inverse-χ²: a belief about a mean μ and a standard deviation σ together."""

from dataclasses import dataclass, field

import numpy as np

from core.bayes.distributions.base import Array, Real, floats, quiet, require_between
from core.bayes.distributions.inverse_chi import ScaledInverseChi
from core.bayes.distributions.student_t import StudentT


@dataclass(frozen=True, eq=False, kw_only=True)
class NormalInverseChiSquared(StudentT):
    """σ² ~ scaled inverse χ²(df, sigma_scale²), and μ | σ ~ N(location, σ² / strength).

    As a distribution it is that of μ with σ averaged out, which is Student's t. A strength of 0
    is flat in μ, and a df of 0 is flat in log σ.
    """

    scale: Real = field(init=False)
    strength: Real
    sigma_scale: Real

    @quiet
    def __post_init__(self) -> None:
        require_between(0, np.inf, strength=self.strength, sigma_scale=self.sigma_scale)
        scale = self.sigma_scale / np.sqrt(np.abs(floats(self.strength)))
        object.__setattr__(self, "scale", np.where(floats(self.df) > 0, scale, np.nan)[()])
        super().__post_init__()

    @property
    def centre(self) -> Array:
        """μ is centred there whatever σ is, so even where nothing is believed of σ."""
        return np.where(floats(self.strength) > 0, self.location, np.nan)

    @property
    def squares(self) -> Array:
        """The sum of squared deviations that the belief about σ amounts to."""
        return np.where(floats(self.df) > 0, self.df * floats(self.sigma_scale) ** 2, 0.0)

    @property
    def sigma(self) -> ScaledInverseChi:
        """The distribution of σ, with μ averaged out."""
        return ScaledInverseChi(self.df, self.sigma_scale)

    def sigma_given(self, mu: Real) -> ScaledInverseChi:
        squares = self.squares + self.strength * (mu - floats(self.location)) ** 2
        df = self.df + np.zeros_like(squares) + 1
        return ScaledInverseChi(df, np.sqrt(squares / df))
