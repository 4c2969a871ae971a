"""The French names that authors may write in place of the English ids."""

import re
from collections.abc import Callable
from pathlib import Path

from turnto import systems
from turnto.systems.common.naming import unaccented
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES, KINDREDS, LEVEL_ATTRIBUTES
from turnto.systems.tunnels_and_trolls.tables import SPELLS, WARES

_WORDS = systems.read_words(Path(__file__).with_name("words"), "fr")

ABBREVIATIONS = {attribute: _WORDS[f"value.{attribute}"] for attribute in ATTRIBUTES}
ATTRIBUTE_IDS = {
    spelling.lower(): attribute
    for attribute in ATTRIBUTES
    for spelling in (attribute, ABBREVIATIONS[attribute])
}
KINDRED_IDS = {
    name: kindred for kindred in KINDREDS for name in (kindred, _WORDS[f"kindred.{kindred}"].lower())
}
TYPE_IDS = {name: kind for kind in LEVEL_ATTRIBUTES for name in (kind, _WORDS[f"type.{kind}"].lower())}

_LONGER_OR_SHORTER = {
    "Carquois, 20 flèches": "arrows",
    "Carquois, 20 carreaux": "bolts",
    "10 torches": "torches",
    "Corde": "rope",
    "Arbalète": "crossbow",
}


def aliases(slug: Callable[[str], str]) -> dict[str, str]:
    """Each name as a slug, also with a hyphen for its apostrophe, and without its accents."""
    names = {_WORDS[f"gear.{item}"]: item for item in WARES}
    names |= {_WORDS[f"spell.{spell}"]: spell for spell in SPELLS} | _LONGER_OR_SHORTER
    found: dict[str, str] = {}
    for name, target in names.items():
        for spelling in (name, name.replace("’", " ")):
            for alias in (slug(spelling), slug(unaccented(spelling))):
                found[alias] = found[re.sub("-+", "-", alias).strip("-")] = target
    return {alias: target for alias, target in found.items() if alias != target}
