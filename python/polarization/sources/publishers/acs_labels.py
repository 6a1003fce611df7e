"""Which columns of an American Community Survey table make which feature.

Ids move from year to year, so labels decide. A file without labels is read by id, but only for
the years in which `ref_acs_variables` vouches for that id.
"""

import re
from dataclasses import dataclass

from polarization.common.reference import seed


@dataclass(frozen=True)
class Recipe:
    """A feature is the sum of `parts`, as a percentage of `base` if there is one."""

    feature: str
    parts: list[int]
    base: int | None


def level(label: str) -> str:
    """One spelling for the Census Bureau's many: `percent/veteran status/civilian veterans`."""
    text = re.sub(r"\([^)]*\)|:", "", label.lower().replace("’", "'").replace("/", " "))
    steps = (re.sub(r"\bestimate\b", "", step) for step in re.split(r"!!|; | - ", text))
    return "/".join(filter(None, (" ".join(step.replace("-", " ").split()) for step in steps)))


def by_label(labels: list[str], tables: list[str]) -> list[Recipe]:
    """`tables` gives each column's table, or nothing where the file does not say."""
    levelled = list(map(level, labels))
    recipes: dict[str, Recipe] = {}
    for rule in seed("acs_labels").to_dict("records"):
        # A profile's labels carry their section, so they are safe without the table's id. A
        # detail table's "Total" may be any group of people.
        allowed = (
            {rule["acs_table"], ""} if rule["acs_table"].startswith("DP") else {rule["acs_table"]}
        )
        offered = {text: i for i, text in enumerate(levelled) if tables[i] in allowed}
        parts = [i for text, i in offered.items() if re.fullmatch(rule["label_pattern"], text)]
        bases = [
            i for text, i in offered.items() if text and re.fullmatch(rule["base_pattern"], text)
        ]
        if len(parts) == rule["columns_summed"] and len(bases) == bool(rule["base_pattern"]):
            recipes.setdefault(
                rule["feature"], Recipe(rule["feature"], parts, next(iter(bases), None))
            )
    return list(recipes.values())


def by_id(ids: list[str], tables: list[str], year: int) -> list[Recipe]:
    columns = {key: index for index, key in enumerate(zip(tables, ids, strict=True))}
    variables = seed("acs_variables")
    checked = variables[(variables.first_year <= year) & (year <= variables.last_year)]
    recipes = []
    # FactFinder's ids (HC03_VC91) and the API's are two sets, and a file has only one of them.
    for (feature, _), needed in checked.groupby(["feature", checked.variable.str[:2]], sort=False):
        keys = list(zip(needed.acs_table, needed.variable, strict=True))
        if all(key in columns for key in keys):
            roles = list(zip(needed.role, (columns[key] for key in keys), strict=True))
            parts = [index for role, index in roles if role == "value"]
            recipes.append(Recipe(str(feature), parts, dict(roles).get("base")))
    return recipes
