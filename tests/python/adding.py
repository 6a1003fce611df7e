"""Write small invented files, and give them to `polarization add`."""

import csv
import io
import zipfile

import openpyxl

from helpers import cli
from polarization.common.reference import seed
from polarization.sources.store.door import Store
from polarization.sources.store.loading import Sources

RELEASE_HEADER = "st,year,h_distance,h_diffs,hou_dem,hou_rep,h_dem_sd,h_rep_sd,s_distance,s_diffs,sen_dem,sen_rep,s_dem_sd,s_rep_sd\n"


def add(home, name, content, *options):
    (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli(home, "add", home / name, *options)


def load_source(raw, source):
    """What a build gets from one source."""
    return Sources(raw).load(source).to_table()


def stored(home, source):
    """A source's rows, whatever pinned files the home lacks."""
    return Store.of(home / "data/raw", may_write=True).frame(source)


def shown(home, name, content, *options):
    """What a dry run prints, as a value for each "STATE year feature"."""
    result = add(home, name, content, "--dry-run", *options)
    assert result.exit_code == 0, result.stderr
    _, *rows = csv.reader(io.StringIO(result.stdout))
    values = {" ".join(key): float(value) for *key, value in rows}
    assert len(values) == len(rows)
    return values


def refusal(home, name, content, *options):
    result = add(home, name, content, *options)
    assert result.exit_code == 1, result.output
    assert name in result.stderr
    return result.stderr


def release(value=1, years=range(2000, 2021), keep=lambda state, year: True):
    rows = [(state, year) for state in seed("states").state for year in years if keep(state, year)]
    return RELEASE_HEADER + "".join(f"{state},{year}{f',{value}' * 12}\n" for state, year in rows)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return saved.getvalue()
