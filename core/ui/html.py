"""The templates. Whatever goes into one is escaped, before its styles become tags."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2

from core.screens.blocks import markup


class _Compact(jinja2.FileSystemLoader):
    """Indentation is for whoever reads a template: between tags, it would become text."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        source = re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source.strip())
        return re.sub(r"\n\s*", " ", source), *rest


_TEMPLATES = jinja2.Environment(
    loader=_Compact(Path(__file__).with_name("templates")),
    autoescape=True,
    finalize=markup,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
_TEMPLATES.filters["json"] = json.dumps


def html(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def dialog_part(macro: str, *arguments: Any) -> str:
    return str(getattr(_TEMPLATES.get_template("dialog.html").module, macro)(*arguments))
