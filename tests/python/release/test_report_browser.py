"""The report in Chromium, opened as a file."""

import io
import re
import shutil
import struct
from xml.etree import ElementTree

import duckdb
import pandas as pd
import pytest

from helpers import cli, query
from polarization.report.page import write_report
from polarization.report.state_files import write_state_file
from polarization.report.words import fixed
from report_helpers import LAST_ROSTER, MARKUP, NAMES, SEARCHES, edited, exported, next_year

pytestmark = pytest.mark.release
VIEWS = [
    "ranking",
    "brief",
    "brief?state=HI&year=2017&q=a",
    "nation",
    "trust",
    "paper",
    "audit",
    "sources",
    "member?state=WY&id=karlee-provenza",
    "votes?state=DE",
]
LOCAL = ("file:", "data:", "blob:", "http://127.0.0.1:")
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "make test-release needs chromium on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as running,
    ):
        yield running


@pytest.fixture
def page(browser):
    """A tab that fails the test on any error, dialog or request to the network."""
    with browser.new_context() as context:
        page, problems = context.new_page(), []
        page.on("console", lambda m: "ERR_FILE_NOT_FOUND" in m.text or problems.append(m.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog.message) or dialog.dismiss())
        page.on(
            "request",
            lambda r: r.url.startswith(LOCAL) or problems.append(r.url),
        )
        yield page
    assert not problems


@pytest.fixture
def visit(page, real):
    def go(address=""):
        page.goto(f"{(real / 'exports/real/report.html').as_uri()}#{address}")
        page.wait_for_selector("text=Loading the votes", state="hidden")

    return go


def sql(real, text):
    return query(exported(real, "real"), text)


def shown(page):
    return page.locator("main > section:visible").get_attribute("id")


def focused(page):
    return page.evaluate("document.activeElement.id")


def downloaded(page, selector):
    with page.expect_download() as download:
        page.locator(selector).first.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def printed(page, paper="Letter"):
    from pypdf import PdfReader

    return PdfReader(io.BytesIO(page.pdf(format=paper))).pages


def test_an_address_survives_reload_back_and_the_section_links(page, visit):
    visit()
    page.click("#controls >> text=Senate")
    page.click("#controls >> text=Member distance")
    page.fill("#year", "2012")
    page.click("#tile-OH")
    page.fill("#search", "smith")
    address = "#brief?state=OH&chamber=senate&measure=member_distance&year=2012&q=smith"
    assert page.url.endswith(address)
    page.reload()
    assert (shown(page), page.inner_text("#brief-title"), page.input_value("#search")) == (
        "brief",
        "Ohio",
        "smith",
    )
    assert "member distance for 2012" in page.inner_text("#years")

    page.click("nav >> text=The audit")
    page.reload()
    assert shown(page) == "audit"
    page.click("nav >> text=State brief")
    assert page.url.endswith(address)
    for expected in ("audit", "brief", "ranking"):
        page.go_back()
        assert shown(page) == expected
    assert page.inner_text("#map .title") == "Member distance in state senates, 2012"


def test_a_mistyped_address_opens_and_no_state_is_chosen_for_the_reader(page, visit):
    visit("brief?state=<b>&year=1066&measure=constructor&sort=__proto__")
    assert page.locator("#state-list a").count() == 50
    assert page.input_value("#year") == str(LAST_ROSTER)
    assert "no “state=<b>” and no “year=1066”" in page.inner_text("#unfollowed")
    visit("nowhere")
    assert (shown(page), page.is_visible("#unfollowed")) == ("ranking", True)
    visit("BRIEF?State=new+york&MEASURE=Member_Distance")
    assert (page.inner_text("#brief-title"), page.is_visible("#unfollowed")) == ("New York", False)
    for address in ("ranking", "nation"):
        visit(f"{address}?measure=member_distance")
        assert "distance between two members" in page.inner_text(f"#{address} .lede:visible")


def test_the_brief_has_the_sentences_that_show_prints(page, visit, real):
    visit("brief?state=KY")
    sentences = page.locator(
        "#sentences p:not(.year-note), #who > div > p:not(.actions)"
    ).all_inner_texts()
    terminal = cli(real, "show", "kentucky").stdout
    assert len(sentences) >= 4
    assert all(sentence in terminal for sentence in sentences)


