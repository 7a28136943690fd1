"""The mathematics: numpy and scipy, no input or output.

The blackboard, with the formulas that a course derives: start at `distribution`, then the conjugate
pairs `beta`, `gamma`, `normal` and `dirichlet`. `discrete` (the Bayes table), `screening`,
`mixture`, `difference` (A/B), `scales`, `sensitivity`, `coverage` and `sampling` are a lesson each.

The numerics, which keep those answers accurate and quick at extreme shapes, and which a teacher can
skip: `densities`, `tails`, `log_odds`, `hdi`, `regions`, `roots`, `quadrature`, `convolution`,
`outline`, and `elicit`, which solves for the prior that has given quantiles.
"""
