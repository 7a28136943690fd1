"""Binomial trials under a prior that is a mixture of Betas and a point mass."""

import numpy as np
from scipy.special import log_expit

from core.bayes.distributions.base import Array, floats, quiet
from core.bayes.distributions.mixture import Mixture
from core.bayes.models.bayes_table import ImpossibleData
from core.bayes.models.binomial import BINOMIAL, Trials


def _for_each_beta(data: Trials) -> Trials:
    return Trials(data.sum[..., None], data.size[..., None])


def _log_products(prior: Mixture, data: Trials) -> Array:
    """The log of weight × evidence, for each Beta."""
    return floats(prior.log_weights + BINOMIAL.log_evidence(prior.components, _for_each_beta(data)))


@quiet
def log_evidence(prior: Mixture, data: Trials) -> Array:
    """The log of the prior predictive probability of this many successes."""
    spike = log_expit(prior.log_odds) + BINOMIAL.log_likelihood(data, prior.spike)
    betas = log_expit(-prior.log_odds) + np.logaddexp.reduce(_log_products(prior, data), axis=-1)
    return floats(np.logaddexp(spike, betas))


@quiet
def update(prior: Mixture, data: Trials) -> Mixture:
    """Update each Beta, and reweight every part by how well it predicted the data.

    Impossible frames are NaN; if none is possible, raises `ImpossibleData`.
    """
    at_spike = BINOMIAL.log_likelihood(data, prior.spike)
    if np.all(np.isposinf(prior.log_odds) & np.isneginf(at_spike)):
        raise ImpossibleData(
            "These data are impossible under the prior: all of its probability is on a "
            "value of θ that cannot produce them."
        )
    products = _log_products(prior, data)
    products = products - (best := products.max(-1, keepdims=True))
    total = np.logaddexp.reduce(products, axis=-1, keepdims=True)
    log_odds = prior.log_odds + at_spike - best[..., 0] - total[..., 0]
    log_weights = np.where(np.isnan(log_odds)[..., None], np.nan, products - total)
    components = BINOMIAL.update(prior.components, _for_each_beta(data))
    return Mixture.from_logs(components, log_weights, prior.spike, log_odds)