def test_a_chamber_with_one_party_shows_no_range(page, visit):
    visit("brief?state=HI&year=2017")
    note = page.inner_text("#years [data-chamber=senate]")
    assert "no party gap for 2017" in note
    assert not re.search(r"\d\.\d\d", note)
    assert "One party held no seat" in page.inner_text("#series figure:last-child")


def test_the_map_and_the_ranking_follow_the_year(page, visit, real):
    visit("ranking?year=2010")
    rows = sql(
        real,
        "from chamber_polarization join states using (state) where (year, chamber, measure) = (2010, 'house', 'party_gap') order by round(value, 6) desc, state_name",
    )
    assert page.inner_text("#ranks-title").endswith("2010")
    assert page.locator("#ranks tbody a").all_inner_texts() == list(rows.state_name)
    assert page.locator("#ranks td:nth-child(3) span").all_inner_texts() == [
        fixed(v) for v in rows.value
    ]
    assert page.text_content("#tile-OH text:last-child") == fixed(
        rows.set_index("state").value["OH"]
    )


def test_sorting_puts_the_largest_change_first_whether_up_or_down(page, visit):
    visit("ranking?chamber=senate&year=2022")
    page.click("[data-sort=change]")
    changes = [
        float(text.replace("−", "-"))
        for text in page.locator("#ranks td:nth-child(4) span").all_inner_texts()
    ]
    assert changes[0] == min(changes) < -1
    assert [abs(c) for c in changes] == sorted(map(abs, changes), reverse=True)
    assert page.locator("#ranks tbody tr").first.bounding_box()["y"] > 0
    assert page.evaluate("document.activeElement.dataset.sort") == "change"


def test_the_most_polarized_states_differ_in_colour(page, visit):
    visit("ranking?year=2022")
    assert (
        len(
            {
                page.get_attribute(f"#tile-{state} rect", "fill")
                for state in ("CO", "CA", "WA", "OR")
            }
        )
        == 4
    )


@pytest.mark.parametrize(
    ("address", "figure", "unit"),
    [
        ("ranking", "#map", "Points between"),
        ("brief?state=OH", "#series figure", "Points between"),
        ("brief?state=OH", "#parties figure", "Points on a scale"),
        ("brief?state=OH", "#members figure", "in points"),
        ("nation", "#median-chamber", "Points between"),
        ("paper", "#paper .fixed", "Pearson's r"),
    ],
)
def test_a_chart_downloads_with_its_title_unit_source_and_date(
    page, visit, real, address, figure, unit
):
    page.emulate_media(color_scheme="dark")
    visit(address)
    name, content = downloaded(page, f"{figure} [data-download=svg]")
    picture = ElementTree.fromstring(content)
    text, built = "".join(picture.itertext()), sql(real, "from build_info").built_at[0]
    assert name.endswith(".svg")
    for expected in (
        page.locator(f"{figure} .title").first.inner_text(),
        unit,
        "Source: Shor and McCarty",
        f"{built.day} {built:%B %Y}",
    ):
        assert expected in text
    # The file is in the light theme's ink, and needs no style sheet.
    assert b'fill="rgb(92, 86, 102)"' in content
    assert b"var(" not in content

    _, png = downloaded(page, f"{figure} [data-download=png]")
    assert struct.unpack(">II", png[16:24]) == (
        2 * int(picture.get("width")),
        2 * int(picture.get("height")),
    )
    assert len(png) > 30_000


def test_the_downloaded_map_has_each_state_in_its_place(page, visit):
    visit()
    page.set_content(downloaded(page, "#map [data-download=svg]")[1].decode())
    west, east = (page.locator(f"text:text-is('{s}')").bounding_box() for s in ("WA", "FL"))
    assert east["x"] - west["x"] > 400
    assert east["y"] - west["y"] > 200


