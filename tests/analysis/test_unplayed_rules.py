"""Rules that the prose states: the warning, its quick fix, and the printed book."""

import re
from pathlib import Path

import pytest

import turnto
from turnto.analysis.stock_phrases.unplayed import quick_fix, unplayed_rules
from turnto.publish.paper.compose import compose

FRONT = "---\nrules: skill-stamina\n---\n\n## 1\n"
REST = "\n\n## 2\n@end victory\n\n## 3\n@end\n"
TEST = "Test your Luck. If you are Lucky,\nturn to 2. If you are Unlucky, turn to 3."
STORIES = sorted(path.parent for path in (Path(__file__).parents[2] / "stories").glob("*/book.md"))


def book_of(text, folder, front=FRONT):
    (folder / "book.md").write_text(front + text + REST, encoding="utf-8")
    return turnto.load(folder / "book.md")


def warnings(book):
    return [fault for fault in turnto.check(book).diagnostics if fault.code == "unplayed-rule"]


def test_each_rule_is_pointed_at(tmp_path):
    loss, test = warnings(book_of(f"You fall. Lose 2 STAMINA points. {TEST}", tmp_path))
    assert (loss.span.line, loss.span.column, loss.fix) == (6, 11, "Write `@damage 2` below it.")
    assert "`@save luck`" in test.fix


@pytest.mark.parametrize(
    "text",
    [
        "Lose 2 STAMINA points.\n@set endurance -= 2\nTurn to 2.",
        "Test your Luck.\n@save luck\n- lucky: Turn to 2.\n- unlucky: Turn to 3.",
        "<!-- Lose 2 STAMINA points.\n\nTest your Luck. -->\nTurn to 2.",
        "<!-- turnto: allow unplayed-rule -->\nLose 2 STAMINA points. Turn to 2.",
    ],
)
def test_it_is_quiet_where_the_rule_is_played_or_allowed(text, tmp_path):
    assert warnings(book_of(text, tmp_path)) == []


@pytest.mark.parametrize(("event", "count"), [("", 1), ("- wounded:\n  @damage 1\n", 0)])
def test_a_stock_modifier_does_not_hide_a_fights_own_rule(event, count, tmp_path):
    text = (
        "IMP SKILL 4 STAMINA 5\n\nReduce your Attack Strength by 1 for this fight. "
        "Its bite does extra damage.\n"
        f'@fight "Imp" SKILL 4 STAMINA 5 with attack -1\n{event}- win: If you win, turn to 2.'
    )
    assert len(warnings(book_of(text, tmp_path))) == count


def test_a_book_with_no_rules_is_left_alone(tmp_path):
    assert warnings(book_of(f"Lose 2 STAMINA points. {TEST}", tmp_path, "## 1\n")) == []


@pytest.mark.parametrize("story", STORIES, ids=lambda path: path.name)
def test_it_is_quiet_on_the_stories(story):
    assert [fault.message for fault in unplayed_rules(turnto.load(story))] == []


@pytest.mark.parametrize(
    ("text", "directives"),
    [
        (f"You fall. Lose 2 STAMINA points. {TEST}", ["@damage 2", "@save luck"]),
        (f"Lose 2 STAMINA points.\n@damage 2\n\n{TEST}", ["@damage 2", "@save luck"]),
        ("IMP SKILL 4 STAMINA 5\n\nIf you win, turn to 2.", ['@fight "Imp" SKILL 4 STAMINA 5']),
    ],
)
def test_the_quick_fix_plays_the_rule_once(text, directives, tmp_path):
    book = book_of(text, tmp_path)
    fix = quick_fix(book, book.manuscript.sections["1"], warnings(book)[-1].span)
    lines = (FRONT + text).split("\n")
    lines[fix.first_line - 1 : fix.last_line] = [fix.markdown]
    mended = book_of("\n".join(lines), tmp_path, front="")
    assert re.findall("@.*", "\n".join(lines)) == directives
    assert (warnings(mended), turnto.check(mended).errors) == ([], [])


def printed(text, folder):
    volume, _ = compose(book_of(text, folder))
    return re.sub("<[^>]*>", "", volume.passages[0].html).lower()


