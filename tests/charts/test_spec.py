"""The chart spec is valid Vega-Lite, and the colours can be told apart by everyone."""

from itertools import combinations

import altair as alt
import numpy as np
import pytest

from core.charts.inks import PENS
from core.charts.spec import figure_spec

LETTERED = ["prior", "likelihood", "estimate", "posterior", "rival", "third", "grey", "text"]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def linear(name, theme):
    channels = np.frombuffer(bytes.fromhex(getattr(PENS[name], theme)[1:]), np.uint8) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("look", ["page", "print"])
def test_the_spec_is_valid(look):
    assert alt.LayerChart.from_dict(figure_spec(0, look), validate=True).layer


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", LETTERED)
def test_text_meets_wcag_aa(name, theme):
    dark, light = sorted(linear(n, theme) @ [0.2126, 0.7152, 0.0722] for n in (name, "paper"))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("vision", VISION)
def test_the_three_curves_stay_apart_without_full_colour_vision(vision, theme):
    seen = [
        np.clip(np.array(VISION[vision]) @ linear(name, theme), 0, 1) ** (1 / 2.2)
        for name in ("prior", "band", "posterior")
    ]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.2


def test_curves_differ_in_line_as_well_as_colour():
    lines = [
        (PENS[n].dash, PENS[n].width) for n in ("prior", "band", "posterior", "estimate", "grey")
    ]
    assert len(set(lines)) == len(lines)
