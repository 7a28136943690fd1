"""deploy/nginx.conf.template in a real nginx, before two replicas on loopback."""

import os
import re
import shutil
import sys
import time
from contextlib import ExitStack
from string import Template

import pytest
from playwright.sync_api import expect

from tests.harness import ROOT, free_port, running, settle

LINK = "coin?heads=30&flips=40&alpha=5&beta=5"

# What the nginx image's own nginx.conf provides.
MAIN = """
{user}
daemon off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path spool;
    proxy_temp_path spool;
    fastcgi_temp_path spool;
    scgi_temp_path spool;
    uwsgi_temp_path spool;
    include site.conf;
}}
"""


class Site:
    def __init__(self, folder, base, stack):
        self.folder, self.base, self.stack = folder, base, stack
        self.replicas = {}
        for _ in range(2):
            self.start(free_port())
        port = free_port()
        self.address = f"http://127.0.0.1:{port}{base}"
        settings = {
            "BASE_PATH": base,
            "CACHE_DIR": folder / "cache",
            "LISTEN": f"127.0.0.1:{port}",
            "SERVERS": " ".join(f"server 127.0.0.1:{p} fail_timeout=1s;" for p in self.replicas),
        }
        template = Template((ROOT / "deploy/nginx.conf.template").read_text())
        (folder / "site.conf").write_text(template.safe_substitute(settings))
        (folder / "nginx.conf").write_text(MAIN.format(user="user root;" * (os.geteuid() == 0)))
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        command = [nginx, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        log = stack.enter_context((folder / "nginx.log").open("a"))
        stack.enter_context(running(command, port, log=log))

    def start(self, port):
        command = [sys.executable, "launcher.py", "--port", str(port)]
        env = {"STREAMLIT_SERVER_BASE_URL_PATH": self.base}
        self.replicas[port] = self.stack.enter_context(running(command, port, env=env))

    def log(self):
        return (self.folder / "nginx.log").read_text()

    def replica_of(self, client, name):
        """The port that answers `client`, whose request the log knows by `name`."""
        assert client.get(f"{self.address}/{name}").ok
        for _ in range(100):
            if found := re.findall(rf'/{name}" 200 \d+ ".*?:(\d+)" ', self.log()):
                return int(found[-1])
            time.sleep(0.05)
        raise AssertionError(self.log())


@pytest.fixture(scope="module", params=["", "/stats/priorlab"], ids=["root", "sub-path"])
def site(request, tmp_path_factory):
    with ExitStack() as stack:
        site = Site(tmp_path_factory.mktemp("nginx"), request.param, stack)
        assert (site.folder / "spool").is_dir()
        (site.folder / "spool").rmdir()  # Any attempt to buffer to disk now fails.
        yield site
    assert "heads" not in site.log(), "A query reached the log."


def expect_mean(page, text):
    expect(page.locator("#page dd b").first).to_have_text(text, timeout=60_000)
    settle(page)


def choose_file(page, path, content):
    """The status of the upload."""
    page.get_by_role("button", name="Your data…").click()
    page.locator("#upload").wait_for()
    path.write_bytes(content)
    with page.expect_response(
        lambda response: response.request.method == "POST" and "/data" in response.url
    ) as upload:
        page.locator("input[type=file]").set_input_files(path)
    return upload.value.status


def assert_files_travel(page, folder):
    assert choose_file(page, folder / "flips.txt", b"H\nH\nH\nT\nT\nT\nT\nT\nT\nT\n") == 200
    page.get_by_role("button", name="Use these data").click()
    expect(page.locator("#box-flips")).to_have_value("10", timeout=60_000)
    settle(page)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Figure").click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_requests_spread_over_the_replicas_with_no_cookie(site, browser):
    with browser.new_context() as context:
        used = {site.replica_of(context.request, f"request-{n}") for n in range(8)}
    assert used == set(site.replicas)


@pytest.mark.parametrize(("mark", "reading"), [("?", "104"), ("#?", "104.000000000001")])
def test_the_longest_list_opens_and_survives_a_reload(site, visit, mark, reading):
    page = visit(f"{site.address}/measurement{mark}data={','.join([reading] * 10_000)}")
    page.reload()
    settle(page)
    expect(page.locator("#notes")).to_contain_text("10,000 readings averaging 104")


def test_the_shared_link_and_files_work(site, visit, tmp_path):
    page = visit(f"{site.address}/{LINK}")
    expect_mean(page, "0.700")
    assert_files_travel(page, tmp_path)
    page.get_by_role("tab", name="Link").click()
    expect(page.locator("#part-Link pre")).to_have_text(page.url)


def test_the_largest_upload_passes_without_the_disk(site, visit, tmp_path):
    page = visit(f"{site.address}/{LINK}")
    assert choose_file(page, tmp_path / "large.txt", b" " * 25_000_000) == 200


def test_scripts_are_compressed_and_cached(site, browser):
    with browser.new_context() as context:
        # The address without its last slash must lead to the page too.
        script = re.search(r'src="\./(static/[^"]+\.js)"', context.request.get(site.address).text())
        for _ in range(2):
            headers = context.request.get(f"{site.address}/{script[1]}").headers
        site.replica_of(context.request, "after-the-scripts")
    assert headers["content-encoding"] == "gzip"
    assert "immutable" in headers["cache-control"]
    assert "set-cookie" not in headers
    assert [line for line in site.log().splitlines() if script[1] in line][-1].endswith('"-" "-"')


def test_a_lesson_outlives_either_replica(site, visit, tmp_path):
    page = visit(f"{site.address}/{LINK}")
    for port, heads, mean in zip([*site.replicas], ("35", "20"), ("0.800", "0.500"), strict=True):
        site.replicas[port].kill()
        page.fill("#box-heads", heads)
        page.press("#box-heads", "Enter")
        expect_mean(page, mean)
        expect_mean(visit(page.url), mean)
        site.start(port)
    assert_files_travel(page, tmp_path)
