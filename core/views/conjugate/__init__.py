"""The page builder, and one file for each view that all conjugate models share."""
