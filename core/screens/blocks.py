"""What can stand under or beside a figure: notes, tables and lines of working.

They take plain text, in which `<` and `&` are only themselves, with the styles of `core.text`.
"""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup, escape

from core.bayes.distributions.base import Real
from core.charts.inks import Ink
from core.text import STYLE, choose, fixed, percent, styled

_TAGS = {
    "bold": "<b>",
    "/bold": "</b>",
    "raised": "<sup>",
    "/raised": "</sup>",
    "lesser": "<i>",
    "/lesser": "</i>",
    "top": '<span class="fraction"><span>',
    "/top": '</span><i class="unseen"> over </i>',
    "bottom": "<span>",
    "/bottom": "</span></span>",
    **{ink.value: f'<b style="color:var(--ink-{ink})">' for ink in Ink},
    **{f"/{ink}": "</b>" for ink in Ink},
}


def markup(text: object) -> Markup:
    """Escaped. The only tags that can come of it are those of the styles."""
    if isinstance(text, Markup):
        return text
    escaped = escape(text)
    return (
        Markup(STYLE.sub(lambda style: _TAGS.get(style[1], ""), escaped))
        if "\x0e" in escaped
        else escaped
    )


def inked(ink: Ink, text: str) -> str:
    return styled(ink, text)


def note(text: str) -> Markup:
    return Markup("<p>{}</p>").format(markup(text))


def caution(text: str, when: object = True) -> Markup:
    """A note that stands out, in the frames where it applies."""
    return Markup('<p class="{}">{}</p>').format(choose(when, "caution", "absent"), markup(text))


def weight_bar(prior_weight: Real, weighed_by: str) -> Markup:
    """The prior against the data, in the frames where they have shares."""
    return Markup(
        '<div class="{}">{}<div><div style="width:{}%"></div></div>{}<small>{}</small></div>'
    ).format(
        choose(np.isnan(prior_weight), "absent", "weights"),
        markup(inked(Ink.PRIOR, f"prior {percent(prior_weight)}")),
        fixed(np.round(100 * np.nan_to_num(prior_weight), 1), 1),
        markup(inked(Ink.LIKELIHOOD, f"data {percent(1 - prior_weight)}")),
        f"Each one's share in the posterior mean, by {weighed_by}.",
    )


def _each(pattern: str, texts: Sequence[str]) -> Markup:
    return Markup("").join(Markup(pattern).format(markup(text)) for text in texts)


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Markup:
    """The first cell of a row names it."""
    top = (_each('<th scope="col">{}</th>' if cell else "<td>{}</td>", [cell]) for cell in head)
    body = [
        _each('<th scope="row">{}</th>', row[:1]) + _each("<td>{}</td>", row[1:]) for row in rows
    ]
    return Markup(
        '<div class="table" tabindex="0" role="group" aria-label="Table">'
        "<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"
    ).format(Markup("").join(top), _each("<tr>{}</tr>", body))


def working(steps: Sequence[tuple[str, str]]) -> Markup:
    """Lines of a derivation, each after its name."""
    lines = (Markup("<dt>{}</dt><dd>{}</dd>").format(*map(markup, step)) for step in steps)
    return Markup('<dl class="working">{}</dl>').format(Markup("").join(lines))
