"""Numerical methods, for where those of scipy are too slow or lose digits."""
