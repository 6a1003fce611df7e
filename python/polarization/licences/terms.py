"""`TERMS.txt`: what may be printed, how to cite it, whom to credit, and each file's terms."""

import textwrap
from pathlib import Path

from duckdb import DuckDBPyConnection

from polarization.licences.credits import citation, credits, files
from polarization.licences.permissions import NOT_LEGAL_ADVICE, permissions
from polarization.sources.store.licences import Duty


def write_terms(export: DuckDBPyConnection, path: Path) -> None:
    blocks = ["MAY I PRINT THIS?", _wrapped(NOT_LEGAL_ADVICE)]
    for use, answers in permissions(export).items():
        blocks.append(use.upper())
        for answer in answers:
            lines = [_wrapped(line, "  - ") for line in answer.bound_by]
            blocks.append("\n".join([_wrapped(answer.text), *lines]))
    cite = citation(export) or "Do not cite this export. Its numbers are invented."
    blocks += ["CITATION", _wrapped(cite)]
    if sentences := credits(export):
        blocks += ["CREDITS", *map(_wrapped, sentences)]
    blocks += ["TERMS, FILE BY FILE", "The table source_files adds hashes and addresses."]
    inputs = files(export)
    for duty in Duty:
        if lines := [
            f"  {file.shown} | {file.publisher} | {file.terms or 'terms not known'}"
            for file in inputs
            if file.duty is duty
        ]:
            blocks.append("\n".join([duty.value, *lines]))
    path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")


def _wrapped(paragraph: str, bullet: str = "") -> str:
    return textwrap.fill(
        paragraph,
        100,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
