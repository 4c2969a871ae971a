"""What a sentence asks the hero to have, as a condition."""

import pytest

from turnto.analysis.stock_phrases.demands import demand_in, opposite
from turnto.analysis.stock_phrases.phrases import phrases_for
from turnto.analysis.stock_phrases.sentences import fold

NAMES = ("lamp", "saw", "flint", "song", "high bard", "lampe", "scie", "chant", "ruse", "mot heron")
CONDITIONS = {name: name.split()[-1] for name in NAMES}


@pytest.mark.parametrize(
    ("language", "text", "condition"),
    [
        ("en", "If you have a lamp, a saw or a flint, turn to @.", "lamp or saw or flint"),
        ("en", "If you have a lamp, a saw and a flint, turn to @.", "lamp and saw and flint"),
        ("en", "If you have a lamp, or a saw and a flint, turn to @.", "lamp or (saw and flint)"),
        ("en", "If you have a saw (and a flint) and wish to use it, turn to @.", "saw and flint"),
        ("en", "If you wish to dig and if you have a saw, turn to @.", "saw"),
        (
            "en",
            "If you have a lamp or a saw, and have reached the rank of High Bard (or higher),",
            "(lamp or saw) and bard",
        ),
        (
            "en",
            "If you possess Song but have yet to attain the rank of High Bard, turn to @.",
            "song and not bard",
        ),
        ("en", "If you have a lamp, the way down is plain: turn to @.", "lamp"),
        ("en", "If you have neither a lamp nor a saw, turn to @.", "not (lamp or saw)"),
        ("en", "If you have a lamp or wish to jump, turn to @.", None),
        ("en", "If you have a lamp and the moon is up, turn to @.", None),
        ("en", "If it rains and if you have a lamp, turn to @.", None),
        ("en", "If you have a lamp or a whistle, turn to @.", None),
        ("fr", "Si vous maîtrisez le don du Chant ou celui de la Ruse, rendez-vous au @.", "chant or ruse"),
        ("fr", "Disposez-vous d'une formule de Chant ?", "chant"),
        ("fr", "Si vous voulez descendre (et si vous possédez une lampe), rendez-vous au @.", "lampe"),
        ("fr", "Si la scie est en votre possession, rendez-vous au @.", "scie"),
        ("fr", "Jeter une lampe sur votre adversaire (si vous en avez une) ?", "lampe"),
        ("fr", "Si vous avez noté le mot « Héron » sur votre Feuille d'Aventure, rendez-vous au @.", "heron"),
        ("fr", "Si vous avez une lampe qui brûle encore, rendez-vous au @.", None),
    ],
)
def test_the_whole_condition_or_none(language, text, condition):
    demand = demand_in(fold(text), phrases_for(language))
    assert (demand and demand.condition(CONDITIONS)) == condition


@pytest.mark.parametrize("condition", ["has(a)", "has(a) or has(b)", "not has(a) and (has(b) or has(c))"])
def test_the_opposite_of_the_opposite(condition):
    assert opposite(condition) in (f"not {condition}", f"not ({condition})")
    assert opposite(opposite(condition)) == condition
