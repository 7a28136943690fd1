"""Away from localhost: plain HTTP, a course site's frame, and no request to anyone else."""

import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from websockets import InvalidStatus
from websockets.sync.client import connect

from core.charts.spec import figure_spec
from core.ui.assets import STYLE
from tests.browser.gestures import button, enter, press, text
from tests.harness import LAPTOP, OFFLINE, browser_path, free_port, running, settle

# Both names lead to loopback, but the browser takes them for two sites, and neither for a safe one.
CLASSROOM, COURSE = "classroom.test", "course.test"


@pytest.fixture
def away(browser):
    rules = f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP {COURSE} 127.0.0.1"
    arguments = [*OFFLINE, rules, "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=browser_path(), args=arguments) as other:
        yield other.new_page(viewport=LAPTOP)


@pytest.fixture
def course_site(address):
    """Its page at /LINK holds that link in a frame."""
    framed = address.replace("127.0.0.1", CLASSROOM)

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            frame = f'<iframe src="{framed}{self.path}" width="1300" height="700"></iframe>'
            self.wfile.write(frame.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://{COURSE}:{site.server_port}", framed
        site.shutdown()


def test_copy_and_save_work_by_keyboard_over_plain_http(away, address):
    plain = address.replace("127.0.0.1", CLASSROOM)
    away.goto(f"{plain}/coin?heads=3")
    settle(away)
    assert away.evaluate("navigator.clipboard") is None
    press(away, "Share")
    for _ in range(10):
        if text(away, ":focus") != "Copy the link":
            away.keyboard.press("Tab")
    away.keyboard.press("Enter")
    assert text(away, ":focus") == "Copied"

    away.get_by_role("tab", name="Figure").click()
    button(away, "CSV").focus()
    with away.expect_download(timeout=60_000):
        away.keyboard.press("Enter")
    assert text(away, ":focus") == "CSV"
    away.keyboard.press("Escape")
    assert text(away, ":focus") == "Share"

    press(away, "Your data…")
    away.get_by_label("Or paste").press("ControlOrMeta+v")
    assert away.get_by_label("Or paste").input_value() == away.url


def test_it_works_in_a_frame_on_another_site(away, course_site):
    course, framed = course_site
    away.goto(f"{course}/coin?embed=true&present=1&reveal=prior")
    frame = away.frames[1]
    settle(frame)
    for key in ("PageDown", "PageDown", "Escape"):  # and never a click
        assert ("0.600" in text(frame)) == (key == "Escape")
        away.keyboard.press(key)
        settle(frame)

    press(frame, "Your data…")
    flips = {"name": "flips.csv", "mimeType": "text/csv", "buffer": b"H\nT\nT\nT\n"}
    frame.locator("#upload").set_input_files(flips)
    press(frame, "Use these data")
    expect(frame.locator("#notes")).to_contain_text("1 head in 4 flips", timeout=60_000)
    enter(frame, "flips", "5")
    assert "embed=true" in frame.url
    press(frame, "Share")
    link = frame.locator("#part-Link pre").inner_text()
    assert link.startswith(f"{framed}/coin?")
    assert "flips=5" in link
    assert "embed" not in link
    frame.get_by_role("tab", name="Figure").click()
    with away.expect_download(timeout=60_000) as download:
        button(frame, "SVG").click()
    assert b"1 head in 5 flips" in download.value.path().read_bytes()


@pytest.mark.parametrize(("scheme", "red"), [("light", "196, 18, 47"), ("dark", "255, 112, 128")])
def test_colours_follow_the_theme_without_light_dark(visit, scheme, red):
    assert "light-dark(" not in STYLE + str(figure_spec(0, "page"))
    page = visit("coin", color_scheme=scheme)
    curve = page.locator(".mark-line path[stroke*=posterior]")
    expect(curve).to_have_css("stroke", f"rgb({red})")


# Records, and refuses, whatever the server tries to reach or look up beyond this machine.
WATCHED = """
import sys, launcher

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[0] if "get" in event else arguments[1][0]
        if target not in ("127.0.0.1", "localhost", "0.0.0.0", "::"):
            print("OUTSIDE", event, arguments, flush=True)
            raise OSError("refused by the test")

sys.addaudithook(watch)
launcher.main()
"""


def test_serving_the_room_prints_its_address_and_asks_nobody(tmp_path, visit):
    port, path = free_port(), tmp_path / "log"
    command = [sys.executable, "-c", WATCHED, "--host", "0.0.0.0", "--port", str(port)]
    with path.open("w") as log, running(command, port, log=log):
        page = visit(f"http://127.0.0.1:{port}/coin")
        press(page, "Share")
        shared = page.locator("#part-Link pre").inner_text()
        with pytest.raises(InvalidStatus):
            stream = f"ws://127.0.0.1:{port}/_stcore/stream"
            connect(stream, origin="http://elsewhere.test", proxy=None)
    printed = path.read_text()
    assert "OUTSIDE" not in printed
    assert f"On this computer: http://localhost:{port}/" in printed
    # A machine with no network has no address for the room.
    first, *_ = [*re.findall(r"For the room: +(\S+)", printed), f"http://127.0.0.1:{port}/"]
    assert shared.startswith(f"{first}coin?")
