"""The shape of the dbt project, read from dbt's manifest."""

import json
import re

import pytest

from helpers import ROOT

# Intermediate and learning models may read each other.
RANKS = {"staging": 1, "intermediate": 2, "learning": 2, "marts": 3}


@pytest.fixture(scope="module")
def manifest(sample):
    return json.loads((sample / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {key: n for key, n in manifest["nodes"].items() if n["resource_type"] == "model"}


def backward_reads(models):
    return {
        (model["name"], models[parent]["name"])
        for model in models.values()
        for parent in models.keys() & model["depends_on"]["nodes"]
        if RANKS[models[parent]["fqn"][1]] > RANKS[model["fqn"][1]]
    }


def test_no_model_reads_a_later_layer(models):
    assert not backward_reads(models)
    key = "model.polarization.learn_flags"
    wrong = {**models[key], "depends_on": {"nodes": ["model.polarization.states"]}}
    assert backward_reads(models | {key: wrong}) == {("learn_flags", "states")}


def test_only_staging_reads_the_inputs(models):
    for key, model in models.items():
        reads_input = any(".sample_" in parent for parent in model["depends_on"]["nodes"])
        reads_input |= bool(re.search(r"\bsource\(", model["raw_code"]))
        assert reads_input == (model["fqn"][1] == "staging"), key


def test_every_model_is_described_and_tested_and_every_mart_has_a_contract(manifest, models):
    tested = {node.get("attached_node") for node in manifest["nodes"].values()}
    for key, model in models.items():
        assert model["description"], key
        assert key in tested
        assert model["contract"]["enforced"] == (model["fqn"][1] == "marts"), key


def test_no_macro_hides_a_var_from_the_check_of_partial_builds(models):
    """`warehouse/settings.py` learns which vars a model reads from the model's own text."""
    names = re.findall(r"^        \('(\w+)',", (ROOT / "macros/vars.sql").read_text(), re.MULTILINE)
    assert "flag_tolerance" in names
    for key, model in models.items():
        hidden = {name for name in names if name in model["compiled_code"]}
        assert hidden <= {name for name in names if name in model["raw_code"]}, key
