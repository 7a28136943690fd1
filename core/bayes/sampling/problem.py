"""A target in any number of dimensions, and what a method may spend on it."""

from __future__ import annotations

from dataclasses import dataclass

from core.bayes.sampling.targets import Target

MAX_DIMENSIONS = 20
DEFAULT_BUDGET = 20_000
BUDGET_LIMITS = (200, 80_000)


@dataclass(frozen=True)
class Problem:
    """Independent copies of a target, taken as one posterior.

    Every method answers for the first copy, so the exact answer is the same in any dimension.
    One evaluation is the likelihood of all copies at one point.
    """

    target: Target
    copies: int = 1
    budget: int = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        if not 1 <= self.dimensions <= MAX_DIMENSIONS:
            raise ValueError(f"the dimension must be between 1 and {MAX_DIMENSIONS}")
        least, most = BUDGET_LIMITS
        if not least <= self.budget <= most:
            raise ValueError(f"the budget must be between {least:,} and {most:,} evaluations")

    @classmethod
    def in_dimensions(
        cls, target: Target, dimensions: int, budget: int = DEFAULT_BUDGET
    ) -> Problem:
        """With the fewest copies that have at least this many parameters."""
        return cls(target, -(-dimensions // len(target.names)), budget)

    @property
    def dimensions(self) -> int:
        return self.copies * len(self.target.names)
