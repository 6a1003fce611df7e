"""Write `docs/brief.png`, a picture of one state's brief in the real export. Needs Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from polarization.common.paths import export_dir

STATE = "OH"
WIDTH = 1200
PICTURE = Path(__file__).parent / "brief.png"


def main() -> None:
    report = export_dir("real") / "report.html"
    if not report.is_file():
        raise SystemExit(f"{report} does not exist yet. Run `make real` first.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(f"{report.as_uri()}#brief?state={STATE}")
        # From the state's name down to its first charts.
        top, bottom = page.evaluate(
            """[document.getElementById("brief").getBoundingClientRect().top,
            document.getElementById("series").getBoundingClientRect().bottom]"""
        )
        page.screenshot(
            path=PICTURE,
            clip={"x": 0, "y": top, "width": WIDTH, "height": bottom - top},
            full_page=True,
        )


if __name__ == "__main__":
    main()
