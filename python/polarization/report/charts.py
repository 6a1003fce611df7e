"""The report's fixed charts, as Vega-Lite specifications. Users' names only ever appear as data."""

import json
from typing import Any

import pandas as pd
import vl_convert

from polarization.report.words import fixed

Spec = dict[str, Any]

# From light to dark purple, and purple against orange: both survive colour blindness, and
# neither suggests a party.
RAMP = ["#fdfaf4", "#f6e8e8", "#e8cde1", "#d0a8d6", "#a374bf", "#7546a3", "#512a7d", "#33135a"]
# The page's dark theme knows the chart's parts by these colours: see `static/charts.css`.
PURPLE, ORANGE, GREY, TEXT, GRID = "#5b3390", "#b95f00", "#8a8591", "#5c5666", "#ebe9ee"
LOWEST_P = 0.0001
# Narrow enough to be read on a phone without scaling.
_WIDTH = 330
_NO_VALUE = {"test": "!isValid(datum.value)", "value": "#e4e4e4"}
# Names are measured in Helvetica, and a reader without it may get a wider font.
_ROOM_FOR_NAMES = {"left": 20, "top": 5, "right": 5, "bottom": 5}
_CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 11,
        "titleFontWeight": "normal",
        "labelColor": TEXT,
        "titleColor": TEXT,
        "gridColor": GRID,
        "domain": False,
        "ticks": False,
        "labelPadding": 5,
        "labelLimit": 150,
    },
    "legend": {"orient": "bottom", "title": None, "labelFontSize": 11, "labelColor": TEXT},
}


def svg(spec: Spec) -> str:
    return vl_convert.vegalite_to_svg({"config": _CONFIG, "background": "white", **spec})


def _chart(rows: pd.DataFrame, height: int, width: int = _WIDTH, **spec: Any) -> Spec:
    values = json.loads(rows.to_json(orient="records"))
    return {
        "data": {"values": values},
        "width": width,
        "height": height,
        "autosize": "fit-x",
        **spec,
    }


def _field(name: str, kind: str = "quantitative", title: str | None = None, **more: Any) -> Spec:
    return {"field": name, "type": kind, "title": title, **more}


def _ink(test: str) -> Spec:
    return {"condition": {"test": test, "value": "white"}, "value": "black"}


def tile_map(rows: pd.DataFrame, lowest: float, highest: float, width: int = _WIDTH) -> Spec:
    """A square for each of the `state, map_row, map_column, value` rows, with its value on it."""
    tiles = rows[["state", "map_row", "map_column", "value"]].assign(shown=rows.value.map(fixed))
    size = width / 11
    scale = {"domain": [lowest, highest], "range": RAMP}
    shade = {**_field("value", scale=scale, legend=None), "condition": _NO_VALUE}
    ink = _ink(f"datum.value > {lowest + 0.62 * (highest - lowest)}")
    labels = [
        {
            "mark": {
                "type": "text",
                "dy": dy * size,
                "fontSize": 0.31 * size,
                "fontWeight": weight,
            },
            "encoding": {"text": {"field": field}, "color": ink},
        }
        for field, dy, weight in (("state", -0.17, "bold"), ("shown", 0.2, "normal"))
    ]
    return _chart(
        tiles,
        round(8 * size),
        width,
        encoding={
            "x": _field("map_column", "ordinal", axis=None),
            "y": _field("map_row", "ordinal", axis=None),
        },
        layer=[
            {
                "mark": {"type": "rect", "stroke": "white", "strokeWidth": 2, "invalid": "show"},
                "encoding": {"color": shade},
            },
            *labels,
        ],
    )


