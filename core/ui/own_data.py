"""The dialog for pasting or uploading data.

The browser holds the data, and sends them again with each answer to a question. The server has
them only while it reads them.
"""

from .. import readers
from ..text import literal
from .dialog import alert, carrying, dialog, progress
from .visit import Json, Visit

_EXAMPLES = {
    "coin": "H T H H",
    "die": "6 2 6 3 1",
    "counts": "3 5 4 6",
    "measurement": "104 118 97",
    "ab": "arm, conversions, visitors\ncontrol, 10, 100\ntreatment, 15, 100",
}


def data_dialog(kind: readers.Kind) -> str:
    body = (
        '<label for="upload">Upload a CSV, TSV, text or xlsx file</label>'
        f'<input type="file" id="upload" data-most="{readers.MAX_BYTES}">'
        '<label for="pasted">Or paste</label>'
        f'<textarea id="pasted" rows="4" placeholder="{_EXAMPLES[kind]}"></textarea>'
        '<button type="button" class="primary" data-paste>Use these data</button>'
        f'{progress()}<p class="aside">Nothing is stored. '
        "The link keeps only totals, never your rows or the file's name.</p>"
    )
    return dialog("data", "Your data", body)


def refused(error: Exception, answers: readers.Answers) -> Json:
    """A message, with a button for each answer if it is a question."""
    choices = ""
    if isinstance(error, readers.Question):
        choices = "".join(
            carrying("answers", {**answers, error.name: answer}, label)
            for answer, label in error.choices.items()
        )
    return {"markup": f'{alert(str(error))}<div class="choices">{choices}</div>'}


def understood(visit: Visit, reading: readers.Reading) -> Json:
    """The edit that applies the data; or first a choice, if they are on another scale."""
    edit = {"set": reading.link, "notice": reading.understood}
    offer = visit.page.refit(visit.changed(reading.link).scenario, reading)
    if not offer:
        return {"edit": edit}
    listed = ", ".join(f"{name} = {text}" for name, text in offer.items())
    question = f"The page's settings are on another scale than these data. Change to {listed}?"
    choices = carrying("edit", edit | {"set": {**reading.link, **offer}}, "Change them", True)
    choices += carrying("edit", edit, "Keep my settings")
    said = f"<p>{literal(reading.understood)}</p>"
    return {"markup": f'{said}{alert(question)}<div class="choices">{choices}</div>'}
