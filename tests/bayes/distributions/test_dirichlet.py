import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.dirichlet import Dirichlet


def test_the_sixth_face_is_the_die_example():
    faces = Dirichlet([2] * 6).update([2, 3, 2, 3, 2, 8]).marginals()
    assert (faces.alpha[5], faces.beta[5]) == (10, 22)
    assert faces.mean.sum() == approx(1)


def test_faces_are_on_the_last_axis():
    faces = Dirichlet(np.array([[0, 0, 0], [1, 1, 1]])).update([0, 1, 3]).marginals()
    assert faces.mean == approx(
        np.array([[np.nan, 1 / 4, 3 / 4], [1 / 7, 2 / 7, 4 / 7]]), nan_ok=True
    )


def test_a_huge_face_does_not_round_the_others_away():
    assert Dirichlet([2e9, 0.001]).marginals().beta[0] == 0.001


def test_counts_must_match_the_faces():
    with pytest.raises(ValueError, match="each face"):
        Dirichlet([1, 1, 1]).update([4])
