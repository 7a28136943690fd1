"""From a messy spreadsheet to a slide figure and a QR code."""

import io

import numpy as np
import openpyxl
import psutil
import pytest
import segno
from PIL import Image

from tests.browser.gestures import press, settings, text
from tests.harness import LAPTOP, dashboard, settle


def upload(page, name, content):
    press(page, "Your data…")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def taken(page):
    page.locator("p.notice").wait_for()
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)
    return text(page, "p.notice")


def test_a_messy_workbook_asks_its_question_and_leaves_only_totals(visit):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Help desk"], [], ["Emails", "Calls"], [9, 3], [8, 5], [], [7, "NA"], [9, 4]):
        book.active.append(row)
    book.save(content)
    page = visit("counts?prior_strength=2")
    upload(page, "secret-name.xlsx", content.getvalue())
    page.get_by_role("dialog").get_by_role("button", name="Calls").click()
    assert "3 counts from “Calls”, total 12" in taken(page)
    assert settings(page).items() >= {"total": "12", "n": "3", "prior_strength": "2"}.items()
    assert "data" not in settings(page)
    assert "secret" not in page.url


def test_pasted_data_on_another_scale_get_settings_to_suit(visit):
    page = visit("measurement")
    press(page, "Your data…")
    page.get_by_label("Or paste").fill("0,512; 1,204; 0,123")
    page.get_by_role("button", name="Use these data").click()
    page.get_by_role("button", name="Change them").click()
    taken(page)
    assert "3 readings averaging 0.613 give N(0.613" in text(page, "#notes")
    assert settings(page).items() >= {"sigma": "0.55", "prior_strength": "0"}.items()


def test_a_bad_file_changes_nothing(visit):
    page = visit("die?sixes=2")
    before = page.url
    upload(page, "rolls.csv", b"face\n3\n7\n6\n")
    assert "7" in page.get_by_role("dialog").get_by_role("alert").inner_text()
    assert page.url == before


def test_a_large_upload_never_touches_the_disk(visit):
    with dashboard(env={"PYTHONDONTWRITEBYTECODE": "1"}) as (address, process):
        page, server = visit(f"{address}/coin"), psutil.Process(process.pid)
        written = server.io_counters().write_bytes if psutil.LINUX else None
        upload(page, "flips.csv", b"heads\ntails\n" * 400_000)
        taken(page)
        assert settings(page)["flips"] == "800000"
        assert written is None or server.io_counters().write_bytes - written < 1_000_000


@pytest.mark.parametrize(
    ("kind", "start"), [("SVG", b"<svg"), ("PNG", b"\x89PNG"), ("PDF", b"%PDF"), ("CSV", b"\xef")]
)
def test_share_saves_the_chart(visit, kind, start):
    page = visit("die")
    press(page, "Share")
    page.get_by_role("tab", name="Figure").click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name=kind).click()
    assert download.value.path().read_bytes().startswith(start)


def test_share_gives_the_exercise_without_ones_own_guess(visit, address):
    page = visit("coin?view=guess&heads=2&guess=0.4&committed=1")
    press(page, "Share")
    dialog = page.get_by_role("dialog")
    link = dialog.locator("code").filter(has_text="http").inner_text()
    assert link.startswith(f"{address}/coin?")
    dialog.get_by_text("./run --host 0.0.0.0").wait_for()
    code = dialog.get_by_alt_text("A QR code")
    short = f"{address}/coin?heads=2&view=guess"
    with page.expect_download() as download:
        dialog.get_by_role("link", name="Save the QR code").click()
    squares = segno.make(short).matrix
    with Image.open(download.value.path()) as saved:
        cells = np.array(saved.convert("L").resize([len(squares) + 8] * 2, Image.NEAREST))
    assert (cells[4:-4, 4:-4] == 0).tolist() == np.array(squares, bool).tolist()
    box = code.bounding_box()
    assert 500 < box["height"] <= LAPTOP["height"] - box["y"]
    for classmate in map(visit, (link, short)):
        assert "2 heads in 10 flips" in text(classmate, ".lead")
        assert "?" in text(classmate, "#stats")
