import pytest

from tests.support.books import book_of
from tests.support.syntax import AUDIT, AXE
from turnto.analysis.playtest.session import Plan, playtest
from turnto.messages import speaking
from turnto.publish.map import drawing
from turnto.publish.report.page import report_page

BOOK = """
    ---
    title: <i>Bell</i>
    ---
    ## 1
    @roll 1d4
    - 1: Turn to 2.
    - 2: Turn to 3.
    - else: @end victory
    ## 2. The pit
    @end death
    ## 3
    Nothing.
    ## 4
    @end
"""
TROLL = """
    ---
    rules: skill-stamina
    heroes: {ann: {name: Ann, skill: 7, stamina: 8, luck: 1}}
    variables: {gold: {value: 1, min: 0}}
    items: {venom: {name: <b>Venom</b>, price: 1, when: fight, use: "@damage 9 to foe"}}
    ---
    ## 1. The stall
    @shop venom
    Turn to 2.
    ## 2. The bridge
    @damage 2
    @fight "Troll" SKILL 30 STAMINA 6
    @end victory
"""


def page_of(text, policy="random"):
    book = book_of(text)
    return report_page(
        book, playtest(book, Plan(200, policy, why=True)), lambda game: f"turnto play --seed {game['seed']}"
    )


def test_the_report_holds_the_figures_the_odds_and_a_live_map(page, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(page_of(BOOK), encoding="utf-8")
    page.goto(path.as_uri())
    assert page.inner_text("h1") == "<i>Bell</i>"
    assert page.inner_text("pre").startswith("turnto play --seed")
    assert page.locator(".odds b").all_inner_texts() == ["25%", "25%", "50%"]
    assert "†" in page.text_content("#place-2")
    assert "never seen" in page.text_content("#place-4")
    page.click(".deaths a[data-place='2']")
    assert "die here" in page.inner_text("#details")


@pytest.mark.parametrize(("scheme", "width", "language"), [("light", 1280, "en"), ("dark", 360, "fr")])
def test_the_report_opens_with_advice_and_is_accessible(page, tmp_path, scheme, width, language):
    path = tmp_path / "report.html"
    with speaking(language):
        path.write_text(page_of(TROLL, "best"), encoding="utf-8")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    advice = page.locator("header + h2 + ol li").last
    assert "<b>Venom</b>" in advice.inner_text()
    assert "book.md:" in advice.inner_text()
    assert page.locator(".lever .figure").all_inner_texts()[1].startswith("0")
    assert page.locator("tr:has(.health) b").all_inner_texts()[-1].startswith("75")
    assert page.locator(".pair .odds").count() == 2
    page.evaluate(AXE.read_text("utf-8"))
    assert page.evaluate(AUDIT) == []


def test_a_book_too_large_to_draw_still_gets_its_report(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_PARAGRAPHS", 2)
    html = page_of(BOOK)
    assert "Too large to draw" in html
    assert "The odds of each rule" in html
