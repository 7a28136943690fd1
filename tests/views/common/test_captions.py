"""A saved figure stands alone: it names its prior and data, in glyphs that its font has."""

import re

import pytest
import vl_convert

import pages
from core.charts.rows import figure_at_rest
from core.text import MISSING, unmarked

SETTINGS = {
    "medical?prevalence=2%&sensitivity=80%&specificity=92.5%": ["2%", "80%", "92.5%"],
    "ab?alpha=2&beta=8&control=12&treatment_n=120": ["Beta(2, 8)", "12 of 100", "15 of 120"],
    "coverage?alpha=2&beta=7&flips=12&level=0.9": ["Beta(2, 7)", "12 flips", "90%", "Wald"],
    "sampling?budget=2000&data=93,95&sigma=4": ["93, 95", "scale 4", "mean 100", "1 dimension"],
    "sampling?budget=2000&target=coin&heads=2": ["2 heads in 10 flips", "Beta(5, 5)"],
    "sampling?budget=2000&target=bioassay": ["0, 1, 3, 5", "2 dimensions"],
    "mixture?spike=1/6&heads=2": ["2 heads in 10 flips", "0.5 on θ = 1/6", "0.5 on Beta(1, 1)"],
    "elicit?family=gamma&range=1,9": ["Gamma", "90% between 1 and 9"],
    "table?heads=2": ["2 heads in 10 flips"],
}


def views_of(link):
    return [view.name for view in pages.load(link.partition("?")[0]).views if view.name != "guess"]


CAPTIONS = {f"{link}&view={view}": SETTINGS[link] for link in SETTINGS for view in views_of(link)}
CAPTIONS |= {
    "objective?view=coin&heads=2": ["2 heads in 10 flips"],
    "objective?view=rules&heads=2": ["2 heads in 10 flips"],
    "objective?view=scale": ["flat prior", "θ²"],
    "objective?view=normal&mean=90": ["4 readings with mean 90", "σ = 10", "N(100, 10²)"],
}


@pytest.mark.parametrize("link", CAPTIONS)
def test_a_caption_names_the_setting(opened, link):
    page, scenario = opened(link)
    screen = page.screen(scenario)
    assert [part for part in CAPTIONS[link] if part not in screen.caption] == []
    assert all(unmarked(s.value) in screen.caption for s in screen.stats if s.value != MISSING)


def in_the_bundled_font(text):
    """Neither borrowed from another font, nor drawn as the box that stands for a missing glyph."""

    def svg(text):
        line = f'<text y="15" font-family="Liberation Sans">&#{ord(text)};</text>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{line}</svg>'

    fonts = re.findall(rb"/BaseFont */(\S+)", vl_convert.svg_to_pdf(svg(text)))
    box = vl_convert.svg_to_png(svg("\U0010fffd"))
    return all(b"Liberation" in font for font in fonts) and vl_convert.svg_to_png(svg(text)) != box


def test_every_glyph_is_in_the_bundled_font(opened):
    words = ""
    for link in [*CAPTIONS, "objective?view=scale&scale=log-odds", "medical?results=pos,neg"]:
        page, scenario = opened(link)
        screen = page.screen(scenario)
        words += page.title + page.view(scenario).label + screen.caption
        words += str([figure_at_rest(figure) | {"about": ""} for figure in screen.figures])
    assert not in_the_bundled_font("✕")
    assert [
        glyph for glyph in set(words) if not glyph.isascii() and not in_the_bundled_font(glyph)
    ] == []
