"""The mathematics: numpy and scipy, no input or output.

The blackboard, with the formulas that a course derives, is in two folders. In `distributions` each
distribution describes itself; in `models` each model takes a prior and data to a posterior. Start
at the `base` of either. `scales`, `sensitivity`, `coverage`, `elicit` and `sampling` are a lesson
each.

`numerics` keeps those answers accurate and quick at extreme shapes, and a teacher can skip it.
"""
