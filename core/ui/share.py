"""The Share dialog: the link and its QR code, the figure, and the code behind the numbers."""

import sys
from html import escape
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
from core.ui.dialog import carrying, dialog, progress


def _copyable(text: str, name: str) -> str:
    return (
        f'<div class="copyable"><pre tabindex="0" role="group" aria-label="{name}">'
        f"<code>{escape(text)}</code></pre>"
        f'<button type="button" data-copy="Copied">Copy {name}</button></div>'
    )


def _command_for_the_room() -> str:
    """One that this installation has."""
    if (Path(__file__).parents[2] / "run").exists():  # a clone
        program = "python launcher.py" if sys.platform == "win32" else "./run"
    else:
        program = "priorlab"
    return f"{program} --host 0.0.0.0"


def _link(page: Page, scenario: Scenario, address: str) -> str:
    settings = {n: text for n, text in page.address(scenario).items() if n not in page.private}
    advice = ""
    if network.is_loopback(urlsplit(address).hostname or ""):
        if room := network.room_addresses():
            address = room[0]
        else:
            advice = (
                '<p class="caution">This link opens only on this computer. To serve the room, '
                f"start priorlab with <code>{_command_for_the_room()}</code></p>"
            )
    words = _copyable(address + join_link(page.name, settings), "the link") + advice
    try:
        # The fewer its squares, the farther back it scans.
        code = segno.make(address + join_link(page.name, page.form.shortest(settings)), micro=False)
    except segno.DataOverflowError:
        return (
            f"{words}<p>This link is too long for a QR code. Enter totals in place of a list.</p>"
        )
    picture = code.png_data_uri(scale=max(4, 1000 // int(code.symbol_size()[0])))
    saved = f"priorlab-{page.name or 'start'}-qr.png"
    return (
        f'<div class="link"><div>{words}'
        f'<a class="button" href="{picture}" download="{saved}">Save the QR code</a></div>'
        f'<img src="{picture}" alt="A QR code of the link"></div>'
    )


def _downloads(screen: Screen) -> str:
    if not screen.figures:
        return "<p>There is no chart to save.</p>"
    kinds = "".join(carrying("save", kind, kind.upper()) for kind in files.available_kinds())
    return (
        "<p>The chart as it is now, at 16:9 on white; or its numbers.</p>"
        f'<div class="tools">{kinds}</div>{progress()}'
    )


def share_dialog(page: Page, scenario: Scenario, screen: Screen, address: str) -> str:
    parts = {"Link": _link(page, scenario, address), "Figure": _downloads(screen)}
    # The code would print an answer that the screen still holds back.
    if page.code and screen.stage is Stage.POSTERIOR:
        code = page.code(page.posed(scenario))
        parts |= {"Python": _copyable(code.python, "the code"), "R": _copyable(code.r, "the code")}
    tabs = "".join(
        f'<button type="button" role="tab" id="tab-{name}" aria-controls="part-{name}" '
        f'aria-selected="{"true" if name == "Link" else "false"}">{name}</button>'
        for name in parts
    )
    panels = "".join(
        f'<div role="tabpanel" id="part-{name}" aria-labelledby="tab-{name}"'
        f"{' hidden' * (name != 'Link')}>{part}</div>"
        for name, part in parts.items()
    )
    return dialog("share", "Share", f'<div role="tablist">{tabs}</div>{panels}')
