"""The Share dialog: the link and its QR code, the figure, and the code behind the numbers."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import segno

from core.charts.inks import Stage
from core.scenarios.form import Scenario
from core.scenarios.links import join_link
from core.screens import files
from core.screens.page import Page
from core.screens.screen import Screen
from core.ui import network
from core.ui.html import html


def _command_for_the_room() -> str:
    """One that this installation has."""
    if (Path(__file__).parents[2] / "run").exists():  # a clone
        program = "python launcher.py" if sys.platform == "win32" else "./run"
    else:
        program = "priorlab"
    return f"{program} --host 0.0.0.0"


def _qr_code(link: str) -> str | None:
    try:
        code = segno.make(link, micro=False)
    except segno.DataOverflowError:
        return None
    return code.png_data_uri(scale=max(4, 1000 // int(code.symbol_size()[0])))


def share_dialog(page: Page, scenario: Scenario, screen: Screen, address: str) -> str:
    settings = {n: text for n, text in page.address(scenario).items() if n not in page.private}
    only_here = network.is_loopback(urlsplit(address).hostname or "")
    if only_here and (room := network.room_addresses()):
        address, only_here = room[0], False
    # The code would print an answer that the screen still holds back.
    code = page.code(page.posed(scenario)) if page.code and screen.stage is Stage.POSTERIOR else ()
    return html(
        "share",
        page_name=page.name or "start",
        link=address + join_link(page.name, settings),
        # The fewer its squares, the farther back it scans.
        qr_code=_qr_code(address + join_link(page.name, page.form.shortest(settings))),
        command=_command_for_the_room() * only_here,
        kinds=files.available_kinds() if screen.figures else (),
        code=dict(zip(("Python", "R"), code, strict=False)),
    )
