"""Where the hero comes by the items that exits ask for."""

import re

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import FRENCH

ASKS = "If you have a brass key, turn to 4. If not, turn to 5."


def directives(tmp_path, first, second="Nothing stirs.", asks=ASKS, preface=""):
    """Each paragraph's directives, for the paragraphs that have any."""
    texts = (f"{first} If you wait, turn to 3.", f"{second} Turn to 3.", asks, "The End", "The End")
    book = "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))
    markdown = bring_in_text(f"A Book\n\n{preface}\n\n{book}", tmp_path, rules="skill-stamina").markdown
    paragraphs = re.sub("<!--.*", "", markdown).split("\n## ")[1:4]
    return {int(it[0]): found for it in paragraphs if (found := re.findall("@.*", it))}


NEEDS = ["@needs has(brass-key)", "@needs not has(brass-key)"]


@pytest.mark.parametrize(
    ("second", "gift"),
    [
        ("You pocket a heavy key of brass.", "@give brass-key"),
        ("If you wish to keep this scrap, mark it as a Brass Key.", "@offer brass-key"),
        ("You find two small brass keys.", "@offer brass-key"),
        ("The price of each is 2 Gold Pieces: a comb, a brass key and a cup.", "@offer brass-key"),
        ("Brass key - 3 Gold Pieces. You may buy what you like.", "@offer brass-key"),
        ("One thing glints in the ash: a brass key.", "@offer brass-key"),
        ("You put your brass key in your pack.", None),
        ("The gaoler waves a brass key at you.", None),
        ("You find no brass key.", None),
        ("You may take one of the brass keys.", "@offer brass-key"),
        ("She will buy any of these at a fair price: a comb, a brass key.", None),
        ("He speaks of a Brass Key, and of the price of failure.", None),
        ("The imps take aim and throw their brass keys at you.", None),
        ("Your blow misses its mark and the brass key spins away.", None),
        ("You take the brass key, but it melts. You must erase it from your Adventure Sheet.", None),
    ],
)
def test_the_mention_that_gives_the_item(second, gift, tmp_path):
    assert directives(tmp_path, "To look about, turn to 2.", second) == (
        {2: [gift], 3: NEEDS} if gift else {}
    )


def test_an_item_is_given_where_it_is_taken_and_not_where_it_is_seen(tmp_path):
    found = directives(tmp_path, "You find a brass key. If you touch it, turn to 2.", "You take the key.")
    assert found == {2: ["@give brass-key"], 3: NEEDS}


@pytest.mark.parametrize(
    ("first", "second", "place"),
    [
        ("You find a brass key. If you want to take it, turn to 2.", "The key is warm. On you go.", 2),
        ("Turn to 2.", "The brass key is all that he owned. You keep it.", 2),
        ("Turn to 2.", "You find a key in the straw. It proves to be of brass.", 2),
        ("Turn to 2.", "You find a jar with a picture of a brass key.", None),
        ("Turn to 2.", "She swings her brass key.\n\nHAG SKILL 5 STAMINA 6\n\nYou take it badly.", None),
    ],
)
def test_a_gift_that_is_told_in_two_steps(first, second, place, tmp_path):
    found = directives(tmp_path, first, second)
    assert [id for id, lines in found.items() if "@offer brass-key" in lines] == [place] * bool(place)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("You find a brass key. If you look further, turn to 2.", "You may take the Skeleton Key."),
        ("You find a brass key. If you look further, turn to 2.", "You take the steel key."),
        ("If you offer him a brass key, turn to 2.", "You take the brass key and hold it out."),
        ("A brass key hangs here. If you want to take it, turn to 2.", "The key bites. Test your Luck."),
    ],
)
def test_the_next_paragraph_may_name_the_item_and_not_give_it(first, second, tmp_path):
    assert "brass-key" not in " ".join(directives(tmp_path, first, second).get(2, []))


@pytest.mark.parametrize(
    ("choice", "id"),
    [
        ("Jeter de l'Eau Vive à la figure du troll, si vous en avez", "eau-vive"),
        ("Verser dans la fosse votre Eau Vive (si vous en avez)", "eau-vive"),
        ("Si vous avez l'intention de fuir", None),
    ],
)
def test_an_item_is_named_without_the_words_around_it(choice, id, tmp_path):
    texts = (
        "Vous ramassez l'Eau Vive. Rendez-vous au 2.",
        f"{choice}, rendez-vous au 3. Ou rendez-vous au 1.",
    )
    book = "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate([*texts, "Fin"], 1))
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert re.findall(r"@needs has\((.*?)\)", markdown) == [id] * bool(id)