def test_the_table_downloads_whole(page, visit, real):
    visit()
    key = ["state", "chamber", "measure", "year"]
    rows = pd.read_csv(io.BytesIO(downloaded(page, "#download")[1])).sort_values(key)
    expected = sql(real, "from chamber_polarization").sort_values(key)
    assert set(rows) == {*expected, "caution"}
    warned = sql(real, "from chamber_overview where caution is not null")
    both = warned.merge(rows[rows.measure == "party_gap"], on=["state", "chamber", "year"])
    assert list(both.caution_x) == list(both.caution_y) == list(warned.caution)
    assert list(rows.is_stand_in) == list(expected.is_stand_in)
    for name in ("value", "rank", "change_10y"):
        ours, theirs = (list(table[name].astype(float)) for table in (rows, expected))
        assert ours == pytest.approx(theirs, abs=1e-6, nan_ok=True)


@pytest.mark.parametrize(
    ("address", "paper"),
    [
        ("state=HI&year=2017", "Letter"),
        ("state=NH&q=smith", "Letter"),
        ("state=NE", "A4"),
        ("state=KY&measure=member_distance", "A4"),
    ],
)
def test_a_brief_prints_on_two_pages_with_each_caption_beside_its_source(
    page, visit, address, paper
):
    visit(f"brief?{address}")
    pages = [" ".join(sheet.extract_text().split()) for sheet in printed(page, paper)]
    # The results of a search are printed too, and may take a page of their own.
    assert len(pages) <= 2 + ("q=" in address)
    assert ("Smith, a " in " ".join(pages)) == ("smith" in address)
    for text in pages:
        assert len(
            re.findall(r": party gap|: member distance|median member|members from left", text)
        ) == text.count("Source:")


def test_the_ranking_prints_whole_with_the_maps_colours(page, visit, real):
    page.emulate_media(color_scheme="dark")
    visit("ranking?chamber=senate")
    red, green, blue = (
        int(n) / 255 for n in re.findall(r"\d+", page.get_attribute("#tile-CO rect", "fill"))
    )
    sheet, *_ = sheets = printed(page)
    text = " ".join(word for each in sheets for word in each.extract_text().split())
    assert all(name in text for name in sql(real, "from states").state_name)
    warned = sql(real, "from chamber_overview where chamber = 'senate' and caution is not null")
    assert all(f"{row.state_name}. {row.caution[:30]}" in text for row in warned.itertuples())
    colours = re.findall(rb"([.\d]+) ([.\d]+) ([.\d]+) rg", sheet.get_contents().get_data())
    fills = [[float(part) for part in colour] for colour in colours]
    assert pytest.approx([red, green, blue], abs=0.01) in fills
    assert fills.count(pytest.approx([240 / 255, 163 / 255, 60 / 255], abs=0.01)) >= 50


def test_a_phone_hides_no_column_and_keeps_the_controls_in_reach(page, visit):
    page.set_viewport_size(PHONE)
    for address in VIEWS:
        visit(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        edges = page.eval_on_selector_all(
            "td:visible", "all => all.map(cell => cell.getBoundingClientRect().right)"
        )
        assert max(edges, default=0) <= PHONE["width"], address
    visit("brief")
    page.select_option("#state", "OH")
    page.locator("#members").scroll_into_view_if_needed()
    assert page.locator("#controls").bounding_box()["y"] == 0


def test_the_keyboard_reaches_ohio_quickly_and_never_loses_its_place(page, visit):
    visit()
    for _ in range(10):
        page.keyboard.press("Tab")
    # One letter, since a browser starts a new word if a busy machine holds the next one back.
    page.keyboard.press("O")
    assert (page.inner_text("#brief-title"), focused(page)) == ("Ohio", "state")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    page.go_back()
    assert page.inner_text("#brief-title") == "Ohio"
    page.go_back()
    assert shown(page) == "ranking"

    visit("ranking?state=IN")
    assert page.locator("#map a[tabindex='0']").count() == 1
    page.press("#tile-IN", "ArrowRight")
    assert focused(page) == "tile-OH"
    page.press("#row-UT", "Enter")
    assert (page.inner_text("#brief-title"), focused(page)) == ("Utah", "brief-title")
    page.go_back()
    assert focused(page) == "row-UT"


def test_the_map_keeps_its_colours_in_the_dark(page, visit):
    def colours():
        tile = page.locator("#tile-CO rect").bounding_box()
        clip = {"x": tile["x"] + 3, "y": tile["y"] + 3, "width": 2, "height": 2}
        return page.screenshot(clip=clip), page.evaluate(
            "getComputedStyle(document.body).backgroundColor"
        )

    page.set_viewport_size({"width": 1280, "height": 1000})
    visit()
    tile, paper = colours()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert colours()[0] == tile
    page.emulate_media(color_scheme="dark")
    assert (paper, colours()) == ("rgb(255, 255, 255)", (tile, "rgb(23, 21, 27)"))


@pytest.mark.parametrize(
    ("scheme", "size"), [("light", {"width": 1280, "height": 800}), ("dark", PHONE)]
)
def test_axe_finds_nothing(page, visit, scheme, size):
    from axe_playwright_python.sync_playwright import Axe

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size)
    for address in VIEWS[scheme == "dark" :: 2]:
        visit(address)
        results = Axe().run(page)
        assert not results.violations_count, f"{address}: {results.generate_report()}"


