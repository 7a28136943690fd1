"""Saved figures in other people's programs: a second renderer, the font, and a spreadsheet."""

import copy
import csv
import io
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import cairosvg
import numpy as np
import pytest
import vl_convert
from fontTools.ttLib import TTFont
from packaging.requirements import Requirement
from PIL import Image, ImageColor

import pages
from core.charts import export, table
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, dots, label
from core.screens import files
from tests.harness import ROOT
from tests.test_docs import LECTURES

TEXT = "{http://www.w3.org/2000/svg}text"
VIEWS = [f"{name}?view={view.name}" for name in pages.NAMES for view in pages.load(name).views]
UNIT = Axis(0, 1)
BLANK = Figure("Nothing", UNIT, UNIT)


def parsed(figure=BLANK, title="Title", caption=""):
    return ElementTree.fromstring(export.picture([figure], title, caption, "svg"))


def caption_lines(caption):
    return [text.text for text in parsed(caption=caption).findall(TEXT)[1:]]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


@pytest.fixture(scope="module")
def glyphs():
    """The characters of every face of the font that is compiled into vl-convert."""
    library = Path(vl_convert.vl_convert.__file__).read_bytes()
    truetype = re.compile(rb"\x00\x01\x00\x00\x00.{7}(?:FFTM|GDEF|GPOS|OS/2)", re.DOTALL)
    starts = [found.start() for found in truetype.finditer(library)]
    faces = [TTFont(io.BytesIO(library[start : start + 2**21])) for start in starts]
    assert {face["name"].getDebugName(1) for face in faces} == {"Liberation Sans"}
    return set.intersection(*({chr(code) for code in face.getBestCmap()} for face in faces))


@pytest.mark.parametrize("link", VIEWS + [link for link, _ in LECTURES])
def test_every_view_is_written_in_the_bundled_font(opened, glyphs, link):
    svg = files.file(*opened(link), "svg")
    written = "".join(text.text or "" for text in ElementTree.fromstring(svg).iter(TEXT))
    assert written
    assert set(written) - glyphs == set()
    assert b"paint-order" not in svg


@pytest.mark.parametrize("link", ["coin", "medical"])
def test_each_label_shows_in_a_renderer_that_ignores_paint_order(opened, link):
    svg = ElementTree.fromstring(files.file(*opened(link), "svg"))

    def rendered(svg):
        return pixels(cairosvg.svg2png(ElementTree.tostring(svg), scale=2))

    whole = rendered(svg)
    labels = {(t.text, t.get("fill")) for t in svg.iter(TEXT) if t.text and t.get("stroke")}
    assert len(labels) >= 3
    for words, colour in labels:
        without = copy.deepcopy(svg)
        for text in without.iter(TEXT):
            text.text = "" if text.text == words else text.text
        its_own = (whole != rendered(without)).any(axis=2)
        inked = np.abs(whole - ImageColor.getrgb(colour)).max(axis=2) < 40
        assert (its_own & inked).sum() > 5 * len(words), words


@pytest.mark.parametrize(
    "whole",
    [
        "95% credible interval: −0.384 to 0.797;",
        "P(θ > 0.5 | data): 0.820;",
        "Prior Beta(5, 5);",
        "1/5 × 100 + 4/5 × 110 = 108",
        "from 0.384 to 0.797",
        "7 of 10",
    ],
)
def test_a_formula_or_range_stays_whole_wherever_the_line_ends(whole):
    ending = ";" if whole.endswith(";") else ""
    for words in range(15, 25):
        caption = f"{'some ' * words}words{ending} {whole} and then some more of those words"
        lines = caption_lines(caption)
        assert " ".join(lines) == caption
        assert any(whole in line for line in lines), lines


@pytest.mark.parametrize(
    "caption",
    ["WWW MMM " * 40, "0" * 400, "Beta(5, 5); " * 5000, "a little text, " * 999],
    ids=lambda caption: caption[:7],
)
def test_any_caption_fits_the_width_and_leaves_room_for_the_chart(caption):
    svg, png = (export.picture([BLANK], "", caption, kind) for kind in ("svg", "png"))
    for image in map(pixels, (png, cairosvg.svg2png(svg))):  # Cairo has only this machine's fonts
        heading = image[: len(image) // 4]
        columns = np.flatnonzero((heading < 150).all(axis=2).any(axis=0))
        assert 0.7 < columns[-1] / heading.shape[1] < 0.995
    lines = caption_lines(caption)
    assert len(lines) <= 6
    is_whole = "".join(lines).replace(" ", "") == caption.replace(" ", "")
    assert is_whole != lines[-1].endswith("…")


def test_text_stays_text_in_the_svg():
    words = '</text><script>alert("&")</script> <text stroke="red">\\1'
    figure = Figure(words, Axis(0, 1, words), UNIT, [label(Ink.TEXT, 0.5, 0.5, [f"{words}\x0b"])])
    svg = parsed(figure, words, f"{words}\x00\uffff")
    assert [element for element in svg.iter() if "script" in element.tag] == []
    # The title, the caption, the axis, and the label over its halo.
    assert [(text.text or "").strip() for text in svg.iter(TEXT)].count(words) == 5


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "a;=1", "a\n=1"])
def test_text_stays_text_in_the_csv(text):
    figure = Figure("", UNIT, UNIT, [dots(Ink.TEXT, -0.5, 1, name=text)])
    content = table.as_csv([figure], {text: text, "low": -2.5}).decode("utf-8-sig")
    entered, low, point = csv.DictReader(io.StringIO(content))
    for cell in (entered["name"], entered["value"], point["name"]):
        assert cell.replace("'", "") == text
        assert not any(part.lstrip().startswith(tuple("=+-@")) for part in re.split("[;\n]", cell))
    assert (low["value"], point["x"]) == ("-2.5", "-0.5")


def test_without_vl_convert_the_command_says_so_and_still_saves_csv(command, monkeypatch, tmp_path):
    assert export.available_formats() == export.FORMATS
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    assert export.available_formats() == {}
    status, _, messages = command("export", "coin", "-o", tmp_path / "coin.png")
    assert status == 2
    assert "PNG needs the package vl-convert-python" in messages
    assert command("export", "coin", "-o", tmp_path / "coin.csv")[0] == 0
    assert [file.name for file in tmp_path.iterdir()] == ["coin.csv"]


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_only_windows_on_arm_installs_without_vl_convert(system, machine, wanted):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    marker = Requirement(next(line for line in lines if line.startswith("vl-convert"))).marker
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) is wanted
