"""The shape of the dbt project, read from dbt's manifest."""

import json
import re

import pytest
import yaml

from helpers import ROOT, query

# SQL prepares each Python model's input and unpacks its output, so those two layers take turns.
LAYERS = {"staging": 1, "intermediate": 2, "learning": 2, "marts": 3}
SUBJECTS = [
    "common",
    "study",
    "audit",
    "people",
    "votes",
    "nowcast",
    "research",
    "about",
    "overview",
]


@pytest.fixture(scope="module")
def manifest(sample):
    return json.loads((sample / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {key: n for key, n in manifest["nodes"].items() if n["resource_type"] == "model"}


def backward_reads(models):
    def places(model):
        _, layer, subject, _ = model["fqn"]
        return LAYERS[layer], SUBJECTS.index(subject)

    return {
        (model["name"], models[parent]["name"])
        for model in models.values()
        for parent in models.keys() & model["depends_on"]["nodes"]
        if any(map(int.__gt__, places(models[parent]), places(model)))
    }


def test_no_model_reads_a_later_layer_or_a_later_subject(models):
    assert not backward_reads(models)
    key = "model.polarization.learn_flags"
    for later in ("features", "int_sitting_members"):
        wrong = {**models[key], "depends_on": {"nodes": [f"model.polarization.{later}"]}}
        assert backward_reads(models | {key: wrong}) == {("learn_flags", later)}


def test_everything_is_tagged_with_its_subject_and_the_study_stands_alone(manifest, models):
    for key, model in models.items():
        assert model["fqn"][2] in model["tags"], key
    seeds = {key: n for key, n in manifest["nodes"].items() if n["resource_type"] == "seed"}
    assert not [key for key, seed in seeds.items() if not set(seed["tags"]) & set(SUBJECTS)]
    study = {key for key, node in (models | seeds).items() if "study" in node["tags"]}
    assert {parent for key in study for parent in manifest["parent_map"][key]} <= study


def test_the_guide_lists_the_export_and_the_overview_page_its_few_first_tables(sample, manifest):
    guide = query(sample / "exports/sample/polarization.duckdb", "from table_guide")
    assert set(guide.table_name) == {p.stem for p in (sample / "exports/sample").glob("*.parquet")}
    assert guide.grain.notna().all()
    keys = guide.set_index("table_name").key_columns
    assert keys["member_votes"] == "roll_call_id, member_id"
    assert list(keys[keys.isna()].index) == ["build_info"]
    first = set(guide.table_name[guide.is_start_here])
    assert "chamber_overview" in first
    assert len(first) <= 8
    page = manifest["docs"]["doc.polarization.__overview__"]["block_contents"]
    assert set(re.findall(r"model\.polarization\.(\w+)", page)) == first


def test_every_mart_says_which_dataset_it_is_of(models):
    marts = [model for model in models.values() if model["fqn"][1] == "marts"]
    assert marts
    assert not [model["name"] for model in marts if "dataset" not in model["columns"]]


def test_only_staging_reads_the_inputs(models):
    for key, model in models.items():
        reads_input = any(".sample_" in parent for parent in model["depends_on"]["nodes"])
        reads_input |= bool(re.search(r"\bsource\(", model["raw_code"]))
        assert reads_input == (model["fqn"][1] == "staging"), key


def test_no_two_models_read_one_source(models):
    """Each would load it anew, and two threads that did so at once would clash."""
    read = [
        name for m in models.values() for name in re.findall(r"raw_input\('(\w+)", m["raw_code"])
    ]
    assert len(read) == len(set(read)) > 0


def test_every_model_is_described_and_tested_and_every_mart_has_a_contract(manifest, models):
    tested = {node.get("attached_node") for node in manifest["nodes"].values()}
    for key, model in models.items():
        assert model["description"], key
        assert key in tested
        assert model["contract"]["enforced"] == (model["fqn"][1] == "marts"), key


def test_a_model_declares_every_var_that_it_uses(models):
    """`warehouse/settings.py` trusts the declarations in dbt_project.yml."""
    names = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]
    declaring = [model for model in models.values() if "vars" in model["config"]["meta"]]
    assert declaring
    for model in declaring:
        code = model["raw_code"] + (model["language"] == "sql") * model["compiled_code"]
        code = code.replace("listed_features", "feature_set")
        used = {name for name in names if name in code}
        assert used == set(model["config"]["meta"]["vars"]), model["name"]
    for model in models.values():
        if model["name"] != "int_settings":
            called = re.findall(r"\bvar\(.(\w+)", model["raw_code"])
            assert set(called) <= set(model["config"]["meta"].get("vars", [])), model["name"]
