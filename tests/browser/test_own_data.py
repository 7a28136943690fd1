"""From a messy spreadsheet to a slide figure and a QR code."""

import io

import numpy as np
import openpyxl
import psutil
import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import button, press, settings, text
from tests.browser.test_everyone import serious
from tests.harness import LAPTOP, PHONE, dashboard, settle


def upload(page, name, content):
    press(page, "Your data…")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def use(page):
    button(page, "Use these data").click()
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)
    return text(page, "p.notice")


def says(page, words):
    expect(page.locator("#as-read:not([data-behind])")).to_contain_text(words, timeout=30_000)


def test_a_clean_file_is_shown_and_costs_one_click(visit):
    page = visit("counts")
    before = page.url
    upload(page, "calls.csv", b"day,calls\n" + b"".join(b"%d,2\n" % day for day in range(1, 51)))
    says(page, "50 counts from “calls”, total 100.")
    shown = page.locator("#as-read tbody th").all_inner_texts()
    assert shown == ["1", "2", "3", "4", "5", "49", "50", "51"]
    assert [menu.input_value() for menu in page.locator("thead select").all()] == [
        "unused",
        "value",
    ]
    assert page.url == before
    use(page)
    assert settings(page).items() >= {"total": "100", "n": "50"}.items()


def test_a_messy_workbook_asks_its_question_and_leaves_only_totals(visit):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Help desk"], [], ["Emails", "Calls"], [9, 3], [8, 5], [], [7, "NA"], [9, 4]):
        book.active.append(row)
    book.save(content)
    page = visit("counts?prior_strength=2")
    upload(page, "secret-name.xlsx", content.getvalue())
    says(page, "Which column")
    assert not button(page, "Use these data").count()
    page.get_by_role("dialog").get_by_role("button", name="Calls").click()
    assert "3 counts from “Calls”, total 12" in use(page)
    assert settings(page).items() >= {"total": "12", "n": "3", "prior_strength": "2"}.items()
    assert "data" not in settings(page)
    assert "secret" not in page.url + page.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize(("viewport", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_roles_rows_and_labels_can_all_be_changed(visit, viewport, scheme):
    page = visit("ab", viewport, color_scheme=scheme)
    upload(page, "trial.csv", b"arm,<b>ill,n\nA,2,10\nA,1,10\nB,7,10\nB,5,10\nTotal,15,40\n")
    says(page, "3 of 20 in “A”, taken as the control; 12 of 20")
    total = page.locator("tr.left-out td").first
    expect(total).to_have_css("text-decoration-line", "line-through")
    assert "<b>ill" in text(page, "tr.heading")
    assert serious(page, "dialog") == []

    page.get_by_label("Use row 3").uncheck()
    says(page, "2 of 10 in “A”")
    page.get_by_label("Column 3 holds").select_option("Failures")
    says(page, "2 of 12 in “A”")
    page.get_by_label("The control is").select_option("B")
    says(page, "12 of 32 in “B”, taken as the control")
    page.get_by_label("Use row 6").check()
    says(page, "“Total” is a third arm")
    page.get_by_label("Use row 6").uncheck()
    says(page, "Rows 3, 6 left out")
    use(page)
    assert "control=12&control_n=32&treatment=2&treatment_n=12" in page.url


def test_pasted_data_on_another_scale_get_settings_to_suit(visit):
    page = visit("measurement")
    press(page, "Your data…")
    page.get_by_label("Or paste").fill("0,512; 1,204; 0,123")
    says(page, "another scale")
    use(page)
    assert "3 readings averaging 0.61" in text(page, "#notes")
    assert settings(page).items() >= {"sigma": "unknown", "prior_strength": "0"}.items()
    press(page, "Make σ known")
    expect(page.locator("#notes")).to_contain_text("give N(0.6")


def test_a_bad_row_is_pointed_out_and_can_be_left_out(visit):
    page = visit("die?sixes=2")
    upload(page, "rolls.csv", b"face\n" + b"3\n" * 20 + b"7\n" + b"6\n" * 20)
    says(page, "Row 22: “7”")
    assert text(page, "tr.in-question") == "22 7"
    page.get_by_label("Use row 22").uncheck()
    says(page, "40 rolls from “face”: 20 sixes. Row 22 left out.")


def test_a_large_upload_never_touches_the_disk(visit):
    with dashboard(env={"PYTHONDONTWRITEBYTECODE": "1"}) as (address, process):
        page, server = visit(f"{address}/coin"), psutil.Process(process.pid)
        written = server.io_counters().write_bytes if psutil.LINUX else None
        upload(page, "flips.csv", b"heads\ntails\n" * 400_000)
        use(page)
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
