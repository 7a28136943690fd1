"""The glue's modules and the style sheet."""

import zlib
from pathlib import Path

from core.charts.inks import PENS

GLUE = Path(__file__).with_name("glue")
MODULES = sorted(path.name for path in GLUE.glob("*.js"))
START = Path(__file__).with_name("start.js").read_text("utf-8")


def _inks(theme: str) -> str:
    return "".join(f"--ink-{name}: {getattr(ink, theme)};" for name, ink in PENS.items())


STYLE = f"body {{{_inks('light')}}}\nbody[data-theme=dark] {{{_inks('dark')}}}\n" + Path(
    __file__
).with_name("style.css").read_text("utf-8")
RELEASE = zlib.crc32(b"".join([STYLE.encode(), *((GLUE / m).read_bytes() for m in MODULES)]))
"""Changes when any of them does, which tells a page that was open during an upgrade to reload."""
