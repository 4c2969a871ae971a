"""`turnto playtest`, `turnto odds` and `turnto map`, as an author or a script runs them."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnto.cli import main

BOOK = """---
rules: tunnels-and-trolls
heroes:
  ann:
    name: "Ann [bold]"
    kindred: human
    type: warrior
    attributes: {STR: 13, CON: 12, DEX: 30, SPD: 12, IQ: 10, WIZ: 10, LK: 8, CHR: 10}
  bo:
    name: Bo
    kindred: dwarf
    type: warrior
    attributes: {STR: 13, CON: 12, DEX: 8, SPD: 12, IQ: 10, WIZ: 10, LK: 8, CHR: 10}
---
## 1. The plank
@save DEX level 1
- success: @end victory
- failure: @end death
"""


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("book.md")
    path.write_text(BOOK, encoding="utf-8")
    return path


def run(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def test_playtest_gives_the_documented_json():
    summary = json.loads(run("playtest book.md --runs 201 --jobs 1 --format json").stdout)
    assert (summary["runs"], summary["steps"], summary["visits"]) == (201, 201, {"1": 1})
    assert summary["victory"] + summary["death"] == pytest.approx(1)
    assert (summary["end"], summary["stuck"], summary["never_visited"]) == (0, 0, [])
    assert [hero["runs"] for hero in summary["heroes"].values()] == [101, 100]


def test_the_bounds_hold_for_each_hero():
    result = run("playtest book.md --runs 200 --jobs 1 --min-victory 0.4 --max-victory 0.8")
    assert result.exit_code == 1
    assert "Too easy: Ann [bold]" in result.stderr
    assert "Too hard: Bo" in result.stderr
    assert "Ann [bold]" in result.stdout
    assert run("playtest book.md --runs 50 --hero Ann --min-victory 0.4").exit_code == 0


def test_the_command_shown_for_a_stuck_game_replays_it(book):
    book.write_text(BOOK.replace("@end death", "Turn to 2.\n## 2\nNothing."))
    result = run("playtest book.md --runs 20")
    assert result.exit_code == 1
    replay = result.stdout.splitlines()[-1].strip().removeprefix("turnto ")
    assert json.loads(run(f"{replay} --format json").stdout)["path"] == ["1", "2"]


def test_a_rematch_that_nobody_can_win_fails_the_playtest(book):
    rematch = '@fight "Champion" MR 500\n- win: @end victory\n- lose: You wake in the cell. Turn to 1.\n'
    book.write_text(BOOK.split("@save")[0] + rematch, encoding="utf-8")
    result = run("playtest book.md --runs 1 --format json")
    assert (result.exit_code, json.loads(result.stdout)["stuck_games"][0]["reason"]) == (1, "hopeless")


def test_why_is_the_same_in_any_number_of_processes():
    one, two = (run(f"playtest book.md --runs 100 --why --jobs {jobs}").stdout for jobs in (1, 2))
    assert one == two
    assert "What decides the game: Bo" in one


def test_odds_gives_the_documented_json():
    odds = json.loads(run("odds book.md --format json").stdout)
    (rule,) = odds["rules"]
    assert (rule["paragraph"], rule["line"], rule["directive"], rule["exact"]) == ("1", 16, "save", True)
    assert rule["outcomes"] == pytest.approx({"success": 34 / 36, "failure": 2 / 36})
    assert (odds["best_victory"], odds["exact"]) == (pytest.approx(34 / 36), True)
    assert "@save DEX level 1  success 94.4%, failure 5.6%" in run("odds book.md").stdout


def test_what_if_reaches_every_process():
    odds = json.loads(run("odds book.md --hero bo --set DEX=30 --give dirk --format json").stdout)
    assert odds["best_victory"] == pytest.approx(34 / 36)
    assert odds["rules"][0]["on_arrival"]["outcomes"]["success"] == pytest.approx(34 / 36, abs=0.05)
    games = json.loads(
        run("playtest book.md --hero bo --set DEX=30 --runs 100 --jobs 2 --format json").stdout
    )
    assert games["victory"] > 0.85


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("playtest book.md --set DEXX=3", "Did you mean `DEX`?"),
        ("odds book.md --hero anne", "Did you mean `ann`?"),
        ("playtest book.md --min-victory 0.9 --max-victory 0.1", "must not be above"),
        ("playtest book.md --report book.md", "ends in .html"),
        ("playtest book.md --runs 0", "--runs"),
        ("map book.md -o book.md", ".svg, .png, .dot or .html"),
    ],
)
def test_what_cannot_run_says_why(line, message):
    result = run(line)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("command", ["playtest", "odds"])
def test_a_book_that_cannot_be_read_is_not_measured(book, command):
    book.write_text("## 1\n[On](#9)\n")
    result = run(f"{command} book.md")
    assert result.exit_code == 1
    assert "broken-link" in result.stderr
    assert (
        json.loads(run(f"{command} book.md --format json").stdout)["diagnostics"][0]["code"] == "broken-link"
    )


def test_a_faulty_book_is_still_mapped(book):
    book.write_text("## 1\n[On](#9)\n")
    assert run("map book.md -o map.dot").exit_code == 1
    assert "! broken-link" in Path("map.dot").read_text()


@pytest.mark.parametrize(
    ("form", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("dot", b"digraph"), ("html", b"<!doctype")]
)
def test_each_form_of_map(form, start):
    assert run(f"map book.md -o maps/map.{form}").exit_code == 0
    assert Path(f"maps/map.{form}").read_bytes().startswith(start)


def test_a_map_never_replaces_one_of_the_books_images(book):
    run("map book.md -o cave.png")
    before = Path("cave.png").read_bytes()
    book.write_text("## 1\n![The cave](cave.png)\n\n@end\n")
    assert run("map book.md -o cave.png").exit_code == 2
    assert Path("cave.png").read_bytes() == before


def test_a_huge_map_is_declined(book):
    book.write_text(
        "".join(f"## {number}\nTurn to {number + 1}.\n" for number in range(1, 6000)) + "## 6000\n@end"
    )
    result = run("map book.md -o map.svg")
    assert result.exit_code == 2
    assert "6,000 paragraphs" in result.stderr
    assert not Path("map.svg").exists()


def test_a_host_of_giants_is_refused_or_sampled_briefly(book):
    book.write_text(
        BOOK.split("@save")[0] + '@fight "God" MR 1000000000 x100\n@end victory\n', encoding="utf-8"
    )
    refused = run("playtest book.md --jobs 2")
    assert refused.exit_code == 2
    assert "try `--runs 24`" in refused.stderr
    (rule,) = json.loads(run("odds book.md --format json").stdout)["rules"]
    assert rule["outcomes"]["lose"] == 1
    assert rule["interval"][1] > 0.5
