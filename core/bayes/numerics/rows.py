"""From arguments of any shape to the flat rows that the solvers and integrators work on."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from core.bayes.distributions.base import Array, Real


def by_row(compute: Callable[[Array], Array], *arguments: Real) -> Array:
    """Broadcast the arguments, compute each case, and give the answers the arguments' shape.

    `compute` takes a table (arguments × cases), and returns answers whose last axis is the cases.
    A case with a NaN among its arguments is left out of the table, and its answers are NaN.
    """
    cases = np.array(np.broadcast_arrays(*arguments), dtype=float)
    table = cases.reshape(len(cases), -1)
    known = ~np.isnan(table).any(0)
    if known.all():
        answers = compute(table)
    else:
        found = compute(table[:, known])
        answers = np.full(found.shape[:-1] + known.shape, np.nan)
        answers[..., known] = found
    return answers.reshape(answers.shape[:-1] + cases.shape[1:])
