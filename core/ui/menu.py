"""The list of pages: in a row on a wide screen, and folded on a narrow one."""

from collections.abc import Mapping

from core.screens.site import Site


def _links(titles: Mapping[str, str], current: str) -> str:
    here = ' aria-current="page"'
    return "".join(
        f'<a href="./{name}" data-page="{name}"{here * (name == current)}>{title}</a>'
        for name, title in titles.items()
    )


def _folded(heading: str, links: str, kind: str) -> str:
    return f'<details class="{kind}"><summary>{heading}</summary><div>{links}</div></details>'


def menu(site: Site, current: str) -> str:
    wide = narrow = ""
    for heading, titles in site.sections.items():
        links = _links(titles, current)
        wide += _folded(heading, links, "current" * (current in titles)) if heading else links
        narrow += f"<b>{heading}</b>{links}" if heading else links
    return (
        f'<nav id="menu" aria-label="Pages"><div class="wide">{wide}</div>'
        f"{_folded('All pages', narrow, 'narrow')}</nav>"
    )
