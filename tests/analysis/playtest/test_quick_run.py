"""The playtester's machine against the real one: the same seed and answers give the same game."""

from dataclasses import replace
from functools import partial
from itertools import repeat
from random import Random
from types import SimpleNamespace

import pytest

from tests.parity.games import BOOKS, loaded
from turnto.analysis.playtest.basic_blocks import Blocks
from turnto.analysis.playtest.default_policy import typed_answers
from turnto.analysis.playtest.python_source import compiled
from turnto.analysis.playtest.quick_run import QuickRun
from turnto.core.dice import seeded
from turnto.core.events import Entered
from turnto.core.expressions import Binary, Constant, Not, Slot
from turnto.core.instructions import Assign
from turnto.core.limits import NUMBER
from turnto.core.run import Run
from turnto.core.state import Frame, State
from turnto.core.story import OPENING
from turnto.core.table import Table, opening_state

GAMES, ANSWERS = 12, 60
NO_STORY = SimpleNamespace(rules=None)
OPERATORS = ["and", "or", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "min", "max"]


def sights(run):
    """All but the words."""
    ask, path = run.ask, [event for event in run.table.events if isinstance(event, Entered)]
    run.table.events.clear()
    if ask is not None:
        options = [replace(option, label=None, hint=None) for option in ask.options]
        ask = options, ask.default, ask.actor, ask.typed, ask.bounds, ask.at_ease, bool(ask.stakes)
    return run.table.state, run.dice, path, ask


def any_answer(run, rng):
    options = run.options() if rng.random() < 0.1 else run.ask.options
    keys = [option.key for option in options if option.enabled]
    if run.ask.typed and not run.ask.default:
        keys += typed_answers(run.table, run.ask)
    return rng.choice(keys)


class EnoughError(Exception):
    pass


def play_side_by_side(real, quick, rng, may_stop):
    """Gives whether the game was stopped before its end."""

    def reader(run, ask):
        assert sights(quick) == sights(real)
        if len(quick.keys) == ANSWERS or may_stop():
            raise EnoughError
        real.answer(key := any_answer(real, rng))
        return key

    real.start()
    try:
        quick.play(repeat(reader))
    except EnoughError:
        return True
    assert sights(quick) == sights(real)
    return False


@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.name)
def test_it_plays_as_the_machine_does(path):
    story = loaded(path).story
    blocks = Blocks(story)
    for seed in range(GAMES):
        rng = Random(seed)
        real = Run(Table(story, opening_state(story)), seeded(seed, []))
        quick = QuickRun(Table(story, opening_state(story), quiet=True), seeded(seed, []), blocks=blocks)
        if seed % 2:
            if not play_side_by_side(real, quick, rng, partial(is_at_ease, real)):
                continue
            leap = rng.choice(list(story.titles))
            for run in (real, quick):
                run.table.state.frame, run.table.state.callers = Frame(leap, leap), []
        play_side_by_side(real, quick, rng, lambda: False)


def is_at_ease(run):
    return run.table.state.frame.routine != OPENING and run.ask.at_ease


def test_compiled_code_gives_what_its_expression_does():
    rng, numbers = Random(1), [-NUMBER, -3, 0, 1, 2, True, False, NUMBER]

    def expression(depth):
        if not depth:
            return rng.choice([Slot("a"), Slot("b"), Slot("unset"), *map(Constant, rng.sample(numbers, 3))])
        if rng.random() < 0.1:
            return Not(expression(depth - 1))
        return Binary(
            rng.choice(OPERATORS), expression(rng.randrange(depth)), expression(rng.randrange(depth))
        )

    for _ in range(2000):
        table = Table(NO_STORY, State(Frame("", ""), {"a": rng.choice(numbers), "b": rng.choice(numbers)}))
        sample = expression(3)
        assert repr(compiled([], [sample])(table, table.state.slots)) == repr(sample.evaluate(table)), sample


def test_a_sum_too_long_for_pythons_parser_is_compiled():
    table, total = Table(NO_STORY, State(Frame("", ""), {"a": 2})), Slot("a")
    for _ in range(250):
        total = Binary("+", total, Slot("a"))
    assert compiled([], [total])(table, table.state.slots) == 502


def test_an_authors_text_is_never_read_as_python():
    table, text = Table(NO_STORY, State(Frame("", ""), {})), '"]; raise SystemExit #\n\\'
    compiled([Assign(Slot(text), Constant(text))], [])(table, table.state.slots)
    assert table.state.slots == {text: text}
