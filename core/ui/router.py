"""The navigation, and the page that the address names."""

from collections.abc import Callable, Mapping

import streamlit as st

from ..screens.page import Page
from . import stage


def route(sections: Mapping[str, Mapping[str, str]], load: Callable[[str], Page]) -> None:
    """`sections` holds each page's title in the navigation, by its name in links."""
    st.set_page_config(layout="wide")
    entries = {
        name: st.Page(lambda: None, title=title, url_path=name or "start", default=not name)
        for titles in sections.values()
        for name, title in titles.items()
    }
    menu = {section: [entries[name] for name in titles] for section, titles in sections.items()}
    page = load(st.navigation(menu, position="top").url_path)

    stage.mount_glue()
    scenario, visit = stage.show(page), stage.visit_to(page)
    onward, dialog = visit.onward, visit.dialog
    visit.onward = visit.dialog = None
    if onward:
        name, changes = onward
        st.switch_page(entries[name], query_params={n: t for n, t in changes.items() if t})
    if dialog == "share":
        from .share import share

        share(page, scenario)
    elif dialog == "data" and page.reads:
        from .own_data import own_data

        own_data(page, scenario, page.reads)
