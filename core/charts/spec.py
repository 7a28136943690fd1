"""The Altair spec that draws every figure.

It holds no data: a parameter brings one frame's rows. On a page the slider glue sets that
parameter, so a chart is compiled once and then only redrawn.
"""

from functools import cache, partial
from typing import Any, Literal, TypeAlias, get_args

import altair as alt
from altair.utils.schemapi import debug_mode

from core.charts.inks import PENS, Ink
from core.charts.marks import Kind

Look: TypeAlias = Literal["page", "print"]

# Type, lines and margins grow with the parameter `zoom`, which a figure may set for a projector.
_ZOOM = {"page": 1.0, "print": 1.2}
_MARGIN = {"left": 60, "right": 12, "top": 24, "bottom": 44}
_STEPS = 28
_BLANK = "{x0: 0, x1: 1, y0: 0, y1: 1, xticks: [], yticks: [], xtitle: '', ytitle: '', about: ''}"


def _expr(source: str) -> alt.ExprRef:
    return alt.ExprRef(source)


def _slots(kind: Kind) -> alt.Chart:
    """One for each row. They outlive a frame, and so do the SVG elements drawn for them."""
    return alt.Chart().transform_calculate(i=f"sequence({kind}_count)").transform_flatten(["i"])


def _placed(kind: Kind, *names: str, **others: str) -> alt.Chart:
    fields = {name: f"datum.r.{name}" for name in names}
    return _slots(kind).transform_calculate(r=f"{kind}[datum.i]", **fields, **others)


def _traced(kind: Kind) -> alt.Chart:
    """Points along each density, closer together at the ends, where it may be steep."""
    return (
        _slots(kind)
        .transform_calculate(step=f"sequence({_STEPS + 1})")
        .transform_flatten(["step"])
        .transform_calculate(
            t=f"pow(sin(datum.step * PI / {2 * _STEPS}), 2)",
            r=f"{kind}[datum.i]",
            x="datum.r.low + (datum.r.high - datum.r.low) * datum.t",
            y="min(2 * y1, exp(datum.r.constant + (datum.r.slope"
            " ? -pow((datum.x - datum.r.centre) * datum.r.slope, 2) / 2"
            " : datum.r.log_x * log(datum.x || 1e-300) + (datum.r.log_1mx"
            " ? datum.r.log_1mx * log(max(1 - datum.x, 1e-300)) : datum.r.linear * datum.x))))",
        )
    )


def _axis(name: str, colours: dict[str, str], count: str) -> alt.Axis:
    ticks = f"{name}ticks"
    number = "!y0 && (datum.value >= 1e5 || (datum.value && datum.value < 1e-3))"
    automatic = f"{number} ? format(datum.value, '.2~e') : datum.label"
    return alt.Axis(
        title=None,
        values=_expr(ticks),
        tickCount=_expr(f"{ticks} ? 100 : {count}"),
        labelFlush=name == "x",
        labelExpr=f"{ticks} ? {name}names[indexof({ticks}, datum.value)] : "
        + (automatic if name == "y" else "datum.label"),
        labelOverlap="parity",
        labelSeparation=8,
        labelColor=colours[Ink.GREY],
        labelFontSize=_expr("12 * zoom"),
        tickColor=colours[Ink.GREY],
        domainColor=colours[Ink.GREY],
        domainOpacity=_expr(f"{name}bare ? 0 : 1"),
        grid=False,
        aria=False,
    )


