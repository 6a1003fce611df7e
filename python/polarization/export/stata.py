"""`research_panel` as a labelled Stata file, with the user's own features added."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from duckdb import DuckDBPyConnection
from pandas.io.stata import StataParser

from polarization.notices import printable, warn

# Stata's own limits.
_NAME_LENGTH = 32
_LABEL_LENGTH = 80
_MOST_VARIABLES = 32_767
_RESERVED = re.compile("|".join([*StataParser().RESERVED_WORDS, r"str\d+"]))


def write_stata(export: DuckDBPyConnection, path: Path) -> None:
    panel = export.sql("from research_panel order by state, year").df()
    descriptions = export.sql(
        "select column_name, comment from duckdb_columns() where table_name = 'research_panel'"
    )
    labels = {name: first_sentence(text) for name, text in descriptions.fetchall()}

    own = _own_values(export, room=_MOST_VARIABLES - len(panel.columns))
    names = legal_names(own.feature.unique(), taken=panel.columns)
    labels |= {name: feature for feature, name in names.items()}
    panel = _with_own_features(panel, own.assign(feature=own.feature.map(names)))

    build = export.sql("from build_info").df().iloc[0]
    title = f"polarization {build.version}, fingerprint {build.fingerprint}"
    # Stata's text cannot be missing, only empty, and it has no true and false.
    text = [name for name in panel if not pd.api.types.is_numeric_dtype(panel[name])]
    panel[text] = panel[text].fillna("").astype(str)
    panel.astype({"is_estimated": "Int8"}).to_stata(
        path,
        write_index=False,
        # The oldest format that holds Unicode labels. Stata 14 and later read it.
        version=118,
        time_stamp=build.built_at,
        data_label=title if build.dataset == "real" else f"SYNTHETIC SAMPLE: {title}",
        variable_labels={name: _fitted(label) for name, label in labels.items()},
    )


def _own_values(export: DuckDBPyConnection, room: int) -> pd.DataFrame:
    own = export.sql(
        """select state, year, feature, value, method
        from feature_values inner join features using (feature)
        where not is_built_in order by feature"""
    ).df()
    features = own.feature.unique()
    if len(features) > room:
        warn(
            f"research_panel.dta holds only the first {room:,} of your {len(features):,} features, "
            "which is all that Stata allows. The table feature_values has them all."
        )
    return own[own.feature.isin(features[:room])]


def _with_own_features(panel: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """A column for each, and its name in `estimated_features` wherever a value is not as given."""
    key = ["state", "year"]
    marks = pd.concat(
        [
            panel[[*key, "estimated_features"]].dropna().set_axis([*key, "feature"], axis=1),
            own.loc[own.method != "published", [*key, "feature"]],
        ]
    )
    rows = pd.MultiIndex.from_frame(panel[key])
    values = own.pivot(index=key, columns="feature", values="value").reindex(rows)
    marked = marks.groupby(key).feature.agg(", ".join).reindex(rows)
    return pd.concat(
        [panel.assign(estimated_features=marked.array), values.reset_index(drop=True)], axis=1
    )


def legal_names(features: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """A Stata name for each feature. One that is legal and free already is kept as it is."""
    used = {name.lower() for name in taken}
    names = {}
    for feature in sorted(features, key=lambda feature: (_plain(feature) != feature, feature)):
        name = stem = _plain(feature)
        number = 1
        while name.lower() in used or _RESERVED.fullmatch(name):
            number += 1
            name = f"{stem[: _NAME_LENGTH - len(str(number)) - 1]}_{number}"
        used.add(name.lower())
        names[feature] = name
    return names


def _plain(feature: str) -> str:
    """ASCII letters, digits and underscores, starting with a letter."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", feature))
    words = re.sub(r"\W+", "_", unaccented, flags=re.ASCII).strip("_")
    name = words if words[:1].isalpha() else f"feature_{words}"
    return name[:_NAME_LENGTH].rstrip("_")


def first_sentence(description: str) -> str:
    return description.replace("`", "").strip().split(". ")[0].removesuffix(".")


def _fitted(label: str) -> str:
    label = printable(label)
    return label if len(label) <= _LABEL_LENGTH else f"{label[: _LABEL_LENGTH - 3]}..."