def test_an_offer_does_not_part_a_question_from_its_exit(tmp_path):
    book = f"1\n\nYou find a brass key. Do you leave? Turn to 2.\n\n2\n\n{ASKS}\n\n4\n\nEnd\n\n5\n\nEnd"
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert markdown.index("@offer brass-key") < markdown.index("Do you leave?")


def test_the_reader_is_told_to_pay_for_what_is_sold(tmp_path):
    book = (
        f"1\n\nYou may buy a brass key for 3 Gold Pieces. Turn to 2.\n\n2\n\n{ASKS}\n\n4\n\nEnd\n\n5\n\nEnd"
    )
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert "cross off its price yourself.*{{ end }}\n@offer brass-key" in markdown


@pytest.mark.parametrize(
    ("preface", "gift", "needs"),
    [
        ("You are equipped with a staff and a brass key.", "@give", NEEDS[:1]),
        ("You may choose a staff or a brass key.", "@offer", NEEDS),
        ("Choose one of these.\n\nBrass Key: it opens much.\n\nStaff: it is stout.", "@offer", NEEDS),
    ],
)
def test_equipment_of_the_preface(preface, gift, needs, tmp_path):
    found = directives(tmp_path, "Turn to 2.", preface=preface)
    assert found == {1: [f"{gift} brass-key"], 3: needs}


def test_a_hero_who_comes_back_to_the_start_is_not_equipped_again(tmp_path):
    found = directives(tmp_path, "Turn to 2.", "To go home, turn to 1.", preface="You carry a brass key.")
    assert found[1] == ["@if not visited(1)", "@give brass-key", "@endif"]


def test_what_the_preface_only_speaks_of_is_found_in_the_story(tmp_path):
    preface = "The Brass Key is lost. Find the Brass Key! If you carry the Brass Key, doors will open."
    found = directives(tmp_path, "Turn to 2.", "You take the brass key.", preface=preface)
    assert found == {2: ["@give brass-key"], 3: NEEDS}


@pytest.mark.parametrize(
    "asks",
    [
        "If you have the talent of Juggling, turn to 4.",
        "If you have the Juggling skill, turn to 4.",
        "If you wish to use your gift of Juggling, turn to 4.",
    ],
)
def test_a_talent_of_the_preface_is_offered_at_the_start(asks, tmp_path):
    preface = "Choose Juggling or Fencing."
    found = directives(tmp_path, "Turn to 2.", asks=f"{asks} If you run, turn to 5.", preface=preface)
    assert found == {1: ["@offer juggling"], 3: ["@needs has(juggling)"]}


@pytest.mark.parametrize(
    ("asked", "second", "id"),
    [
        ("the codeword Heron", "Write down the codeword Heron.", "codeword-heron"),
        ("the codeword Heron", "You pick up a heron.", None),
        ("the power of Flight", "You have learnt the power of Flight.", "flight"),
        ("the power of Flight", "You find that it has the power of Flight.", None),
    ],
)
def test_what_is_learnt_in_the_story(asked, second, id, tmp_path):
    found = directives(tmp_path, "Turn to 2.", second, f"If you have {asked}, turn to 4. If not, turn to 5.")
    assert found == ({2: [f"@give {id}"], 3: [f"@needs has({id})", f"@needs not has({id})"]} if id else {})


@pytest.mark.parametrize(
    ("asks", "needs"),
    [
        ("Do you have a lamp? If not, turn to 5. If so, turn to 4.", ["not has(lamp)", "has(lamp)"]),
        ("Will you run (turn to 5), or throw a lamp at him, if you have one (turn to 4)?", ["has(lamp)"]),
        (
            "Which will you use?\n\nA lamp? Turn to 4\n\nA saw? Turn to 5\n\nOr run: turn to 2.",
            ["has(lamp)", "has(saw)"],
        ),
        ("If you have a lamp, turn to 4. If you have a saw, turn to 5.", ["has(lamp)"]),
        ("You may use: A lamp? Turn to 4 A saw? Turn to 5 Or run: turn to 2.", ["has(lamp)", "has(saw)"]),
        ("Which will you open?\n\nA lamp? Turn to 4\n\nA saw? Turn to 5", []),
        (
            "If you have a lamp, turn to 4. If you have a saw, turn to 2. Otherwise, turn to 5.",
            ["has(lamp)", "has(saw)", "not (has(lamp) or has(saw))"],
        ),
        (
            "IMP SKILL 4 STAMINA 5\n\nIf you have a saw, turn to 4. If you win, turn to 5.",
            ["has(saw)"],
        ),
    ],
)
def test_the_ways_to_ask(asks, needs, tmp_path):
    found = directives(tmp_path, "You take a lamp and a saw. Turn to 2.", asks=asks)
    assert [it.removeprefix("@needs ") for it in found.get(3, []) if "@needs" in it] == needs


