"""Posteriors beyond conjugacy: four ways to approximate one, and the exact answer to check them.

A *target* is a prior and a likelihood. A *problem* is a target raised to more dimensions. A *run*
is what one method makes of a problem within a *budget* of evaluations of the likelihood.
"""

from core.bayes.sampling.comparison import Efficiency, efficiency_by_dimension, run_method
from core.bayes.sampling.diagnostics import MAX_R_HAT, rounded_up
from core.bayes.sampling.from_prior import Proposals, WeightedDraws
from core.bayes.sampling.grid import GridNodes
from core.bayes.sampling.metropolis import Traces
from core.bayes.sampling.problem import BUDGET_LIMITS, DEFAULT_BUDGET, MAX_DIMENSIONS, Problem
from core.bayes.sampling.quadrature import Exact, exact_answer
from core.bayes.sampling.run import MIN_EFFECTIVE_DRAWS, Estimate, Histogram, Method, Run
from core.bayes.sampling.targets import Coin, Logistic, StudentErrors, Target

__all__ = [
    "BUDGET_LIMITS",
    "DEFAULT_BUDGET",
    "MAX_DIMENSIONS",
    "MAX_R_HAT",
    "MIN_EFFECTIVE_DRAWS",
    "Coin",
    "Efficiency",
    "Estimate",
    "Exact",
    "GridNodes",
    "Histogram",
    "Logistic",
    "Method",
    "Problem",
    "Proposals",
    "Run",
    "StudentErrors",
    "Target",
    "Traces",
    "WeightedDraws",
    "efficiency_by_dimension",
    "exact_answer",
    "rounded_up",
    "run_method",
]
