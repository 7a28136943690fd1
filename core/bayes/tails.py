"""Tail areas and quantiles of the Beta and of the Gamma at rate 1."""

from __future__ import annotations

from scipy import special

from core.bayes.distribution import Array, floats


def beta_below(a: Array, b: Array, x: Array) -> Array:
    return floats(special.betainc(a, b, x))


def beta_above(a: Array, b: Array, x: Array) -> Array:
    return floats(special.betaincc(a, b, x))


def beta_quantile(a: Array, b: Array, p: Array) -> Array:
    return floats(special.betaincinv(a, b, p))


def gamma_below(shape: Array, x: Array) -> Array:
    return floats(special.gammainc(shape, x))


def gamma_above(shape: Array, x: Array) -> Array:
    return floats(special.gammaincc(shape, x))


def gamma_quantile(shape: Array, p: Array) -> Array:
    return floats(special.gammaincinv(shape, p))