def test_a_choice_does_not_swallow_a_fight(tmp_path):
    asks = (
        "If you have a lamp, turn to 4. If not, fight! IMP SKILL 4 STAMINA 5 After three rounds, turn to 5."
    )
    found = directives(tmp_path, "You take a lamp. Turn to 2.", asks=asks)
    assert found[3] == ["@needs has(lamp)", '@fight "Imp" SKILL 4 STAMINA 5']


@pytest.mark.parametrize(
    ("last", "needs"), [("Turn to 4.", ["@needs has(lamp)"]), ("Go north: turn to 4.", [])]
)
def test_a_long_choice_ends_with_a_bare_exit(last, needs, tmp_path):
    asks = f"If you run, turn to 5. If you have a lamp, you light it. It smokes. Moths come. They go. {last}"
    assert directives(tmp_path, "You take a lamp. Turn to 2.", asks=asks).get(3, []) == needs


def test_a_hero_who_may_have_lost_the_item_can_say_so(tmp_path):
    found = directives(tmp_path, "You take the brass key. Turn to 2.", "In the dark you may lose the key.")
    assert found[3] == NEEDS[:1]


def test_an_item_that_no_directive_tests_is_not_given(tmp_path):
    asks = "If you have a brass key and a harp, turn to 4. If not, turn to 5."
    assert not directives(tmp_path, "Turn to 2.", "You take the brass key.", asks)


def test_a_gift_that_no_link_leads_to_closes_no_exit(tmp_path):
    assert not directives(tmp_path, "You wake.", "You take the brass key.")


@pytest.mark.parametrize(("used", "is_needed"), [("la Clé de Lune", True), ("la clé de lune", False)])
def test_to_use_a_named_item_is_to_need_it(used, is_needed, tmp_path):
    texts = (
        "Vous ramassez la Clé de Lune. Rendez-vous au 2.",
        "Si vous possédez la Clé de Lune, rendez-vous au 3. Sinon, rendez-vous au 4.",
        f"Allez-vous utiliser {used} (rendez-vous au 4), ou fuir (rendez-vous au 1) ?",
        "Fin",
    )
    book = "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert ("@needs has(cle-de-lune)" in markdown.split("## 3")[1]) == is_needed


def test_a_hero_without_the_item_meets_the_death_that_is_told(tmp_path):
    asks = "If you have a brass key, turn to 4. If not, your adventure ends here."
    found = directives(tmp_path, "Turn to 2.", "You take the brass key.", asks)
    assert found[3] == ["@needs has(brass-key)", "@if not has(brass-key)", "@end death", "@endif"]


@pytest.mark.parametrize("more", ["that bears a number", "and are a priest", "or if you pay"])
def test_half_of_a_condition_is_never_played(more, tmp_path):
    asks = f"If you have a brass key {more}, turn to 4. If not, turn to 5."
    assert 3 not in directives(tmp_path, "Turn to 2.", "You take the brass key.", asks)


@pytest.mark.parametrize(
    ("closing", "is_given"),
    [("Go back to the paragraph that you came from.", True), ("You are rich.", False)],
)
def test_a_gift_in_a_paragraph_with_no_link_counts_if_the_reader_is_sent_back(closing, is_given, tmp_path):
    texts = ("To shop, turn to 2. To leave, turn to 3.", f"You take the brass key. {closing}", ASKS, "A", "B")
    book = "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert ("\n@give brass-key" in markdown) == is_given


