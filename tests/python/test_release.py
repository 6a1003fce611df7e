"""The installed package, from fetch to a report in a browser."""

import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from helpers import BIN, ROOT, query

pytestmark = pytest.mark.release
AWKWARD = ['Turnout "%"; 2nd', "=<img src=x onerror=alert(1)>'s {{ 7 * 7 }}"]
OFFLINE = ["--offline", "--no-index", "--find-links", ROOT / ".cache/wheels"]


def run(*command, cwd=ROOT):
    environment = {name: value for name, value in os.environ.items() if name != "POLARIZATION_HOME"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-5000:]
    return result.stdout


def install(folder, requirement):
    run(BIN / "uv", "venv", "--python", sys.executable, folder)
    run(BIN / "uv", "pip", "install", "--python", folder, *OFFLINE, requirement)
    return folder / "bin/polarization"


def package_files(environment):
    package = next(environment.glob("lib/*/site-packages/polarization"))
    return {
        path: path.stat().st_mtime
        for path in package.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    """A build from a wheel, with the user's own features and a release that has one more year."""
    work = tmp_path_factory.mktemp("wheel")
    run(BIN / "uv", "build", "--wheel", "--python", sys.executable, *OFFLINE, "--out-dir", work)
    command = install(work / "Jo's env", next(work.glob("*.whl")))
    before, home = package_files(work / "Jo's env"), work / "Jo's work"
    home.mkdir()
    run(command, "fetch", "--mirror", data / "mirror", cwd=home)

    release = pd.read_stata(data / "mirror/shor_mccarty/2025-01.dta")
    name = work / "shor mccarty 1993-2023 state aggregate data June 2026 release.tab"
    pd.concat([release, release[release.year == 2022].assign(year=2023)]).to_csv(
        name, sep="\t", index=False
    )
    own = {
        "state": release.st,
        "year": release.year,
        AWKWARD[0]: release.fips,
        AWKWARD[1]: release.icpsr,
    }
    pd.DataFrame(own).to_csv(work / "own.csv", index=False)
    (work / "seats.csv").write_text("state,year,house_democrats,house_republicans\nOH,2020,1,98\n")
    for file in (name, work / "own.csv", work / "seats.csv"):
        run(command, "add", file, cwd=home)

    variables = {
        "feature_set": [*AWKWARD, "pct_internet"],
        "repeated_splits": 2,
        "nowcast_through": 2026,
    }
    run(command, "build", "--vars", pd.Series(variables).to_json(), cwd=home)
    assert package_files(work / "Jo's env") == before
    assert "Ohio senate" in run(command, "show", "ohio", cwd=home)
    return home / "exports/real"


def test_added_files_reach_the_tables(built):
    def sql(text):
        return query(built / "polarization.duckdb", text)

    assert sql("from chamber_polarization where status = 'nowcast'").year.min() == 2024
    assert set(AWKWARD) < set(sql("from feature_correlations").feature) & set(
        sql("from fitted_models").feature
    )
    ohio = sql(
        "from chamber_composition where state = 'OH' and year = 2020 and chamber = 'house'"
    ).iloc[0]
    assert (ohio.democrats, ohio.source_file) == (1, "seats/added-002_as-is_seats.csv")
    assert f"'{AWKWARD[1]}" in set(pd.read_csv(built / "feature_correlations.csv").feature)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    home = tmp_path_factory.mktemp("git") / "Jo's sample"
    home.mkdir()
    run(install(home.parent / "env", f"git+{ROOT.as_uri()}"), "build", "--sample", cwd=home)
    return home / "exports/sample"


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "make test-release needs chromium on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        page, problems = browser.new_page(), []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on(
            "request",
            lambda r: r.url.startswith(("file:", "data:", "blob:")) or problems.append(r.url),
        )
        yield page
        assert not problems


@pytest.mark.parametrize("width", [1280, 360])
def test_the_report_shows_the_warehouses_numbers(built, page, width):
    def value(year, chamber, measure):
        key = f"(state, year, chamber, measure) = ('OH', {year}, '{chamber}', '{measure}')"
        return f"{query(built / 'polarization.duckdb', f'from chamber_polarization where {key}').value[0]:.2f}"

    assert (built / "report.html").stat().st_size < 3_000_000
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((built / "report.html").as_uri())
    assert page.inner_text("#map [data-state=OH] span") == value(2026, "house", "party_gap")
    page.click("#map [data-state=NE]")
    assert "no house" in page.inner_text("#readout")
    page.click("#controls >> text=Senate")
    page.click("#controls >> text=Member distance")
    page.fill("#year", "2012")
    page.click("#map [data-state=OH]")
    assert page.inner_text("#readout b") == value(2012, "senate", "member_distance")
    assert page.locator("#series circle.estimated").count() == 3
    page.click("[data-sort=name]")
    assert page.inner_text("#ranks tbody th") == "Alabama"
    with page.expect_download() as download:
        page.click("#download")
    assert len(pd.read_csv(download.value.path())) == len(
        pd.read_csv(built / "chamber_polarization.csv")
    )
    assert all(name in page.inner_text("#paper") for name in AWKWARD)
    assert page.locator("img, .banner").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_an_install_from_git_builds_a_sample_stamped_on_every_figure(from_git, page):
    page.goto((from_git / "report.html").as_uri())
    stamps = page.eval_on_selector_all(
        "figure", "all => all.map(f => getComputedStyle(f, '::after').backgroundImage)"
    )
    assert len(stamps) > 15
    assert all("SYNTHETIC" in stamp for stamp in stamps)
    assert "invented" in page.inner_text(".banner")