def test_names_are_found_and_stay_text_with_one_chamber_a_year_ahead(page, real, tmp_path):
    path = edited(
        real,
        "real",
        tmp_path,
        f"update legislator_scores set name = '{MARKUP}', district = '{MARKUP}' where state = 'OH' and score = (select max(score) from legislator_scores where state = 'OH' and year = 2026)",
        *(
            f"update legislator_scores set name = $${name}$$ where (state, chamber, district) = ('DE', 'house', '{district}')"
            for district, name in enumerate(NAMES, start=1)
        ),
        *next_year("(state = 'UT' and chamber = 'house')"),
        f"update features set label = '{MARKUP}' where feature = 'moved_from_abroad'",
        f"update source_files set path = '{MARKUP}', publisher_page = 'javascript:alert(1)' where path like 'climate/%'",
    )
    with duckdb.connect(path) as export:
        write_report(export, tmp_path / "report.html")
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#ranking")
    assert [page.inner_text(f"th:has(#row-{state})").split()[1] for state in ("OH", "UT")] == [
        str(LAST_ROSTER),
        str(LAST_ROSTER + 1),
    ]
    for typed, expected in SEARCHES.items():
        found = page.evaluate("typed => search(typed, 'DE').found.map(m => m.name)", typed)
        assert found == expected, typed
    page.click("#row-OH")
    assert page.locator("#sentences .year-note:has-text('no roster')").count() == 2
    page.fill("#search", "<IMG")
    assert page.locator("#found a").all_inner_texts() == [MARKUP]
    chart = "#members figure:has(.faded)"
    assert MARKUP in "".join(
        ElementTree.fromstring(downloaded(page, f"{chart} [data-download=svg]")[1]).itertext()
    )
    for view in ("paper", "audit", "sources"):
        page.click(f"nav a[href^='#{view}']")
        assert MARKUP in page.inner_text(f"#{view}")
    assert page.locator("img, a[href^=javascript]").count() == 0


def test_the_members_chart_tells_scores_apart_and_plots_no_guess(page, visit, real):
    visit("brief?state=MI")
    counts = sql(
        real,
        "select basis from legislator_scores where state = 'MI' and chamber = 'house' qualify year = max(year) over ()",
    ).basis.value_counts()
    chart = page.locator("#members figure").first
    assert chart.locator(".member:not(.hollow)").count() == counts["published"]
    assert chart.locator(".member.hollow").count() == counts["votes"]
    name = sql(
        real, "select max(name) as name from legislator_scores where state = 'OH' and year = 2026"
    ).name[0]
    page.fill("#search", name.upper())
    page.locator("#found a").first.click()
    page.reload()
    assert page.inner_text("#member-title") == name
    assert f"{name}, a " in page.inner_text("#member-body .lede")


def test_the_sample_is_stamped_on_every_figure_and_download(page, sample):
    page.goto(f"{(sample / 'exports/sample/report.html').as_uri()}#brief?state=OH")
    stamps = page.eval_on_selector_all(
        "figure", "all => all.map(f => getComputedStyle(f, '::after').backgroundImage)"
    )
    assert len(stamps) > 15
    assert all("SYNTHETIC" in stamp for stamp in stamps)
    assert "invented" in page.inner_text(".banner")
    name, content = downloaded(page, "#series [data-download=svg]")
    assert name.endswith("_SYNTHETIC.svg")
    assert b"SYNTHETIC SAMPLE" in content


