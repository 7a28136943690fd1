"""Firefox and WebKit under Selenium, each in a throwaway home and cut off from the network.

`Remote` only talks to what is started here, so Selenium Manager has nothing to download.
"""

import json
import os
import shutil
import socketserver
import subprocess
import threading
from contextlib import contextmanager

from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.marionette import Marionette
from tests.harness import LAPTOP, free_port, running

os.environ["SE_OFFLINE"] = os.environ["SE_AVOID_STATS"] = "true"

# Marionette turns off more, but only after the first requests have gone.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
}


@contextmanager
def dead_end():
    """The port of a proxy that passes nothing on, and the requests that it has had."""
    requests = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline().decode().strip())

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1], requests
        finally:
            server.shutdown()


@contextmanager
def _session(executor, options):
    with Remote(executor, options=options, file_detector=UselessFileDetector()) as driver:
        driver.set_window_size(LAPTOP["width"], LAPTOP["height"] + 100)  # and the toolbars
        yield driver


@contextmanager
def _screen():
    """The name of a free X display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def firefox(home, proxy_port):
    port = free_port()
    preferences = {**_QUIET_FIREFOX, "marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = proxy_port
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines))
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    # Without the second, a released Firefox ignores services.settings.server.
    environment = {"HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with (
        running(command, port, env=environment),
        _session(Marionette(port), ArgOptions()) as driver,
    ):
        yield driver


@contextmanager
def webkit(home, proxy_port):
    port, proxy, options = free_port(), f"127.0.0.1:{proxy_port}", WebKitGTKOptions()
    options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]})
    with _screen() as display:
        environment = {"HOME": str(home), "DISPLAY": display, "GDK_BACKEND": "x11"}
        with (
            running(["WebKitWebDriver", f"--port={port}"], port, env=environment),
            _session(
                RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}")), options
            ) as driver,
        ):
            yield driver
