"""The spellings of outcome labels, in every book."""

import re

from turnto.systems.common.naming import unaccented

SYNONYMS = {
    "succes": "success",
    "reussite": "success",
    "echec": "failure",
    "victoire": "win",
    "defaite": "lose",
    "fuite": "flee",
    "chaque round": "each round",
    "chaque tour": "each round",
    "chaque assaut": "each round",
    "blesse": "wounded",
    "touche": "hit",
    "double": "doubles",
    **dict.fromkeys(("3 sixes", "3 six"), "spite 3"),
    "each 3 rounds": "every 3 rounds",
    "every third round": "every 3 rounds",
    **dict.fromkeys((f"tous les 3 {it}" for it in ("rounds", "tours", "assauts")), "every 3 rounds"),
    "adversaire reduit a 4": "foe down to 4",
    "wounded twice": "wounded 2 times",
    "blesse 2 fois": "wounded 2 times",
    "hit twice": "hit 2 times",
    "touche 2 fois": "hit 2 times",
    "sinon": "else",
    "autre": "other",
    "aucun": "none",
    "lucky": "success",
    "unlucky": "failure",
    "chanceux": "success",
    "malchanceux": "failure",
}
# The other labels are everyday words, as in a monster's "- Hit: +3".
_UNMISTAKABLE = ("success", "failure", "fumble", "win", "lose", "flee", "else")
ROUNDS = re.compile(r"((?:flee|fuite) )?(?:after|apres) ([0-9]{1,9}) (?:round|tour|assaut)s?")
SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "‑": "-", "≤": "<=", "≥": ">=", "≠": "!=", "œ": "oe"})


def folded(typed: str) -> str:
    return " ".join(unaccented(typed.lower().translate(SIGNS)).split())


def is_unmistakable(typed: str) -> bool:
    word = folded(typed)
    return SYNONYMS.get(word, word) in _UNMISTAKABLE or ROUNDS.fullmatch(word) is not None