def heat_map(correlations: pd.DataFrame) -> Spec:
    """A square matrix of correlations. Its columns are numbered after its rows."""
    numbers = range(1, len(correlations) + 1)
    named = correlations.set_axis(
        [f"{n}. {name}" for n, name in zip(numbers, correlations.index, strict=True)]
    )
    cells = (
        named.set_axis(numbers, axis=1)
        .rename_axis(index="name", columns="number")
        .stack()
        .reset_index(name="r")
    )
    cells["shown"] = cells.r.map(fixed)
    shade = _field(
        "r",
        scale={"domain": [-1, 0, 1], "range": [ORANGE, "#faf9fb", PURPLE], "interpolate": "lab"},
        legend=None,
    )
    return _chart(
        cells,
        26 * len(named),
        260 + 36 * len(named),
        padding={**_ROOM_FOR_NAMES, "left": 36},
        encoding={
            "x": _field("number", "ordinal", axis={"labelAngle": 0, "orient": "top"}),
            "y": _field("name", "nominal", sort=None, axis={"labelLimit": 260}),
        },
        layer=[
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
            {
                "mark": {"type": "text", "fontSize": 10},
                "encoding": {
                    "text": {"field": "shown"},
                    "color": _ink("datum.r > 0.7"),
                },
            },
        ],
    )


def p_values(coefficients: pd.DataFrame) -> Spec:
    kinds = {"p_value": "Plain", "clustered_p_value": "Clustered by state"}
    rows = (
        coefficients.sort_values("p_value").rename(columns=kinds).melt("term", list(kinds.values()))
    )
    rows["is_beyond"] = rows.value < LOWEST_P
    rows["value"] = rows.value.clip(lower=LOWEST_P)
    kind = _field("variable", "nominal", sort=None)
    # A long name takes two lines.
    rows["term"] = rows.term.str.replace(r"^(?=.{23})(.{1,22}) ", "\\1\n", regex=True)
    axis = {
        "grid": True,
        "labelPadding": 22,
        "labelExpr": "split(datum.label, '\\n')",
        "labelOffset": {"expr": "indexof(datum.value, '\\n') < 0 ? 0 : -6"},
    }
    y = _field("term", "nominal", sort=None, axis=axis)
    x = _field(
        "value",
        title="p-value",
        scale={"type": "log", "domain": [LOWEST_P, 1]},
        axis={"values": [LOWEST_P, 0.01, 1], "format": "~g"},
    )
    return _chart(
        rows,
        30 * len(coefficients),
        padding=_ROOM_FOR_NAMES,
        layer=[
            {
                "mark": {"type": "rule", "color": GREY, "strokeDash": [3, 3]},
                "data": {"values": [{"value": 0.05}]},
                "encoding": {"x": x},
            },
            {
                "mark": {"type": "point", "filled": True, "size": 70, "opacity": 1},
                "encoding": {
                    "x": x,
                    "y": y,
                    "color": {**kind, "scale": {"range": [PURPLE, ORANGE]}},
                    "shape": {**kind, "scale": {"range": ["circle", "diamond"]}},
                },
            },
            {
                "transform": [{"filter": "datum.is_beyond"}],
                "mark": {"type": "text", "text": "←", "dx": -12, "fontSize": 13, "color": TEXT},
                "encoding": {"x": x, "y": y},
            },
        ],
    )


def scatter(rows: pd.DataFrame, unit: str | None) -> Spec:
    return _chart(
        rows[["value", "label"]],
        150,
        300,
        mark={"type": "circle", "color": PURPLE, "opacity": 0.5, "size": 22},
        encoding={
            "x": _field(
                "value", title=unit, scale={"zero": False}, axis={"tickCount": 4, "format": "~s"}
            ),
            "y": _field("label", title="Member distance", axis={"tickCount": 4}),
        },
    )


def ranges(rows: pd.DataFrame, title: str) -> Spec:
    """`name, value, lower, upper` rows as dots on lines, with a diamond at `paper`."""
    x = _field("value", title=title, axis={"tickCount": 5})
    diamond = {"type": "point", "shape": "diamond", "fill": ORANGE, "stroke": None, "size": 90}
    layers = [
        {
            "mark": {"type": "rule", "color": PURPLE, "opacity": 0.4, "strokeWidth": 3},
            "encoding": {"x": {**x, "field": "lower"}, "x2": {"field": "upper"}},
        },
        {
            "mark": {"type": "circle", "color": PURPLE, "size": 70, "opacity": 1},
            "encoding": {"x": x},
        },
        {"mark": diamond | {"opacity": 1}, "encoding": {"x": {**x, "field": "paper"}}},
    ]
    return _chart(
        rows,
        24 * len(rows),
        padding=_ROOM_FOR_NAMES,
        encoding={"y": _field("name", "nominal", sort=None)},
        layer=layers,
    )
