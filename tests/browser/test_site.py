"""Every page of the built site, as a reader meets it on a desktop and on a phone."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from sphinx_external_toc.parsing import parse_toc_yaml

import lib

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
PAGES = [f"{name}.html" for name in parse_toc_yaml(ROOT / "_toc.yml")]
DESKTOP = {"viewport": {"width": 1280, "height": 900}, "color_scheme": "light"}
PHONE = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark", "has_touch": True}

# Anything that sticks out of the screen without a scrolling box of its own is cut off.
CUT_OFF = """() => [...document.querySelectorAll("article *")].filter(element => {
  const box = element.getBoundingClientRect();
  if (!box.width || box.right <= innerWidth + 1) return false;
  if (element.closest("mjx-assistive-mml, .headerlink")) return false;
  for (let up = element.parentElement; up.tagName !== "ARTICLE"; up = up.parentElement)
    if (getComputedStyle(up).overflowX === "auto" && !up.matches(".admonition, .cell_output"))
      return false;
  return true;
}).slice(0, 3).map(element => element.outerHTML.slice(0, 200))"""

SCROLLING_FORMULAS = """() => [...document.querySelectorAll("div.math mjx-container")]
  .filter(formula => formula.scrollWidth > formula.clientWidth + 1)
  .map(formula => formula.textContent)"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def unfold(page):
    """Wait for the mathematics, and open every solution and hidden cell."""
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate("""() => {
      document.querySelectorAll(".toggle-hidden > .admonition-title").forEach(bar => bar.click());
      document.querySelectorAll("article details").forEach(fold => { fold.open = true; });
    }""")
    expect(page.locator(".toggle-hidden")).to_have_count(0)
    # The theme makes scrolling boxes focusable on resize, after a delay.
    page.evaluate("dispatchEvent(new Event('resize'))")
    page.wait_for_function("""() => [...document.querySelectorAll("article pre")].every(
      box => box.scrollWidth <= box.clientWidth || box.tabIndex === 0)""")


def serious_findings(page):
    options = {"resultTypes": ["violations"], "preload": False}  # it would fetch wrong addresses
    # MathJax draws each glyph as an element, and hides them all from screen readers.
    context = {"exclude": ["mjx-math"]}
    return [
        f"{finding['id']}: {node['html'][:200]}"
        for finding in Axe().run(page, context, options).response["violations"]
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]


def move_each_slider(page, by_touch):
    for explorer in page.locator(".explorer").all():
        slider, picture = explorer.locator("input"), explorer.locator("img:visible")
        seen = []
        for key, edge in (("Home", 0.01), ("End", 0.99)):
            if by_touch:
                box = slider.bounding_box()
                slider.tap(position={"x": edge * box["width"], "y": box["height"] / 2})
            else:
                slider.press(key)
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
            readout = picture.get_attribute("data-readout")
            expect(explorer.locator(".explorer-readout")).to_have_text(readout)
            seen.append(picture.get_attribute("src"))
        assert len(set(seen)) == 2, f"{explorer.inner_text()!r} does not change its picture"


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop-light", "phone-dark"])
@pytest.mark.parametrize("name", PAGES)
def test_page_in_a_browser(visit, origin, name, device):
    page = visit(f"{origin}/{name}", **device)
    unfold(page)
    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").all_text_contents() == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(SCROLLING_FORMULAS) == []
    assert serious_findings(page) == []
    move_each_slider(page, by_touch=device is PHONE)
    assert page.faults == []


@pytest.mark.parametrize("name", PAGES)
def test_page_is_light_and_every_picture_is_described(name):
    assert (SITE / name).stat().st_size < 2_500_000
    for image in parsed(SITE / name).select("article img"):
        alt = image.get("alt", "")
        assert len(alt.split()) >= 4, f"no real alt text: {alt!r}"
        figure = image.find_parent("figure")
        assert figure and figure.select_one(".caption-text"), f"no caption: {alt!r}"


@pytest.mark.parametrize("name", PAGES)
def test_no_markup_is_left_in_the_text(name):
    prose = [
        text
        for text in parsed(SITE / name).article.find_all(string=True)
        if not text.find_parent(["pre", "code", "style"]) and not text.find_parent(class_="math")
    ]
    assert [text for text in prose if re.search(r"\$|```|\\[a-z]{2}|\{(prf|eq|doc)", text)] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_inside_the_site_lead_somewhere(name):
    for link in parsed(SITE / name).select("a[href]"):
        address = urlsplit(link["href"])
        if not address.scheme:
            target = (
                ((SITE / name).parent / address.path).resolve() if address.path else SITE / name
            )
            assert target.is_file(), link["href"]
            if address.fragment:
                assert parsed(target).find(id=unquote(address.fragment)), link["href"]


def test_the_book_has_its_sliders():
    assert sum(len(parsed(SITE / name).select(".explorer")) for name in PAGES) >= 12


def test_reference_lists_the_whole_library():
    entries = parsed(SITE / "chapters" / "reference.html").select("dt.sig[id]")
    assert {f"lib.{name}" for name in lib.__all__} <= {entry["id"] for entry in entries}


def test_menu_button_opens_the_contents_on_a_phone(visit, origin):
    page = visit(f"{origin}/{PAGES[0]}", **PHONE)
    link = page.locator(".bd-links").get_by_role("link", name="Bibliography")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    page.wait_for_url("**/bibliography.html")
    assert page.faults == []


def test_search_works_offline(visit, origin):
    page = visit(f"{origin}/search.html?q=inequality", **DESKTOP)
    page.locator("ul.search a[href*='chapters/fano.html']").first.wait_for()
    assert page.faults == []


def test_the_root_address_leads_to_the_front_page(visit, origin):
    page = visit(f"{origin}/", **DESKTOP)
    page.wait_for_url(f"**/{PAGES[0]}")
    expect(page.locator("article h1")).to_contain_text("The Limits of Smoothing")
