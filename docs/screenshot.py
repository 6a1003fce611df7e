"""Write `docs/brief.png` and `docs/member.png` from the real export. Needs Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from polarization.common.paths import export_dir

WIDTH, HEIGHT = 760, 900
VIEWS = {"brief": "state=OH", "member": "state=WY&id=bob-nicholas"}
# Hidden, so that the votes fit in the picture.
BEFORE_KEY_VOTES = "#member-body > :is(p:not([class]), figure) { display: none }"


def main() -> None:
    report = export_dir("real") / "report.html"
    if not report.is_file():
        raise SystemExit(f"{report} does not exist yet. Run `make real` first.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        for view, choices in VIEWS.items():
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
            page.goto(f"{report.as_uri()}#{view}?{choices}")
            page.wait_for_selector(f"#{view} table")
            page.add_style_tag(content=BEFORE_KEY_VOTES)
            top = page.evaluate(
                f"scrollY + document.getElementById('{view}').getBoundingClientRect().top"
            )
            page.screenshot(
                path=Path(__file__).parent / f"{view}.png",
                clip={"x": 0, "y": top, "width": WIDTH, "height": HEIGHT},
                full_page=True,
            )


if __name__ == "__main__":
    main()
