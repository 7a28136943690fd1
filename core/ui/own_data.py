"""The dialog for pasting or uploading data. Only their sufficient statistics outlive it."""

import re
from dataclasses import replace

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .. import readers
from ..scenarios.form import Scenario
from ..screens.page import Changes, Page
from .stage import visit_to

# The server would otherwise spool an upload of more than 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * readers.MAX_BYTES

_EXAMPLES = {
    "coin": "H T H H",
    "die": "6 2 6 3 1",
    "counts": "3 5 4 6",
    "measurement": "104 118 97",
    "ab": "arm, conversions, visitors\ncontrol, 10, 100\ntreatment, 15, 100",
}


def _inert(text: str) -> str:
    """A user's text, which Markdown must not read."""
    return "`" + re.sub(r"[`\s]+", " ", text) + "`"


def _forget_uploads() -> None:
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _read(source: bytes | str, kind: readers.Kind) -> readers.Reading | None:
    """Asks each question that the data raise; None until all have an answer."""
    answers: dict[str, str] = {}
    while True:
        try:
            return readers.read(source, kind, answers)
        except readers.Question as question:
            st.text(str(question))
            answer = st.selectbox(
                f"Which {question.name}?",
                list(question.choices),
                index=None,
                format_func=question.choices.__getitem__,
                key=f"answer-{len(answers)}-{hash(source)}",
            )
            if answer is None or question.name in answers:
                return None
            answers[question.name] = answer
        except readers.DataError as error:
            st.error(_inert(str(error)))
            return None


def _offered(reading: readers.Reading, changes: Changes) -> Changes | None:
    """What the user takes of the changes; None until they have chosen."""
    if not changes:
        return {}
    st.text(reading.understood)
    listed = ", ".join(f"`{name} = {text}`" for name, text in changes.items())
    st.warning(f"The page's settings are on another scale than these data. Change to {listed}?")
    with st.container(horizontal=True):
        change, keep = st.button("Change them", type="primary"), st.button("Keep my settings")
    return changes if change else {} if keep else None


@st.dialog("Your data", on_dismiss=_forget_uploads)
def own_data(page: Page, scenario: Scenario, kind: readers.Kind) -> None:
    upload = st.file_uploader("Upload a CSV, TSV, text or xlsx file")
    if not upload:
        with st.form("paste", border=False):
            pasted = st.text_area("Or paste", placeholder=_EXAMPLES[kind])
            st.form_submit_button("Use these data", type="primary")
    st.caption("Nothing is stored. The link keeps only totals, never your rows or the file's name.")
    source = upload.getvalue() if upload else pasted
    if (upload or source) and (reading := _read(source, kind)):
        visit = visit_to(page)
        changed = replace(visit).change(page, scenario, reading.link)
        offer = _offered(reading, page.refit(changed, reading))
        if offer is not None:
            changed = visit.change(page, scenario, {**reading.link, **offer})
            st.query_params.from_dict(page.address(changed))
            visit.notice = reading.understood
            _forget_uploads()
            st.rerun()
