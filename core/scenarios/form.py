"""From a link to a scenario, and from an edit to the next link."""

import difflib
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from core.scenarios.fields import Field, Link, quoted
from core.scenarios.numbers import write_number
from core.scenarios.values import Changed, Key, T, Values

# What mail and course sites append, and Streamlit's own switches.
_IGNORED = re.compile(r"utm_.*|fbclid|gclid|msclkid|mc_[ce]id|_ga|_gl|embed|embed_options")
_CONTROL = re.compile(r"[\x00-\x1f]")
MAX_FAULTS = 10
"""Beyond so many, a link's faults are only counted."""


class Fault(NamedTuple):
    name: str
    message: str
    text: str = ""
    """What was entered, so that the control can keep it."""
    instead: str = ""
    """What is in force meanwhile."""


@dataclass(frozen=True)
class Parameterisation:
    """Two ways to say one thing, such as mean and strength, or α and β.

    A link uses one of them; the other's values are derived.
    """

    usual: tuple[str, ...]
    other: tuple[str, ...]
    to_other: Callable[[Values], Changed]
    to_usual: Callable[[Values], Changed] = lambda _: {}
    unseen: Callable[[Values], tuple[str, ...]] = lambda _: ()
    """Derived names whose boxes are not shown. A change of way does not carry them over."""


@dataclass(frozen=True)
class Rule:
    """A condition between values. In a link that breaks it, the first name gives way."""

    names: tuple[str, ...]
    complaint: Callable[[Values], str | None]
    last_resort: str | None = None
    """For the first name, where its default will not do either."""


@dataclass(frozen=True)
class Scenario:
    """Valid values for every field. In a sweep, those that sliders move are arrays of frames."""

    values: Values
    link: Link
    """The spelling of every value in force."""
    given: Link = field(default_factory=dict)
    """What the link said, bad values included."""
    faults: tuple[Fault, ...] = ()
    unswept: Values | None = None

    @property
    def at_rest(self) -> Values:
        """The values of frame 0, as plain numbers."""
        return self.unswept or self.values

    def __getitem__(self, key: Key[T]) -> T:
        return self.values[key]

    def but(self, changes: Changed) -> "Scenario":
        """With other values in every frame, and the same link."""
        return replace(self, values=self.values.but(changes), unswept=self.at_rest.but(changes))

    def text(self, key: Key) -> str:
        """A value as the link spells it, or would if it were not derived."""
        if key.name in self.link:
            return self.link[key.name]
        value = self.at_rest[key]
        return write_number(value) if isinstance(value, float) and math.isfinite(value) else ""


