"""priorlab: `streamlit run app.py`."""

import streamlit as st

import pages
from core.ui import server, shell


def main() -> None:
    shell.show(pages.SITE)


app = st.App(
    main, routes=server.routes(pages.SITE), middleware=shell.MIDDLEWARE, lifespan=server.lifespan
)
