"""Each conjugate model's words, derivation and code."""
