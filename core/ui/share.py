"""The Share dialog: the link and its QR code, the figure, and the code behind the numbers."""

from functools import partial
from urllib.parse import urlsplit

import segno
import streamlit as st

from ..scenarios.form import Scenario
from ..scenarios.links import join_link
from ..screens import files
from ..screens.page import Page
from ..screens.screen import Unanswerable

_ONLY_HERE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def _link(page: Page, scenario: Scenario) -> None:
    settings = {n: t for n, t in page.address(scenario).items() if n not in page.private}
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{page.name}" * bool(page.name))
    link = f"{here}/{join_link(page.name, settings)}"
    words, picture = st.columns([2, 3])
    words.code(link, language=None, wrap_lines=True)
    if urlsplit(link).hostname in _ONLY_HERE:
        words.warning(
            "This link opens only on this computer. To serve the room, start with the command "
            "below, and open the Network URL that it prints."
        )
        words.code("priorlab --host 0.0.0.0", language=None)
        words.caption("From a clone: `./run --host 0.0.0.0`")
    try:
        # The fewer its squares, the farther back it scans.
        short = f"{here}/{join_link(page.name, page.form.shortest(settings))}"
        code = segno.make(short, micro=False).svg_data_uri(scale=20, light="white")
    except segno.DataOverflowError:
        picture.info("This link is too long for a QR code. Enter totals in place of the list.")
    else:
        picture.container(key="qr").image(code, alt="A QR code of the link")


def _downloads(page: Page, scenario: Scenario) -> None:
    try:
        drawn = bool(page.screen(scenario).figures)
    except Unanswerable:
        st.info("There is no chart to save.")
        return
    st.caption("The chart as it is now, at 16:9 on white; or its numbers.")
    with st.container(horizontal=True):
        for kind, mime in files.KINDS.items():
            st.download_button(
                kind.upper(),
                partial(files.file, page, scenario, kind),
                f"priorlab-{page.name or 'start'}.{kind}",
                mime,
                on_click="ignore",
                disabled=not drawn and kind != "csv",
            )


@st.dialog("Share", width="large")
def share(page: Page, scenario: Scenario) -> None:
    link, figure, *languages = st.tabs(["Link", "Figure", *["Python", "R"] * bool(page.code)])
    with link:
        _link(page, scenario)
    with figure:
        _downloads(page, scenario)
    if page.code:
        for tab, lines, name in zip(languages, page.code(scenario), ("python", "r"), strict=True):
            tab.code(lines, language=name)