@pytest.mark.parametrize(
    ("text", "word", "times"),
    [
        ("Lose 2 STAMINA points.\n@damage 2\nTurn to 2 or turn to 3.", "stamina|damage", 1),
        ("Lose 2 STAMINA points.\n@damage 3\nTurn to 2 or turn to 3.", "stamina|damage", 2),
        ("If you are wet, lose 2 STAMINA points.\n@damage 2\nTurn to 2 or turn to 3.", "stamina|damage", 2),
        ("Test your Luck.\n@save luck\n- success: Turn to 2.\n- failure: Turn to 3.", "test your", 1),
        (
            "Test your Luck.\n@save luck\n- success: If you are Lucky, turn to 2.\n"
            "- failure: If you are Unlucky, lose 1 SKILL and turn to 3.\n  @set skill -= 1",
            "lucky|skill",
            3,
        ),
        (
            'IMP SKILL 4 STAMINA 5\n@fight "Imp" SKILL 4 STAMINA 5\n- win: If you win, turn to 2.',
            "imp|win",
            2,
        ),
        ("@if 1 > 0\nLose 2 STAMINA.\n@endif\n@damage 2", "2 stamina|2 damage", 2),
    ],
)
def test_print_says_each_rule_once(text, word, times, tmp_path):
    assert len(re.findall(word, printed(text, tmp_path))) == times


@pytest.mark.parametrize(
    "first", ["Lose 3 STAMINA points.", "Before you can jump, it bites: lose 3 STAMINA points."]
)
def test_a_directive_plays_the_loss_that_has_its_amount(first, tmp_path):
    text = f"{first}\n\nA tile falls (lose a further 5 STAMINA points).\n@damage 5\nTurn to 2."
    [warning] = warnings(book_of(text, tmp_path))
    assert (warning.span.line, "`@damage 3`" in warning.fix) == (6, True)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Roll one die and add 1, then lose that many.\n@damage 1d6 + 1\nTurn to 2.", 0),
        ("Roll one die and add 1, then lose that many.\n@damage 2\nTurn to 2.", 1),
        ("The axe will add 1 point to your SKILL while you hold it.\n@give axe\nTurn to 2.", 0),
        ("The axe will add 1 point to your SKILL while you hold it.\n@offer axe\nTurn to 2.", 0),
        ("The axe will add 1 point to your LUCK while you hold it.\n@give axe\nTurn to 2.", 1),
    ],
)
def test_dice_in_a_change_and_an_items_bonus_play_their_rules(text, count, tmp_path):
    front = FRONT.replace("\n---", "\nitems:\n  axe: {bonus: {skill: 1}}\n---")
    assert len(warnings(book_of(text, tmp_path, front))) == count


@pytest.mark.parametrize(("then", "count"), [("you reach the gate", 0), ("its SKILL doubles", 1)])
def test_the_delay_of_a_flight_is_played_by_its_label(then, count, tmp_path):
    text = (
        f'IMP SKILL 4 STAMINA 5\n\nAfter two Attack Rounds, {then}.\n@fight "Imp" SKILL 4 STAMINA 5\n'
        "- flee after 2 rounds: If you wish to Escape now, turn to 3.\n- win: If you win, turn to 2."
    )
    assert len(warnings(book_of(text, tmp_path))) == count


def test_exits_that_hang_on_a_score_are_warned_of_until_they_have_conditions(tmp_path):
    ways = "- If your SKILL is 10 or more, turn to 2.{}\n- Otherwise, turn to 3.{}"
    assert len(warnings(book_of(ways.format("", ""), tmp_path))) == 2
    assert warnings(book_of(ways.format(" @needs skill >= 10", " @needs skill < 10"), tmp_path)) == []


def test_an_exit_beside_a_fight_is_played_by_a_condition(tmp_path):
    text = (
        "GOLEM SKILL 5 STAMINA 5\n\n@offer hammer\n@if not has(hammer)\n"
        "If you do not possess a hammer, turn to 3.\n"
        '@else\n@fight "Golem" SKILL 5 STAMINA 5\n- win: If you win, turn to 2.\n@endif'
    )
    assert warnings(book_of(text, tmp_path)) == []


def test_two_doubts_about_one_score_in_a_sentence_are_one_warning(tmp_path):
    text = "If you fall, lose 1 STAMINA point or lose 3 STAMINA points. Turn to 2."
    assert len(warnings(book_of(text, tmp_path))) == 1
