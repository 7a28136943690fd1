"""All the pages, as the menu lists them and as links name them."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.scenarios.fields import quoted
from core.screens.page import Page


class NoSuchPage(ValueError):
    pass


@dataclass(frozen=True)
class Site:
    sections: Mapping[str, Mapping[str, str]]
    """For each heading of the menu, its pages' titles by their names in links."""
    load: Callable[[str], Page]

    @property
    def names(self) -> list[str]:
        return [name for titles in self.sections.values() for name in titles]

    def page(self, name: str) -> Page:
        if name in self.names:
            return self.load(name)
        near = difflib.get_close_matches(name[:40].lower(), self.names, n=1)
        known = ", ".join(filter(None, self.names))
        hint = f"Did you mean {near[0]}?" if near else f"There are: {known}."
        raise NoSuchPage(f"There is no page {quoted(name)}. {hint}")
