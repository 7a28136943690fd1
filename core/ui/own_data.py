"""The dialog for pasting or uploading data. It shows the table as read, and then uses it.

The browser holds the data, and sends them again with each change to how they are read. The server
has them only while it reads them.
"""

from collections.abc import Mapping

from core import readers
from core.readers.results import Role, ShownRow
from core.scenarios.intake import Intake, Taken
from core.text import literal
from core.ui.dialog import alert, carrying, dialog, progress
from core.ui.visit import Visit

_SETTINGS = {"success": "A success is", "control": "The control is"}


def data_dialog(intake: Intake) -> str:
    body = (
        '<div class="sources"><div><label for="upload">Upload a spreadsheet, CSV or text</label>'
        f'<input type="file" id="upload" data-most="{readers.MAX_BYTES}"></div>'
        '<div><label for="pasted">Or paste</label>'
        f'<textarea id="pasted" placeholder="{intake.example}"></textarea></div></div>'
        f'<div id="as-read"></div>{progress()}<p class="aside">Nothing is stored. '
        "The link keeps only totals, never your rows or the file's name.</p>"
    )
    return dialog("data", "Your data", body)


def _menu(name: str, options: Mapping[str, str], chosen: str, attributes: str = "") -> str:
    listed = "".join(
        f'<option value="{literal(key)}"{" selected" * (key == chosen)}>{literal(text)}</option>'
        for key, text in options.items()
    )
    return f'<select id="{name.replace(" ", "-")}" name="{name}"{attributes}>{listed}</select>'


def _role_names(wanted: readers.Wanted, roles: Mapping[int, Role | None]) -> dict[str, str]:
    in_totals = {"trials", "failures"} & set(roles.values())
    names = {"value": "Successes" if in_totals else f"{wanted.noun.capitalize()}s"}
    names |= {"group": "Arm"} if wanted.grouped else {}
    names |= {"trials": "Trials", "failures": "Failures"} if wanted.scale == "binary" else {}
    return names | {"count": "How often", "unused": "Not used"}


def _row(row: ShownRow, roles: Mapping[int, Role | None], in_question: bool) -> str:
    tick = (
        f'<input type="checkbox" id="row-{row.number}" name="row {row.number}" '
        f'aria-label="Use row {row.number}"{" checked" * (row.state == "data")}>'
    )
    cells = "".join(
        f'<td class="{role or "unused"}">{literal(cell)}</td>'
        for cell, role in zip(row.cells, roles.values(), strict=True)
    )
    kind = row.state.replace(" ", "-") + " in-question" * in_question
    return f'<tr class="{kind}"><th scope="row"><label>{tick}{row.number}</label></th>{cells}</tr>'


def _table(wanted: readers.Wanted, preview: readers.Preview) -> str:
    names, roles = _role_names(wanted, preview.roles), preview.roles
    head = "".join(
        '<th scope="col">{}</th>'.format(
            _menu(
                f"role {number}",
                names,
                role or "unused",
                f' class="{role or "unused"}" aria-label="Column {number} holds"',
            )
        )
        for number, role in roles.items()
    )
    in_question = preview.outcome.rows if isinstance(preview.outcome, readers.DataError) else ()
    body = ""
    for row in preview.rows:
        body += f'<tr class="gap"><td colspan="{len(roles) + 1}">⋮</td></tr>' * row.after_gap
        body += _row(row, roles, row.number in in_question)
    return (
        '<div class="table" tabindex="0" role="group" aria-label="The table as read"><table>'
        f'<thead><tr><th scope="col">Use</th>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def _use(visit: Visit, taken: Taken) -> tuple[str, str]:
    """What the table comes to, and the buttons that apply it."""
    edit = {"set": taken.link, "notice": taken.understood}
    said = f'<p class="notice" role="status">{literal(taken.understood)}</p>'
    offer = visit.page.refit(visit.changed(taken.link).scenario, taken.sample)
    use = carrying("edit", edit | {"set": {**taken.link, **offer}}, "Use these data", primary=True)
    if not offer:
        return said, use
    listed = ", ".join(f"{name.replace('_', ' ')} {text}" for name, text in offer.items())
    said += f"<p>The page's settings are on another scale. They will become: {listed}.</p>"
    return said, use + carrying("edit", edit, "Use them, but keep my settings")


def as_read(
    visit: Visit, intake: Intake, preview: readers.Preview, answers: readers.Answers
) -> str:
    outcome, choices = preview.outcome, ""
    if isinstance(outcome, readers.Observed):
        said, choices = _use(visit, intake.take(outcome))
    else:
        said = alert(str(outcome))
    if isinstance(outcome, readers.Question):
        choices = "".join(
            carrying("answers", outcome.answers[choice], label)
            for choice, label in outcome.choices.items()
        )
    choices += '<button type="button" data-afresh>Undo my choices</button>' * bool(answers)
    settings = "".join(
        f"<label>{_SETTINGS[asked.name]} {_menu(asked.name, asked.choices, chosen)}</label>"
        for asked, chosen in preview.choices
        if isinstance(outcome, readers.Observed)
    )
    table = _table(intake.wanted, preview) if preview.rows else ""
    return (
        f'{table}<div class="settings">{settings}</div>{said}<div class="choices">{choices}</div>'
    )