def test_a_coin_is_no_item(tmp_path):
    texts = (
        "Vous ramassez 3 Pièces d'Or. Rendez-vous au 2.",
        "Si vous avez une Pièce, rendez-vous au 3. Sinon, rendez-vous au 1.",
        "Fin",
    )
    book = "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))
    assert "items:" not in bring_in_text(book, tmp_path, rules="skill-stamina").markdown


@pytest.mark.parametrize(
    ("second", "gift"),
    [
        ("The box contains rags, twine and, under those, the brass key.", "@offer brass-key"),
        ("Comb 1 Gold Piece Cup 2 Gold Pieces Brass key 3 Gold Pieces Awl 1 Gold Piece.", "@offer brass-key"),
        ("If you later find a brass key, note it on your Adventure Sheet.", None),
    ],
)
def test_an_item_among_other_finds(second, gift, tmp_path):
    assert directives(tmp_path, "To look about, turn to 2.", second).get(2) == ([gift] if gift else None)


def test_no_exit_is_forced_on_a_hero_who_may_have_the_item_from_elsewhere(tmp_path):
    found = directives(tmp_path, "You pocket a brass key. To look about, turn to 2.", "A brass key drops by.")
    assert found == {1: ["@give brass-key"], 3: NEEDS[:1]}


@pytest.mark.parametrize(("other", "needs"), [("If you have none of these", NEEDS[:1]), ("To run", None)])
def test_to_hand_over_one_of_several_things_is_to_need_it(other, needs, tmp_path):
    asks = f"If you wish to give him the Brass Key, turn to 4. {other}, turn to 5."
    assert directives(tmp_path, "You pocket a Brass Key. To look, turn to 2.", asks=asks).get(3) == needs


@pytest.mark.parametrize(
    ("first", "gift"),
    [
        ("To look about, turn to 2. To wait, turn to 3. You pocket a brass key.", "@give brass-key"),
        ("To look about, turn to 2. You pocket a brass key. Turn to 3.", "@offer brass-key"),
    ],
)
def test_a_gift_between_two_exits_is_not_for_every_reader(first, gift, tmp_path):
    book = f"1\n\n{first}\n\n2\n\nTurn to 3.\n\n3\n\n{ASKS}\n\n4\n\nThe End\n\n5\n\nThe End\n"
    assert gift in bring_in_text(book, tmp_path, rules="skill-stamina").markdown


@pytest.mark.parametrize(
    "seen",
    [
        "La salle est éclairée par une lanterne. Vous prenez le tout.",
        "Au mur, vous notez une lanterne.",
        "Vous n'avez plus besoin de lanterne : notez-le sur votre Feuille d'Aventure.",
        "Vous trouvez une lanterne, mais ne pouvez-vous pas l'emporter.",
    ],
)
def test_what_is_only_seen_is_not_given(seen, tmp_path):
    book = (
        f"{FRENCH}1\n\nRendez-vous au 2 ou rendez-vous au 3.\n\n2\n\n{{}} Rendez-vous au 3.\n\n3\n\n"
        "Si vous avez une lanterne, rendez-vous au 4. Sinon, rendez-vous au 5.\n\n4\n\nDedans.\n\n5\n\n"
        "Dehors.\n"
    )
    found = bring_in_text(book.format("Vous trouvez une lanterne."), tmp_path, rules="skill-stamina")
    assert "@offer lanterne" in found.markdown
    markdown = bring_in_text(book.format(seen), tmp_path, rules="skill-stamina").markdown
    assert not re.search("@(give|offer) ", markdown)


@pytest.mark.parametrize(
    "asks",
    [
        "Turn to 4 if you have a brass key, or to 5 if you do not.",
        "Do you have a brass key? Turn to 4 if so, or 5 if not.",
        "If the brass key is still in your possession, turn to 4. If it is not, turn to 5.",
        "If you picked up a brass key earlier, turn to 4. Failing that, turn to 5.",
    ],
)
def test_other_ways_to_ask(asks, tmp_path):
    assert directives(tmp_path, "Turn to 2.", "You take a brass key.", asks)[3] == NEEDS


@pytest.mark.parametrize(
    ("ending", "needs"),
    [
        ("To go in, turn to 4. If you would rather go back, turn to 1.", [NEEDS[0], NEEDS[0]]),
        ("If you go in, turn to 4. Either way, you may turn to 1.", [NEEDS[0]]),
    ],
)
def test_once_the_others_have_left_every_exit_needs_the_item(ending, needs, tmp_path):
    asks = f"Do you have a brass key? If not, turn to 5. If you have the key, it fits. A door opens. {ending}"
    assert directives(tmp_path, "Turn to 2.", "You take a brass key.", asks) == {
        2: ["@give brass-key"],
        3: needs,
    }


