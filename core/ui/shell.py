"""The Streamlit script. It is the same for every page: a place for the glue, and two charts.

It runs once for each page load. From then on the glue asks `server.py` for what to show, so
nothing depends on Streamlit's session, which a restart or a sleeping phone loses.
"""

import json
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.charts.spec import figure_spec
from core.screens.site import Site
from core.ui.assets import MODULES, RELEASE, START, STYLE

_CHARTS = 2
_OFFLINE = (
    "The server is not answering. What is dimmed is out of date. "
    "Your changes are kept, and will be sent as soon as it is back."
)


def show(site: Site) -> None:
    st.set_page_config(page_title="priorlab", layout="wide")
    # Streamlit leaves alone only the addresses that it knows. A misspelt one is known too, so
    # that the page can say what is wrong with it.
    asked = urlsplit(st.context.url or "").path.rpartition("/")[2]
    names = dict.fromkeys(["", *site.names, asked if asked.isidentifier() else ""])
    entries = [
        st.Page(lambda: None, title="priorlab", url_path=name or "-", default=not name)
        for name in names
    ]
    st.navigation(entries, position="hidden")
    with st.container(key="stage"):
        glue = st.components.v2.component("glue", js=START, css=STYLE, isolate_styles=False)
        glue(key="glue", data={"modules": MODULES, "release": RELEASE, "offline": _OFFLINE})
        for index in range(_CHARTS):
            st.vega_lite_chart(spec=figure_spec(index, "page"), theme=None, height="stretch")


def _without_error_dialogs(app: ASGIApp) -> ASGIApp:
    """Streamlit would cover the page whenever its own connection is down, for up to a minute after
    the server is back. It has a switch for hosts that report such trouble themselves."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        start: Message = {}

        async def switched(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            body = json.dumps(json.loads(message["body"]) | {"blockErrorDialogs": True}).encode()
            headers = [h for h in start["headers"] if h[0] != b"content-length"]
            await send({**start, "headers": headers})
            await send({**message, "body": body})

        if scope.get("method") == "GET" and scope["path"] == f"{base_path()}/_stcore/host-config":
            await app({**scope, "headers": []}, receive, switched)  # and so, not compressed
        else:
            await app(scope, receive, send)

    return serve


def base_path() -> str:
    """Empty, or such as /stats/priorlab."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


MIDDLEWARE = [Middleware(_without_error_dialogs)]
