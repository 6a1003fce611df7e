"""What an export holds beside its tables."""

from concurrent.futures import ThreadPoolExecutor

from polarization.export.draft import Draft
from polarization.export.manifest import write_manifest
from polarization.export.stata import write_stata
from polarization.licences.terms import write_terms
from polarization.report.page import write_report
from polarization.report.state_files import state_keys, write_state_files


def write_extras(draft: Draft) -> None:
    keys = state_keys(draft)
    with ThreadPoolExecutor(1) as pool, draft.open() as export:
        states = pool.submit(write_state_files, draft, keys)
        write_report(export, draft.folder / "report.html", keys, draft.remembered)
        write_manifest(export, draft.folder / "manifest.json")
        write_terms(export, draft.folder / "TERMS.txt")
        write_stata(export, draft.folder / "research_panel.dta")
        states.result()
