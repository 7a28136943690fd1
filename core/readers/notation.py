"""How people write numbers: the one definition for boxes, pasted text and files.

The patterns suit both Python's `re` and Arrow's RE2.
"""

import re
import unicodedata
from collections.abc import Sequence

from core.limits import MAX_COUNT
from core.readers.outcomes import Answers, ask, quote, shorten

MINUS_SIGNS = "−–‐"
GROUPING = " '’"
"""What may group digits, beside whichever of point and comma is not the decimal mark."""


def _pattern(decimal: str, group: str) -> str:
    threes = rf"[1-9]\d{{0,2}}(?:[{group}{GROUPING}]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{threes}|{lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return rf"[-+]?(?:{digits})(?:[eE][-+]?\d+)?"


GROUP_MARK = {".": ",", ",": "."}
NUMBER = {decimal: _pattern(decimal, group) for decimal, group in GROUP_MARK.items()}
"""A number, by its decimal mark."""
DECIMAL_MARK = {
    "comma": {"decimal": ",", "thousands": "."},
    "point": {"decimal": ".", "thousands": ","},
    "space": {"thousands": "."},
}
"""The decimal mark that follows from each answer to each question."""

_NUMBERS = {mark: re.compile(pattern, re.ASCII) for mark, pattern in NUMBER.items()}
_UNGROUPED = {
    mark: str.maketrans(mark, ".", group + GROUPING) for mark, group in GROUP_MARK.items()
}
_SIGNS = {"comma": ",", "point": ".", "space": " "}


def fold(text: str) -> str:
    """With ordinary digits, spaces and minus signs in place of their typographic variants."""
    return text if text.isascii() else "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    if character in MINUS_SIGNS:
        return "-"
    # Powers and fractions would fold into digits: 10² is not 102.
    is_raised = unicodedata.category(character) == "No"
    return character if is_raised else unicodedata.normalize("NFKC", character)


def bare(number: str, mark: str) -> str | None:
    """With a decimal point and no grouping; None if it is no number with this decimal mark."""
    number = fold(number)
    return number.translate(_UNGROUPED[mark]) if _NUMBERS[mark].fullmatch(number) else None


def inner_meanings(runs: Sequence[str]) -> list[str]:
    """What the commas in these runs of digits can mean, if each run is one number."""
    marks = DECIMAL_MARK["comma"]
    return [meaning for meaning, mark in marks.items() if all(bare(run, mark) for run in runs)]


def is_padded(runs: Sequence[str]) -> bool:
    """The comma of `1,050` does not separate, since nobody writes 50 as 050."""
    padded = any(re.search(r",0\d", run) for run in runs)
    return padded and not any(re.match(r"0\d", run) for run in runs)


def meanings_in_line(line: str, runs: Sequence[str], inner: Sequence[str]) -> list[str]:
    """What the commas in a list on one line can mean, given their `inner` meanings."""
    if is_padded(runs):
        return list(inner)
    # `198,205,210,190` is four values, as an address lists them, rather than 198 billion.
    if "thousands" in inner and any(abs(float(bare(r, ".") or 0)) > MAX_COUNT for r in runs):
        inner = [meaning for meaning in inner if meaning != "thousands"]
    # One comma in every item is decimal. If commas also stand between items, it takes a `0,5`.
    in_pairs = list(inner) == ["decimal"] and 1 < len(runs) == len(line.split())
    if in_pairs and (", " not in line or any(run.startswith("0,") for run in runs)):
        return ["decimal"]
    return [*inner, "separator"]


def ask_meaning(
    answers: Answers, name: str, typed: str, meanings: Sequence[str], place: str = ""
) -> str:
    """The only meaning of the comma, point or space in `typed`, or the one that the user chose."""
    if len(meanings) == 1:
        return meanings[0]
    message = f"{place}{quote(typed)} has more than one reading. What does its {name} mean?"
    return ask(answers, name, message, {m: _label(fold(typed), name, m) for m in meanings})


def _label(typed: str, name: str, meaning: str) -> str:
    """What `typed` comes to under this meaning: `104.5`, or `two values: 104 and 5`."""
    if meaning == "separator":
        values = typed.split(_SIGNS[name])
        if len(values) == 2:
            return shorten(f"two values: {values[0]} and {values[1]}")
        return shorten(f"{len(values)} values: {', '.join(values)}")
    mark = DECIMAL_MARK[name][meaning]
    spelt = re.sub(r"\d(?:[.,'’ ]?\d)*", lambda run: bare(run[0], mark) or run[0], typed)
    # As a label, 1.000 would be as doubtful as what was typed.
    return shorten(re.sub(r"(\.\d*[1-9])0+\b|\.0+\b", r"\1", spelt))
