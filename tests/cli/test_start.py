import subprocess
import sys

import pytest

LIST_MODULES = """
import sys
from turnto.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""
BUILD_IN_ONE_PROCESS = """
import dataclasses, os, sys
from turnto.cli import main
os.sched_getaffinity = lambda process: {0}
main(sys.argv[1:], standalone_mode=False)
own = [module for name, module in sys.modules.items() if name.startswith("turnto")]
classes = {it for module in own for it in vars(module).values() if isinstance(it, type)}
print(*sys.modules, sum(map(dataclasses.is_dataclass, classes)))
"""


def printed_by(script, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], check=True, capture_output=True, text=True
    )
    return done.stdout.splitlines()[-1].split()


def modules_after(*arguments):
    return set(printed_by(LIST_MODULES, *arguments))


def test_help_imports_nothing_heavy():
    modules = modules_after("--help")
    heavy = {
        "jinja2",
        "markdown_it",
        "networkx",
        "numpy",
        "oxidd",
        "pydantic",
        "pygls",
        "rich",
        "ruamel",
    }
    assert "turnto.cli.playtest" in modules
    assert not heavy & modules
    assert not {"turnto.core.story", "turnto.parsing", "turnto.analysis", "turnto.publish"} & modules


PLAIN = """\
---
title: Home
---

## 1

@give lamp

- [Go on](#2) @if has(lamp)

## 2

Home.

@end victory
"""
NOT_FOR_A_PLAIN_BOOK = (
    *("graphviz", "lxml", "markdown_it", "multiprocessing", "networkx", "numpy", "pydantic", "pygls"),
    *("pygraphviz", "rich"),
    *("turnto.analysis.odds", "turnto.analysis.playtest", "turnto.analysis.stock_phrases"),
    *("turnto.analysis.proof.witness.search", "turnto.core.pencil", "turnto.core.saves"),
    *("turnto.parsing.rulebook.statements", "turnto.parsing.rulebook.tree", "turnto.systems.rulebook"),
    *("turnto.systems.tunnels_and_trolls", "turnto.editor", "turnto.importers", "turnto.publish.paper"),
)
MOST_DATACLASSES = 180
"""Each takes most of a millisecond to define, and together they are the largest part of start-up."""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.md").write_text(PLAIN, encoding="utf-8")
    return tmp_path / "book.md"


def test_a_plain_book_is_checked_without_what_others_need(book):
    modules = modules_after("check", str(book))
    assert "turnto.analysis.proof.verdict" in modules
    assert not {*NOT_FOR_A_PLAIN_BOOK, "jinja2", "turnto.publish"} & modules


def test_a_book_with_no_heroes_or_monsters_of_its_own_is_mapped_without_their_models(book):
    book.write_text(PLAIN.replace("title: Home", "rules: skill-stamina"), encoding="utf-8")
    modules = modules_after("map", str(book), "-o", str(book.with_suffix(".dot")))
    assert "turnto.systems.skill_stamina.setup" in modules
    assert not {"pydantic", "rich"} & modules


def test_a_plain_book_is_built_without_what_others_need(book):
    *modules, dataclasses = printed_by(
        BUILD_IN_ONE_PROCESS, "build", str(book), "-o", str(book.parent / "site")
    )
    assert {"jinja2", "turnto.analysis.proof.verdict"} <= set(modules)
    assert not set(NOT_FOR_A_PLAIN_BOOK) & set(modules)
    assert int(dataclasses) <= MOST_DATACLASSES


def test_a_manuscript_is_imported_without_the_compiler(tmp_path):
    (tmp_path / "tale.txt").write_text("1\n\nLose 2 STAMINA. Turn to 2.\n\n2\n\nThe End\n", encoding="utf-8")
    modules = modules_after(
        "import", str(tmp_path / "tale.txt"), "--rules", "skill-stamina", "-o", str(tmp_path / "tale.md")
    )
    assert "turnto.analysis.stock_phrases.recognise" in modules
    assert not {"turnto.core.instructions", "turnto.parsing.tree"} & modules
