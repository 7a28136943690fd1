"""The range over which results hold six digits. Links, files and fitted priors all keep to it."""

MAX_COUNT = 1e9
"""The most trials or events, and the greatest shape of a prior."""
MIN_SHAPE = 0.001
