import json

import pytest
from click.testing import CliRunner

import turnto
from turnto.cli import main

BOOK = """\
## 1
Hello \x1b[31mreader.

- [Cross](#2)
- [Riddle](#3)
## 2
@roll 1d6
- 1-3: @end death
- 4-6: @end victory
## 3
@ask "Who?"
- "me": @end victory
- else: @end death
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=BOOK, typed=None):
        (tmp_path / "book.md").write_text(text, encoding="utf-8")
        return CliRunner().invoke(
            main, ["play", "book.md", *arguments], input=typed, catch_exceptions=False, color=True
        )

    return run


def test_json_stops_at_the_first_prompt_with_no_default(play):
    document = json.loads(play("--format", "json").stdout)
    assert document["options"] == [{"key": "2", "label": "Cross"}, {"key": "3", "label": "Riddle"}]
    assert (document["paragraph"], document["path"], document["ending"], document["hero"]) == (
        "1",
        ["1"],
        None,
        None,
    )


def test_a_game_has_every_field_of_the_json(play):
    document = json.loads(play("--choose", "3", "--format", "json").stdout)
    game = turnto.Game(turnto.load("book.md"))
    game.follow(["3"])
    assert document == {name: getattr(game, name) for name in document}
    assert game.typed == "text"


@pytest.mark.parametrize(("face", "status"), [("4", 0), ("3", 1)])
def test_expect(play, face, status):
    assert play("--choose", "2", "--dice", face, "--expect", "victory").exit_code == status


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--choose", "9"], "On offer: 2, 3"),
        (["--choose", "2,2"], "over"),
        (["--choose", "2", "--dice", "7"], "cannot show 7"),
        (["--dice", "x"], "whole numbers"),
        (["--hero", "ada"], "no hero"),
        (["--load", "book.md"], "damaged"),
        (["--load", "absent.json"], "absent.json"),
    ],
)
def test_what_cannot_be_used_is_status_2(play, arguments, message):
    result = play(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_book_with_errors_plays_only_by_force(play):
    text = "## 1\n[On](#9)\n## 2\n@end"
    assert play("--choose", "9", text=text).exit_code == 1
    assert (
        json.loads(play("--choose", "9", "--force", "--format", "json", text=text).stdout)["stuck"]
        == "unreadable"
    )


def test_a_reader_chooses_undoes_saves_and_comes_back(play):
    first = play(typed="a\n/undo\nzz\n3\n/save game.json\n/quit\n")
    assert "not on offer" in first.stdout
    assert "Victory" in play("--load", "game.json", typed="Me!\n").stdout


def test_an_authors_control_codes_do_not_reach_the_terminal(play):
    assert "\x1b[31m" not in play(typed="").stdout


def test_a_save_replaces_an_earlier_save_and_nothing_else(play, tmp_path):
    assert [play("--choose", "3", "--save", "game.json").exit_code for _ in range(2)] == [0, 0]
    assert play("--choose", "3", "--save", "book.md").exit_code == 2
    assert "not a saved game" in play(typed="/save book.md\n").stdout
    assert (tmp_path / "book.md").read_text(encoding="utf-8") == BOOK


def test_answers_in_another_encoding_are_only_wrong_answers(play):
    assert "Death" in play("--save", "a.json", typed=b"/save a\0b\n3\n\xe9\n").stdout
    assert "Death" in play("--choose", "3,say:\udce9", "--save", "b.json").stdout