def test_back_skips_no_view_when_one_control_is_changed_twice(page, visit):
    visit("ranking")
    page.click("#controls >> text=Senate")
    page.click("#controls >> text=House")
    page.go_back()
    assert "senates" in page.inner_text("#map .title")


def test_the_keyboard_goes_from_a_member_to_a_key_vote_and_back(page, visit, real):
    visit("member?state=WY&id=bob-nicholas")
    terminal = " ".join(cli(real, "show", "WY", "--member", "Bob Nicholas").stdout.split())
    assert page.inner_text("#member-body .lede") in terminal
    link = page.locator("#member-body .calls a").first
    assert link.inner_text().partition(",")[0] in terminal.partition("Key votes")[2][:300]
    link.press("Enter")
    assert (shown(page), focused(page)) == ("vote", "vote-title")
    assert page.inner_text("#vote tr:has-text('Bob Nicholas') td:last-child") == "nay"
    scores = page.locator("#vote tbody td:nth-child(3)").all_inner_texts()
    scores = [float(text.replace("−", "-")) for text in scores if text != "no score"]
    assert scores == sorted(scores)
    page.go_back()
    assert page.inner_text("#member-title") == "Bob Nicholas"
    text = " ".join(" ".join(sheet.extract_text().split()) for sheet in printed(page))
    assert "Key votes" in text
    assert "Source:" in text


def test_a_members_page_lists_every_vote_against_the_party(page, visit, real):
    visit("member?state=NC&id=shelly-willingham")
    years = sql(real, "from legislator_voting where name = 'Shelly Willingham'")
    counted = int(years.votes_against_party.sum())
    assert f"The table above counts {counted:,}," in page.inner_text("#member-body")


def test_roll_calls_are_searched_by_bill_and_sorted_by_a_partys_split(page, visit):
    page.set_viewport_size(PHONE)
    visit("votes?state=WY&in=2026")
    page.fill("#bill", "hb 69")
    page.select_option("#order", "republican")
    page.reload()
    page.locator("#votes-body .calls a").first.click()
    assert "The source's tally is 34 yea, 27 nay" in page.inner_text("#vote-body")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_record_works_from_a_host_and_a_page_without_it_says_so(page, real, server, tmp_path):
    folder, address = real / "exports/real", "#member?state=WY&id=bob-nicholas"
    page.goto(shutil.copy(folder / "report.html", tmp_path / "alone.html").as_uri() + address)
    page.wait_for_selector("text=record-WY.js, which is not beside this page")
    assert "Bob Nicholas, a Republican" in page.inner_text("#member-body")
    for name, kind in {"report.html": "text/html", "record-WY.js": "text/javascript"}.items():
        server.answers[f"/{name}"] = [(200, (folder / name).read_bytes(), {"Content-Type": kind})]
    page.goto(f"{server.url}/report.html{address}")
    page.wait_for_selector("h3:text('Key votes')")


def test_an_embedded_or_downloaded_chart_keeps_its_credit_and_cautions(page, visit):
    visit("brief?state=HI&embed=series-senate")
    assert page.locator("figure:visible").count() == 1
    assert not page.is_visible("nav")
    assert "Source: Shor and McCarty" in page.inner_text("figure:visible")
    assert "one member can swing the gap" in page.inner_text("figure:visible")
    visit("brief?state=HI")
    picture = downloaded(page, "[data-chart=series-senate] [data-download=svg]")[1]
    assert "can swing" in " ".join(ElementTree.fromstring(picture).itertext())


def test_a_title_a_question_and_an_address_stay_text(page, sample, tmp_path):
    path = edited(
        sample,
        "sample",
        tmp_path,
        f"update roll_calls set title = '{MARKUP}', question = '{MARKUP}', url = 'javascript:alert(1)'",
    )
    with duckdb.connect(path) as export:
        write_report(export, tmp_path / "report.html")
        [(state,)] = export.sql(
            "select min(state) from roll_calls where chamber = 'house'"
        ).fetchall()
    write_state_file((state, ""), path.parent)
    shutil.copy(path.with_name(f"record-{state}.js"), tmp_path)
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#votes?state={state}")
    page.locator("#votes-body .calls a").first.click()
    assert page.inner_text("#vote-body").count(MARKUP) >= 2
    assert "the invented sample" in page.inner_text("#vote-body")
    assert page.locator("img, a[href^=javascript]").count() == 0
