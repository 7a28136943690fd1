"""From what is typed in a box to the spelling that a link has for it.

Beyond the notations of files, a box takes fractions, `1 in 1,000`, percentages and pairs.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.readers import Answers
from core.readers.notation import (
    DECIMAL_MARK,
    ask_meaning,
    bare,
    fold,
    inner_meanings,
    is_padded,
    meanings_in_line,
)


class Item(NamedTuple):
    typed: str
    spelling: str


Fits = Callable[[Sequence[Item]], bool]
"""Whether the box can hold these items. A reading that does not fit needs no question."""

_OVER = r" ?/ ?| (?i:in|out of) "
_JOINTS = rf"{_OVER}| ?: ?| %"
_INSIDE = "[^ ;,；，、]"  # the wide marks of East Asian keyboards only ever separate
_ITEM = re.compile(rf"(?:{_JOINTS}|{_INSIDE})+")
_ITEM_WITH_COMMAS = re.compile(rf"(?:{_JOINTS}|(?<=\d),(?=\d)|{_INSIDE})+")
_SPACED_RUN = r"(?<![\d.])[1-9]\d{0,2}(?:\s\d{3})+(?!\d)"
_GROUP_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_MISGROUPED = re.compile(r"\d+,(?:0{1,2}|0{4,})")
"""The end of `1/1,00` is a slip for a thousand, and no way to write 1."""
_NO_BREAK = "\u202f"
_POINT_MEANINGS = tuple(DECIMAL_MARK["point"])


def spell_number(text: str, answers: Answers, fits: Fits, *, whole: bool, unit: str) -> Item:
    """One number. The box's `unit` applies to all but a fraction."""
    typed = " ".join(text.split())
    has_unit = re.search(f"{_OVER}|%", fold(typed))
    speller = _Speller(answers, fits, whole, "" if has_unit else unit)
    return speller.choose({"decimal": [typed], "thousands": [typed]}, text)[0]


def spell_list(text: str, answers: Answers, fits: Fits) -> list[Item]:
    """Items between commas, semicolons or spaces: numbers, pairs such as `21:30`, or words."""
    line = re.sub(r"[ \t\r\n]+", " ", _settle_spaces(text, answers)).strip()
    joined = _ITEM_WITH_COMMAS.findall(line)
    cuts = {"decimal": joined, "thousands": joined}
    if not re.search("[;\t]", text) and not is_padded(_runs(line)):
        cuts["separator"] = _ITEM.findall(line)
    return _Speller(answers, fits).choose(cuts, line)


def _runs(line: str) -> list[str]:
    """The runs of digits that hold a comma."""
    return [run for run in re.findall(r"\d(?:[.,'’]?\d)*", line) if "," in run]


def _settle_spaces(text: str, answers: Answers) -> str:
    """Spaces that group digits become unbreakable, and all others plain."""
    doubtful = re.search(rf"(?<!\d,){_SPACED_RUN}", text)
    # In `98 102 105` spaces separate. There is doubt where something else could, or in `1 000`.
    if doubtful and not re.search(r"[,;\t]|\d\s0\d\d|\d[^\S ]\d", text):
        doubtful = None
    text = re.sub(r"[^\S\t]", " ", text)
    if doubtful:
        run = " ".join(doubtful[0].split())
        if ask_meaning(answers, "space", run, ("thousands", "separator")) == "thousands":
            return re.sub(_SPACED_RUN, lambda found: found[0].replace(" ", _NO_BREAK), text)
    return text


class _Speller(NamedTuple):
    answers: Answers
    fits: Fits
    whole: bool = False
    unit: str = ""

    def choose(self, cuts: dict[str, list[str]], line: str) -> list[Item]:
        """The items, given how the line is cut under each meaning of its commas."""
        comma = self._comma_meaning(cuts, line)
        readings = {point: self._spell(cuts[comma], comma, point) for point in _POINT_MEANINGS}
        pairs = zip(*readings.values(), strict=True)
        doubtful = next((one.typed for one, other in pairs if one != other), None)
        if doubtful is None:
            return readings["decimal"]
        meanings = self._fitting(readings) or ["decimal"]
        return readings[ask_meaning(self.answers, "point", doubtful, meanings)]

    def _comma_meaning(self, cuts: dict[str, list[str]], line: str) -> str:
        doubtful = next((item for item in cuts["decimal"] if "," in fold(item)), None)
        if doubtful is None:
            return "decimal"
        readings = {comma: self._spell(cut, comma, "decimal") for comma, cut in cuts.items()}
        # A comma that is left over shows that it cannot have this meaning.
        readings = {m: r for m, r in readings.items() if not any("," in i.spelling for i in r)}
        if readings.get("decimal") == readings.get("thousands"):
            readings.pop("decimal", None)
        meanings = self._fitting(readings)
        if "separator" in meanings and len(meanings) > 1:
            runs = _runs(line)
            inner = [meaning for meaning in inner_meanings(runs) if meaning in meanings]
            meanings = meanings_in_line(line, runs, inner) or meanings
        # Where nothing fits, the field says why of the likeliest reading.
        likeliest = next((m for m in ("separator", "thousands") if m in readings), "decimal")
        return ask_meaning(self.answers, "comma", doubtful, meanings or [likeliest])

    def _fitting(self, readings: dict[str, list[Item]]) -> list[str]:
        fitting = {meaning for meaning, items in readings.items() if self.fits(items)}
        # Someone who types a thousand where it is too much must not get 1 in silence.
        if "decimal" in fitting:
            fitting.add("thousands")
        return [meaning for meaning in readings if meaning in fitting]

    def _spell(self, items: list[str], comma: str, point: str) -> list[Item]:
        def number(text: str) -> str:
            percent = "%" if text.endswith("%") else self.unit
            terms = [term.strip() for term in re.split(_OVER, text.removesuffix("%"))]
            if len(terms) > 1 and any(_MISGROUPED.fullmatch(term) for term in terms):
                return text
            whole = self.whole or len(terms) > 1
            return "/".join(_term(t, comma, point, whole, bool(percent)) for t in terms) + percent

        return [Item(item, ":".join(map(number, fold(item).split(":")))) for item in items]


def _term(text: str, comma: str, point: str, whole: bool, percent: bool) -> str:
    """A number without grouping; or the text as it is, for the field to refuse.

    `comma` and `point` are what those marks mean where there is doubt.
    """
    mark = DECIMAL_MARK["comma"].get(comma, ".") if "," in text else "."
    doubtful = _GROUP_OR_DECIMALS.fullmatch(text)
    if not doubtful:
        # Without a comma, several points can only group.
        return bare(text, mark) or ("," not in text and bare(text, ",")) or text
    if percent and not whole:
        mark = doubtful[1]  # no percentage is in the thousands
    elif doubtful[1] == ",":
        mark = "." if whole else mark
    elif whole or text.endswith(".000"):
        mark = DECIMAL_MARK["point"][point]
    return bare(text, mark) or text
