"""The parts that dialogs are made of."""

import json
from html import escape
from typing import Any

from core.text import literal


def dialog(name: str, title: str, body: str) -> str:
    close = '<button type="button" data-close>Close</button>'
    return (
        f'<dialog id="dialog-{name}" aria-labelledby="dialog-title">'
        f'<div class="title"><h2 id="dialog-title">{title}</h2>{close}</div>{body}</dialog>'
    )


def carrying(attribute: str, value: Any, label: str, primary: bool = False) -> str:
    """A button that hands the glue a value. The label may be a user's text."""
    kind = ' class="primary"' * primary
    carried = f'data-{attribute}="{escape(json.dumps(value))}"'
    return f'<button type="button" {carried}{kind}>{literal(label)}</button>'


def alert(message: str) -> str:
    """The message may hold a user's text."""
    return f'<p class="caution" role="alert">{literal(message)}</p>'


def progress() -> str:
    """Where the glue shows how a job fares, with what it says while it has no word from here."""
    sending = escape("<p>Sending…</p>")
    failed = escape(alert("The server did not answer. Try again."))
    return (
        f'<div id="progress" role="status" data-sending="{sending}" data-failed="{failed}"></div>'
    )


def place_in_queue(ahead: int) -> str:
    """What to say while a worker process is awaited."""
    if not ahead:
        return "<p>Working on it…</p>"
    return f"<p>Waiting for {ahead} other job{'s' * (ahead > 1)} to finish…</p>"
