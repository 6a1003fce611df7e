"""A model that is built by state must not need another state's rows."""

import json
import re

import duckdb
import pytest

from polarization.common.sql import identifier
from polarization.skipping.ledger import Content
from polarization.warehouse.functions import add_functions


@pytest.mark.parametrize("target", ["sample", "real"])
def test_each_model_that_is_built_by_state_needs_no_other_states_rows(request, target):
    """The sample's were built for all states at once, and the real ones for ten at a time."""
    home = request.getfixturevalue(target)
    nodes = json.loads((home / "target/manifest.json").read_text())["nodes"].values()
    models = [
        n for n in nodes if n["resource_type"] == "model" and n["config"]["meta"].get("by_state")
    ]
    with duckdb.connect(home / f"{target}.duckdb", read_only=True) as warehouse:
        add_functions(warehouse)

        def of_state(found):
            has_states = "state" in warehouse.sql(f"from {found[0]}").columns
            return f"(from {found[0]} where state = 'NM')" if has_states else found[0]

        # A source that is a view can be read only in a build.
        for model in (own for own in models if '"raw"."roll_calls"' not in own["compiled_code"]):
            stored = warehouse.sql(f"from {model['relation_name']} where state = 'NM'")
            typed = map("{0}::{1} as {0}".format, map(identifier, stored.columns), stored.types)
            alone = warehouse.sql(re.sub(r'"\w+"\."\w+"\."\w+"', of_state, model["compiled_code"]))
            assert Content.of(alone.select(", ".join(typed))) == Content.of(stored), model["name"]
    assert len(models) > 20
