"""The dialog for pasting or uploading data. It shows the table as read, and then uses it.

The browser holds the data, and sends them again with each change to how they are read. The server
has them only while it reads them.
"""

from core import readers
from core.scenarios.intake import Intake
from core.screens.page import Changes
from core.ui.html import html
from core.ui.visit import Json, Visit


def data_dialog(intake: Intake) -> str:
    return html("own_data", most=readers.MAX_BYTES, example=intake.example)


def _role_names(wanted: readers.Wanted, preview: readers.Preview) -> dict[str, str]:
    in_totals = {"trials", "failures"} & set(preview.roles.values())
    names = {"value": "Successes" if in_totals else f"{wanted.noun.capitalize()}s"}
    names |= {"group": "Arm"} if wanted.grouped else {}
    names |= {"trials": "Trials", "failures": "Failures"} if wanted.scale == "binary" else {}
    return names | {"count": "How often", "unused": "Not used"}


def _result(visit: Visit, intake: Intake, observed: readers.Observed) -> Json:
    """What the table comes to, and the edits that apply it, by the labels of their buttons."""
    link: Changes
    link, understood, _ = intake.take(observed)
    changes, remark = visit.page.with_own_data(visit.changed(link).scenario)
    link, understood = {**link, **changes}, f"{understood} {remark}".strip()
    offer = visit.page.refit(visit.changed(link).scenario)
    edits = {"Use these data": {"set": {**link, **offer}, "notice": understood}}
    if offer:
        edits["Use them, but keep my settings"] = {"set": link, "notice": understood}
    refitted = ", ".join(f"{name.replace('_', ' ')} {text}" for name, text in offer.items())
    return {"error": None, "understood": understood, "refitted": refitted, "edits": edits}


def as_read(
    visit: Visit, intake: Intake, preview: readers.Preview, answers: readers.Answers
) -> str:
    outcome = preview.outcome
    return html(
        "as_read",
        preview=preview,
        roles={number: role or "unused" for number, role in preview.roles.items()},
        role_names=_role_names(intake.wanted, preview),
        choices=outcome.offers if isinstance(outcome, readers.Question) else (),
        answered=bool(answers),
        **(
            _result(visit, intake, outcome)
            if isinstance(outcome, readers.Observed)
            else {"error": outcome, "edits": {}}
        ),
    )