def _layers(colours: dict[str, str]) -> list[alt.Chart]:
    ink = _expr("inks[datum.r.ink]")
    shared: dict[str, Any] = {"opacity": _expr("datum.r.opacity"), "aria": False, "invalid": None}
    stroke: dict[str, Any] = {
        "stroke": ink,
        "strokeDash": _expr("datum.r.dash"),
        "strokeWidth": _expr("datum.r.width * zoom"),
        **shared,
    }
    smooth: dict[str, Any] = {"clip": True, "interpolate": "catmull-rom"}
    inside = _expr("datum.r.filled ? inks[datum.r.ink] : null")

    # A bare axis leaves its margin to the picture.
    left = _expr(f"ybare && xbare ? 4 - {_MARGIN['left']} * zoom : 0")
    bottom = _expr(f"height + (xbare && ybare ? {_MARGIN['bottom']} * zoom - 4 : 0)")
    x = alt.X("x:Q", stack=None).scale(
        domain=[_expr("x0"), _expr("x1")], range=[left, _expr("width")], nice=False, zero=False
    )
    y = alt.Y("y:Q", stack=None).scale(
        domain=[_expr("y0"), _expr("y1")], range=[bottom, 0], nice=False, zero=False
    )
    x_axis = _axis("x", colours, "max(4.5, width / (85 * zoom))")
    y_axis = _axis("y", colours, "4")
    plain: dict[str, Any] = {"x": alt.X("x:Q", stack=None), "y": alt.Y("y:Q", stack=None)}

    title = partial(
        alt.Chart().mark_text, fill=colours[Ink.TEXT], fontSize=_expr("font"), aria=False
    )
    # Half a label's width, roughly, tells how far it must slide to stay in the picture.
    half, side = "length(datum.r.text) * font * 0.27", "clamp(round(datum.r.side * 1.1), -1, 1)"
    anchor = (
        f"clamp(scale('x', datum.r.x) + datum.r.side * font / 2,"
        f" range('x')[0] + (1 - {side}) * {half}, width + 8 - (1 + {side}) * {half})"
    )
    return [
        _placed("rects", "x", "x2", "y", "y2")
        .mark_rect(fill=ink, **shared)
        .encode(x.axis(x_axis), y.axis(y_axis), x2="x2", y2="y2"),
        _placed("areas", "id", "y", "y2", x="clamp(datum.r.x, datum.r.left, datum.r.right)")
        .mark_area(fill=ink, orient="vertical", clip=True, **shared)
        .encode(**plain, y2="y2", detail="id:N"),
        _traced("shades")
        .mark_area(fill=ink, orient="vertical", order=False, **smooth, **shared)
        .encode(**plain, y2=alt.datum(0), detail="i:N"),
        _placed("lines", "id", "x", "y")
        .mark_line(fill=inside, strokeJoin="round", clip=True, **stroke)
        .encode(**plain, detail="id:N", order="i:Q"),
        _traced("curves").mark_line(order=False, **smooth, **stroke).encode(**plain, detail="i:N"),
        _placed("rules", "x", "x2", "y", "y2")
        .mark_rule(**stroke)
        .encode(**plain, x2="x2", y2="y2"),
        _placed("dots", "x", "y")
        .mark_point(
            fill=inside,
            stroke=ink,
            strokeWidth=_expr("1.5 * zoom"),
            size=_expr("datum.r.size * zoom * zoom"),
            **shared,
        )
        .encode(**plain),
        _placed("labels").mark_text(
            text=_expr("datum.r.text"),
            x=_expr(anchor),
            align=_expr(f"['right', 'center', 'left'][{side} + 1]"),
            y=_expr("scale('y', datum.r.y) - datum.r.lift * font * 0.7"),
            fill=ink,
            fontSize=_expr("font"),
            fontWeight=_expr("datum.r.bold ? 600 : 400"),
            baseline="middle",
            # A halo, once the stroke is painted under the fill.
            stroke=colours[Ink.PAPER],
            strokeWidth=_expr("4 * zoom"),
            strokeJoin="round",
            **shared,
        ),
        # An axis's own title cannot come from a parameter.
        title(text=_expr("xtitle"), x=_expr("width / 2"), y=_expr("height + 32 * zoom")),
        title(
            text=_expr("ytitle"),
            x=_expr(f"{9 - _MARGIN['left']} * zoom"),
            y=_expr("height / 2"),
            angle=270,
        ),
        alt.Chart().mark_rect(
            x=0, y=0, width=1, height=1, opacity=0, description=_expr("about"), ariaRole="img"
        ),
    ]


@cache
@debug_mode(False)  # validating each part would take seconds; a test validates the whole
def figure_spec(index: int, look: Look) -> dict[str, Any]:
    """Draws the figure at `index` of the parameter `figures`."""
    live = look != "print"
    colours = {
        name.value: f"var(--ink-{name})" if live else ink.light for name, ink in PENS.items()
    }
    margin = ", ".join(f"{side}: {pixels} * zoom" for side, pixels in _MARGIN.items())
    # The body is the one element that is sure to exist when a chart binds to it.
    binding = alt.BindDirect(element="body", event=f"figure{index}") if live else alt.Undefined
    # One parameter for each part, so that a part that has not changed is not redrawn.
    parts = {
        "figure": f"figures && figures[{index}] || {_BLANK}",
        "zoom": f"figure.zoom || {_ZOOM[look]}",
        "font": "(width < 400 * zoom ? 12 : 14) * zoom",
        "about": "figure.about",
        **{kind: f"figure.{kind} || nothing" for kind in get_args(Kind)},
        **{f"{kind}_count": f"length({kind})" for kind in get_args(Kind)},
    }
    for axis in "xy":
        parts |= {axis + p: f"figure.{axis}{p}" for p in ("0", "1", "title", "ticks", "names")}
        parts[f"{axis}bare"] = f"!{axis}title && {axis}ticks && !length({axis}ticks)"
    chart = alt.layer(
        *_layers(colours),
        data=alt.sequence(0, 1),
        params=[
            alt.VariableParameter(name="figures", bind=binding),
            alt.VariableParameter(name="inks", value=colours),
            alt.VariableParameter(name="nothing", value=[]),
            *(alt.VariableParameter(name=name, expr=source) for name, source in parts.items()),
        ],
        padding=_expr(f"{{{margin}}}"),
        usermeta={"embedOptions": {"renderer": "svg"}},  # a canvas knows no CSS colours
        autosize=alt.AutoSizeParams(type="none", contains="padding"),
        background="transparent" if live else colours[Ink.PAPER],
        config={"view": {"stroke": None}, "font": "inherit" if live else "Liberation Sans"},
    )
    return chart.to_dict(validate=False)
