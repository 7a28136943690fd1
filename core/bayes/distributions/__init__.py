"""Distributions, each of which describes itself and knows nothing of data."""