@dataclass(frozen=True)
class Form:
    fields: Mapping[str, Field]
    parameterisations: tuple[Parameterisation, ...] = ()
    rules: tuple[Rule, ...] = ()

    def read(self, pairs: Iterable[tuple[str, str]], earlier: Link | None = None) -> Scenario:
        """Never fails: a bad value is reported, and gives way to its `earlier` one or default."""
        faults: list[Fault] = []
        # Control characters mark slots and styles in the text of a page.
        printable = ((_CONTROL.sub(" ", name), _CONTROL.sub(" ", text)) for name, text in pairs)
        given = self._one_way(self._known(printable, faults), faults)
        unused = {name for ways in self.parameterisations for name in self._sides(ways, given)[1]}
        defaults = {name: f.default_in(given) for name, f in self.fields.items()}
        link = {n: t for n, t in defaults.items() if t is not None and n not in unused}
        fallback = {**link, **(earlier or {})}
        for name, text in given.items():
            try:
                self.fields[name].read(text)
                link[name] = text.strip()
            except ValueError as error:
                faults.append(Fault(name, self.fields[name].complaint(text, error), text))
                if name in fallback:
                    link[name] = fallback[name]
        values = self._values(link)
        for rule in self.rules * 2:  # mending one rule may break another that came before it
            if complaint := rule.complaint(values):
                names = [name for name in rule.names if name in link] or [rule.names[0]]
                broken = link
                for repair in _repairs(rule, names, earlier, defaults):
                    link = {n: t for n, t in {**broken, **repair}.items() if t is not None}
                    if not rule.complaint(values := self._values(link)):
                        break
                name = next((n for n in names if link.get(n) != broken.get(n)), names[0])
                faults.append(Fault(name, complaint, broken.get(name, "")))
        if (more := len(faults) - MAX_FAULTS) > 1:
            faults[MAX_FAULTS:] = [Fault("", f"The link has at least {more} more faults.")]
        explained = tuple(fault._replace(instead=link.get(fault.name, "")) for fault in faults)
        return Scenario(values, link, given, explained)

    def edit(self, scenario: Scenario, changes: Mapping[str, str | None]) -> dict[str, str]:
        """The link after `changes`, where None removes a name. Nothing else is lost."""
        link = {**scenario.link, **scenario.given}
        for ways in self.parameterisations:
            used, unused = self._sides(ways, link)
            if any(changes.get(name) is not None for name in unused):
                link = {name: text for name, text in link.items() if name not in used}
                # What cannot be derived, such as the mean of no readings, stays blank. Were it
                # left out, its default would pass for something that the user had said.
                derived = (name for name in unused if scenario.at_rest.by_name[name] is not None)
                link |= {name: scenario.text(self.fields[name]) for name in derived}
                link |= dict.fromkeys(set(unused) & set(ways.unseen(scenario.at_rest)), "")
        return {name: text for name, text in {**link, **changes}.items() if text is not None}

    def shortest(self, link: Link) -> Link:
        """Without the names whose defaults say the same."""
        whole = self.read(link.items()).link
        for name in [*link]:
            shorter = {other: text for other, text in link.items() if other != name}
            link = shorter if self.read(shorter.items()).link == whole else link
        return link

    def _known(self, pairs: Iterable[tuple[str, str]], faults: list[Fault]) -> dict[str, str]:
        """The first text for each field. However often a name comes, it has one fault."""
        given: dict[str, str] = {}
        repeated: dict[str, str] = {}
        unknown: dict[str, None] = {}
        for name, text in pairs:
            if name not in self.fields:
                if not _IGNORED.fullmatch(name):
                    unknown[name] = None
            elif given.setdefault(name, text) != text:
                repeated.setdefault(name, text)
        for name, text in repeated.items():
            both = f"{quoted(given[name])} and {quoted(text)}"
            faults.append(Fault(name, f"{name} is given twice, as {both}.", text))
        for name in islice(unknown, MAX_FAULTS):
            near = difflib.get_close_matches(name[:40].lower(), self.fields, n=1)
            hint = f" Did you mean {near[0]}?" if near else ""
            faults.append(Fault(name, f"{quoted(name)} is no setting of this page.{hint}"))
        return given

    def _one_way(self, given: dict[str, str], faults: list[Fault]) -> dict[str, str]:
        for ways in self.parameterisations:
            used, unused = self._sides(ways, given)
            for name in filter(given.__contains__, unused):
                kept = " and ".join(filter(given.__contains__, used))
                message = (
                    f"{name} conflicts with {kept}: give one or the other. {name} is left out."
                )
                faults.append(Fault("", message))
                del given[name]
        return given

    @staticmethod
    def _sides(ways: Parameterisation, link: Link) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The names that the link uses (those it mentions first), then those it does not."""
        first = next((name for name in link if name in ways.usual + ways.other), None)
        return (ways.other, ways.usual) if first in ways.other else (ways.usual, ways.other)

    def _values(self, link: Link) -> Values:
        read = {name: self.fields[name].read(text) for name, text in link.items()}
        values = Values(dict.fromkeys(self.fields) | read)
        for ways in self.parameterisations:
            usual = self._sides(ways, link)[0] is ways.usual
            values = values.but((ways.to_other if usual else ways.to_usual)(values))
        return values


def _repairs(
    rule: Rule, names: list[str], earlier: Link | None, defaults: Mapping[str, str | None]
) -> Iterator[dict[str, str | None]]:
    """Ever larger retreats from values that break a rule. The least is to undo the last edit."""
    if earlier:
        yield {name: earlier.get(name, defaults[name]) for name in names}
    yield {names[0]: defaults[names[0]]}
    if rule.last_resort is not None:
        yield {names[0]: rule.last_resort}
    yield {name: defaults[name] for name in names}
