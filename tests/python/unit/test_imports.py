"""The package's imports run one way."""

import ast

from helpers import ROOT

PACKAGE = ROOT / "python/polarization"
# Each may import only those after it. The plugin and the record are entry points, as the cli is.
ORDER = [
    *("cli", "plugin", "record"),
    *("warehouse", "report", "licences", "export", "skipping"),
    *("sample", "study", "nowcast", "votes", "people", "sources"),
    *("common", "notices", "__init__"),
]


def backward_imports(part, code):
    names = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would hide its direction"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    imported = {name.split(".")[1] for name in names if name.startswith("polarization.")}
    return imported & set(ORDER[: ORDER.index(part)])


def test_no_module_imports_an_earlier_part():
    paths = list(PACKAGE.rglob("*.py"))
    assert paths
    for path in paths:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert not backward_imports(part, path.read_text()), path


def test_a_backward_import_is_found_in_any_spelling():
    code = """
import polarization.cli.add
from polarization import nowcast, sources
def late():
    from polarization.votes.bridge import anything
"""
    assert backward_imports("people", code) == {"cli", "nowcast", "votes"}