@pytest.mark.parametrize(
    "second",
    [
        "You may help yourself to his brass key.",
        "His brass key is yours if you want it.",
        "A brass key lies on the altar. You snatch it up.",
        "You may slip the brass key into your pocket.",
        "You are handed a comb and a brass key.",
        "She entrusts you with a brass key.",
        "Jot down the brass key.",
        "You collect your brass key. (Mark the brass key on your Adventure Sheet.)",
        "You now have a brass key.",
        "By the north wall you find a brass key.",
        "Your search finds a brass key.",
        "You pick up the old brass key (note it on your Equipment List).",
    ],
)
def test_other_ways_to_come_by_it(second, tmp_path):
    found = directives(tmp_path, "Turn to 2.", second)
    assert (found[2][0].split()[1], found[3]) == ("brass-key", NEEDS)


def test_what_the_reader_may_take_is_offered_and_not_given(tmp_path):
    second = "You pick up a brass key. You may keep it if you wish."
    assert directives(tmp_path, "Turn to 2.", second)[2] == ["@offer brass-key"]


@pytest.mark.parametrize(("aside", "is_asked"), [("It is cold.", True), ("You may wear one.", False)])
def test_an_exit_stays_open_if_its_item_may_also_be_taken_in_unknown_words(aside, is_asked, tmp_path):
    seen = ("A brass key is painted on the wall.",) * 3
    texts = [f"Each has a brass key on a thong. {aside}", *seen, "On.", "You take a brass key.", "On."]
    book = "".join(f"{number}\n\n{it} Turn to {number + 1}.\n\n" for number, it in enumerate(texts, 1))
    book += "8\n\nIf you have a brass key, turn to 9. If not, turn to 1.\n\n9\n\nThe End\n"
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert ("turn to 9. @needs has(brass-key)" in markdown) == is_asked


def test_a_list_of_named_things_to_use_asks_for_each(tmp_path):
    asks = "You may use the Brass Key (turn to 4), or the Tin Horn (turn to 5). "
    asks += "If you have neither of these, turn to 1."
    found = directives(tmp_path, "You take the Tin Horn. Turn to 2.", "You take the Brass Key.", asks)
    assert found[3][:2] == ["@needs has(brass-key)", "@needs has(tin-horn)"]


def test_a_condition_may_have_its_exit_on_the_next_line(tmp_path):
    asks = "If you have a brass key\n\nTurn to 4\n\nIf you would rather knock\n\nTurn to 5"
    assert directives(tmp_path, "Turn to 2.", "You take a brass key.", asks)[3] == [NEEDS[0]]


def test_a_condition_never_hides_the_others_exit_to_the_same_place(tmp_path):
    asks = "Do you have a brass key? If not, turn to 4. If you have the key, it fits. It turns. Turn to 4."
    assert directives(tmp_path, "Turn to 2.", "You take a brass key.", asks) == {}


@pytest.mark.parametrize(
    ("preface", "found"),
    [
        (
            "If you have completed the previous book, keep all that you own.",
            {1: ["@offer brass-key"], 3: NEEDS},
        ),
        ("You set out at dawn.", {}),
    ],
)
def test_a_sequel_offers_what_its_hero_may_have_kept(preface, found, tmp_path):
    assert (
        directives(tmp_path, "Turn to 2.", asks=ASKS.replace("brass key", "Brass Key"), preface=preface)
        == found
    )


def test_the_ways_for_a_hero_with_none_of_the_things_are_choices_below_them(tmp_path):
    asks = "If you have a brass key, turn to 4. "
    asks += "If you have none of these, go up (turn to 1) or down (turn to 5)."
    directives(tmp_path, "Turn to 2.", "You take a brass key.", asks)
    ways = "- If you have none of these, go up (turn to 1)\n- or down (turn to 5).\n"
    assert f"@needs has(brass-key)\n{ways}" in (tmp_path / "imported.md").read_text(encoding="utf-8")


def test_a_thing_that_the_hero_shows_is_not_found(tmp_path):
    assert directives(tmp_path, "Turn to 2.", "You open your fist, revealing the brass key.") == {}
