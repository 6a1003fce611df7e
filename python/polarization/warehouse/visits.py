"""Keep dbt from compiling a node that can only give what it gave in the last build.

dbt takes as long over a node that it then skips as over most that it builds. It has no public way
to pass one over in the middle of a build, so we extend its runners.
"""

from contextlib import suppress
from typing import Any

from dbt.adapters.duckdb.utils import SourceConfig
from dbt.artifacts.resources.types import NodeType
from dbt.artifacts.schemas.results import RunStatus, TestStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.task.build import BuildTask

from polarization.common.errors import InputError
from polarization.notices import warn_of
from polarization.warehouse import hooks


def pass_over_unchanged_nodes() -> None:
    runners: dict[NodeType, Any] = BuildTask.RUNNER_MAP
    for kind in (NodeType.Model, NodeType.Seed, NodeType.Test):
        if not issubclass(runner := runners[kind], _PassingOver):
            runners[kind] = type(runner.__name__, (_PassingOver, runner), {})


class _PassingOver:
    node: Any

    def compile_and_execute(self, manifest: Any, context: Any) -> Any:
        if not _stands(self.node, manifest):
            return super().compile_and_execute(manifest, context)  # type: ignore[misc]
        is_test = self.node.resource_type == NodeType.Test
        return RunResult(
            node=self.node,
            status=TestStatus.Pass if is_test else RunStatus.Success,
            message=None if is_test else "UNCHANGED",
            failures=0 if is_test else None,
            timing=[],
            thread_id="",
            execution_time=0,
            adapter_response={},
        )


def _stands(node: Any, manifest: Any) -> bool:
    """Only the stored files have changed since the last build, so every seed is as it was."""
    build = hooks.build
    if not (build and build.ledger.is_trusted):
        return False
    if node.resource_type == NodeType.Seed:
        return True
    if "run_started_at" in node.raw_code:
        return False
    if not all(_is_as_before(manifest.expect(key), build) for key in node.depends_on.nodes):
        return False
    if node.resource_type == NodeType.Test:
        return build.queries.carry_over(node.unique_id)
    warnings = build.ledger.carry_over((node.schema, node.alias))
    for own in warnings or ():
        warn_of(own)
    return warnings is not None


def _is_as_before(parent: Any, build: hooks.Build) -> bool:
    if parent.resource_type == NodeType.Source:
        return _has_the_same_files(SourceConfig.create_from_source(parent), build)
    is_seed = parent.resource_type == NodeType.Seed
    return is_seed or build.ledger.is_as_before((parent.schema, parent.alias))


def _has_the_same_files(source: SourceConfig, build: hooks.Build) -> bool:
    # dbt meets the same error as it compiles the node, and reports it.
    with suppress(InputError):
        if source.get("plugin") == "polarization":
            sources = build.opened.sources(source.get("target"))
            # For its warnings. It reads no row.
            sources.load(source.name)
            key = sources.key(source.name)
            return bool(key) and key == build.ledger.earlier.get(f"source {source.name}")
    return False
