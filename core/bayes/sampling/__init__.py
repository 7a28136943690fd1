"""Posteriors beyond conjugacy: four ways to approximate one, and the exact answer to check them.

A *target* is a prior and a likelihood. A *problem* is a target raised to more dimensions. A *run*
is what one method makes of a problem within a *budget* of evaluations of the likelihood.
"""

from .comparison import Efficiency, Runs, efficiency_by_dimension, run_all
from .from_prior import Proposals, WeightedDraws
from .grid import GridNodes
from .metropolis import Traces
from .problem import BUDGET_LIMITS, DEFAULT_BUDGET, MAX_DIMENSIONS, Problem
from .quadrature import Exact, exact_answer
from .run import Estimate, Histogram, Method, Run
from .targets import Coin, Logistic, StudentErrors, Target

__all__ = [
    "BUDGET_LIMITS",
    "DEFAULT_BUDGET",
    "MAX_DIMENSIONS",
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
    "Runs",
    "StudentErrors",
    "Target",
    "Traces",
    "WeightedDraws",
    "efficiency_by_dimension",
    "exact_answer",
    "run_all",
]
