"""All frames of a page as one compact message for the glue.

The layout: the header's length in four bytes, the header as JSON, padding to a multiple of eight,
then the tables of numbers. A number that varies is a reference to a table, with the strides that
lead to each item and frame.
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Real, quiet
from core.charts.marks import Figure, Mark
from core.charts.rows import axis_parts
from core.text import BETWEEN, SLOT, at_rest, frames_of, live

_LIVE_ATTRIBUTE = re.compile(' (class|style|value)="([^"\x02]*\x02[^"]*)"')
_ABSENT = 65535
_LARGE = 2000


class _Packer:
    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.tables: dict[bytes, int] = {}
        self.size = 0

    def word(self, wordings: str) -> int:
        return self.words.setdefault(wordings, len(self.words))

    def text(self, text: str) -> list[str | int]:
        """Fixed parts, with the numbers of word lists between them."""
        return [self.word(p) if i % 2 else p for i, p in enumerate(SLOT.split(text))]

    def markup(self, markup: str) -> str:
        def attribute(match: re.Match[str]) -> str:
            index = self.word(live(frames_of(match[2])).strip("\x02\x03"))
            return f' {match[1]}="{at_rest(match[2])}" data-words="{index}" data-sets="{match[1]}"'

        def slot(match: re.Match[str]) -> str:
            first = match[1].partition(BETWEEN)[0]
            return f'<span data-words="{self.word(match[1])}">{first}</span>'

        return SLOT.sub(slot, _LIVE_ATTRIBUTE.sub(attribute, markup))

    def table(self, values: Array) -> int:
        """Where the values start, counted in their own size. Equal tables are sent once."""
        raw = values.tobytes()
        raw += bytes(-len(raw) % 8)
        if raw not in self.tables:
            self.tables[raw] = self.size
            self.size += len(raw)
        return self.tables[raw] // values.itemsize

    def number(self, value: Real, kind: type = np.float64, coarse: bool = False) -> Any:
        if not isinstance(value, np.ndarray):
            return float(value) if math.isfinite(value) else None
        matrix = np.array(value, dtype=float, ndmin=2, copy=None)
        if matrix.tobytes("F") == matrix[:, :1].tobytes() * matrix.shape[1]:  # it never moves
            matrix = matrix[:, :1]
        count, frames = matrix.shape
        if matrix.size == 1:
            return self.number(matrix.item())
        strides = {"item": frames * (count > 1), "frame": int(frames > 1)}
        if not (coarse and count >= 8 and frames > 1):
            table: Array = matrix.astype(kind)
            return {"at": self.table(table), "bytes": table.itemsize, **strides}
        # Positions of many points: two bytes each, within the frame's own range.
        matrix = np.where(np.isfinite(matrix), matrix, np.nan)
        low = np.fmin.reduce(matrix)
        step = np.fmax((np.fmax.reduce(matrix) - low) / (_ABSENT - 1), 1e-300)
        ranks = np.where(np.isnan(matrix), _ABSENT, np.rint((matrix - low) / step)).astype("<u2")
        if np.ptp(ranks, axis=1).max() <= 1 and ranks.max() < _ABSENT:  # only the range moves
            ranks, strides = ranks[:, :1], {"item": 1, "frame": 0}
        return {
            "at": self.table(ranks),
            "low": self.table(low),
            "step": self.table(step),
            **strides,
        }

    def mark(self, index: int, mark: Mark, zoomed: bool) -> dict[str, Any]:
        # Four bytes place a point well within a pixel, unless large numbers nearly cancel.
        cancels = zoomed or (np.abs(mark.numbers.get("constant", 0.0)) > _LARGE).any()
        kind = np.float64 if cancels else np.float32
        coarse = mark.kind not in ("curves", "shades")
        counts = [
            len(v) for v in mark.numbers.values() if isinstance(v, np.ndarray) and v.ndim == 2
        ]
        numbers = {name: self.number(value, kind, coarse) for name, value in mark.numbers.items()}
        text = self.text(mark.text) if isinstance(mark.text, str) else None
        moves = any(isinstance(n, dict) and (n["frame"] or "low" in n) for n in numbers.values())
        return {
            "kind": mark.kind,
            "count": max(counts, default=1) if all(counts) else 0,
            "style": {**mark.style, "id": index},
            "numbers": numbers,
            "moves": moves or len(text or "") > 1,
            **({"text": text} if text else {"texts": list(mark.text)}),
        }

    def figure(self, figure: Figure, headline: str, zoom: float) -> dict[str, Any]:
        (x, x_ends), (y, y_ends) = axis_parts("x", figure.x), axis_parts("y", figure.y)
        zoomed = any(
            (np.abs(axis.low) > _LARGE * np.abs(axis.high - axis.low) / 10).any()
            for axis in (figure.x, figure.y)
        )
        return {
            "fixed": x | y | {"zoom": zoom},
            "ends": {name: self.number(end) for name, end in (x_ends | y_ends).items()},
            "about": self.text(f"{figure.about} {headline}"),
            "marks": [self.mark(index, mark, zoomed) for index, mark in enumerate(figure.marks)],
        }


@quiet
def packet(
    markup: str, figures: Sequence[Figure], headline: str, zoom: float, more: Mapping[str, Any]
) -> bytes:
    packer = _Packer()
    header = {
        **more,
        "markup": packer.markup(markup),
        "figures": [packer.figure(figure, headline, zoom) for figure in figures],
    }
    # A tab takes two characters in JSON, where the separator would take six.
    header["words"] = [words.replace(BETWEEN, "\t") for words in packer.words]
    text = json.dumps(header, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    raw = text.encode(errors="replace")
    return b"".join(
        (len(raw).to_bytes(4, "little"), raw, bytes(-(len(raw) + 4) % 8), *packer.tables)
    )
