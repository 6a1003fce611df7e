"""The report's fixed charts, as Vega-Lite specifications. Users' names only ever appear as data."""

import json
from typing import Any

import pandas as pd
import vl_convert

from polarization.reference import seed

Spec = dict[str, Any]

# One hue from light to dark, and purple against orange: both survive colour blindness, and
# neither suggests a party.
RAMP = ["#f3eef8", "#dccdeb", "#bda3d8", "#9874c0", "#70489f", "#46226f"]
PURPLE, ORANGE, GREY, INK = "#5b3390", "#b95f00", "#8a8591", "#211d27"
# Narrow enough to be read on a phone without scaling.
_WIDTH = 330
_CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 11,
        "titleFontWeight": "normal",
        "gridColor": "#ebe9ee",
        "domain": False,
        "ticks": False,
        "labelPadding": 5,
        "labelLimit": 150,
    },
    "legend": {"orient": "bottom", "title": None, "labelFontSize": 11},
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
    return {"condition": {"test": test, "value": "white"}, "value": INK}


def tile_map(rows: pd.DataFrame, lowest: float, highest: float, width: int = _WIDTH) -> Spec:
    """A square for each state in `state, value` rows, with the value printed on it."""
    tiles = seed("states").merge(rows[["state", "value"]], how="left")
    tiles["shown"] = tiles.value.map("{:.2f}".format, na_action="ignore").fillna("none")
    size = width / 11
    shade = _field("value", scale={"domain": [lowest, highest], "range": RAMP}, legend=None)
    ink = _ink(f"datum.value > {lowest + 0.58 * (highest - lowest)}")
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
                "mark": {"type": "rect", "stroke": "white", "strokeWidth": 2},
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
    shade = _field(
        "r",
        scale={"domain": [-1, 0, 1], "range": [ORANGE, "#faf9fb", PURPLE], "interpolate": "lab"},
        legend=None,
    )
    return _chart(
        cells,
        26 * len(named),
        190 + 32 * len(named),
        encoding={
            "x": _field("number", "ordinal", axis={"labelAngle": 0, "orient": "top"}),
            "y": _field("name", "nominal", sort=None, axis={"labelLimit": 190}),
        },
        layer=[
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
            {
                "mark": {"type": "text", "fontSize": 10},
                "encoding": {
                    "text": {"field": "r", "format": ".2f"},
                    "color": _ink("abs(datum.r) > 0.7"),
                },
            },
        ],
    )


def p_values(coefficients: pd.DataFrame) -> Spec:
    kinds = {"p_value": "Plain", "clustered_p_value": "Clustered by state"}
    rows = (
        coefficients.sort_values("p_value").rename(columns=kinds).melt("term", list(kinds.values()))
    )
    rows["value"] = rows.value.clip(lower=1e-4)
    kind = _field("variable", "nominal", sort=None)
    x = _field(
        "value",
        title="p-value (the line is 0.05)",
        scale={"type": "log", "domain": [1e-4, 1]},
        axis={"values": [1e-4, 1e-2, 1], "format": "~g"},
    )
    return _chart(
        rows,
        22 * len(coefficients),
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
                    "y": _field(
                        "term", "nominal", sort=None, axis={"grid": True, "labelPadding": 10}
                    ),
                    "color": {**kind, "scale": {"range": [PURPLE, ORANGE]}},
                    "shape": {**kind, "scale": {"range": ["circle", "diamond"]}},
                },
            },
        ],
    )


def scatter(rows: pd.DataFrame, chamber: str) -> Spec:
    return _chart(
        rows[["value", "label"]],
        150,
        300,
        mark={"type": "circle", "color": PURPLE, "opacity": 0.5, "size": 22},
        encoding={
            "x": _field("value", scale={"zero": False}, axis={"tickCount": 4, "format": "~s"}),
            "y": _field("label", title=f"{chamber.title()} distance", axis={"tickCount": 4}),
        },
    )


def ranges(rows: pd.DataFrame, title: str) -> Spec:
    """`name, value, lower, upper` rows as dots on lines, with a diamond at `paper`."""
    x = _field("value", title=title, axis={"tickCount": 5})
    layers = [
        {
            "mark": {"type": "rule", "color": RAMP[2], "strokeWidth": 3},
            "encoding": {"x": {**x, "field": "lower"}, "x2": {"field": "upper"}},
        },
        {
            "mark": {"type": "circle", "color": PURPLE, "size": 70, "opacity": 1},
            "encoding": {"x": x},
        },
    ]
    if "paper" in rows:
        diamond = {
            "type": "point",
            "shape": "diamond",
            "color": ORANGE,
            "filled": True,
            "size": 90,
            "opacity": 1,
        }
        layers.append({"mark": diamond, "encoding": {"x": {**x, "field": "paper"}}})
    return _chart(
        rows, 24 * len(rows), encoding={"y": _field("name", "nominal", sort=None)}, layer=layers
    )
