"""Tunnels & Trolls, fitted to one book."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from turnto.core import limits, slots
from turnto.core.encounter import DOUBLES, IN_TURN, NO_ARMOUR, NO_MAGIC, SPITE, UNARMED
from turnto.core.expressions import Slot
from turnto.core.instructions import Caption
from turnto.core.rules import DONE
from turnto.messages import message
from turnto.systems.interface import AuthorData, Fighting, Invocation, Setup, System, ValueSpec
from turnto.systems.tunnels_and_trolls import french, kinds, policy
from turnto.systems.tunnels_and_trolls.author_data.characters import CharacterReader
from turnto.systems.tunnels_and_trolls.author_data.items import read_items, read_spells
from turnto.systems.tunnels_and_trolls.author_data.kinds import (
    listings,
    read_gifts,
    read_kindreds,
    read_types,
)
from turnto.systems.tunnels_and_trolls.catalogue import Catalogue
from turnto.systems.tunnels_and_trolls.character import ADDS_BONUS, ATTRIBUTES, LOWEST_ADDS, talents
from turnto.systems.tunnels_and_trolls.combatants import HARD_GROUND, IN_GROUPS
from turnto.systems.tunnels_and_trolls.creation import Creation
from turnto.systems.tunnels_and_trolls.directives import Directives
from turnto.systems.tunnels_and_trolls.forecasts import foresight
from turnto.systems.tunnels_and_trolls.models import (
    GearData,
    GiftData,
    HeroData,
    KindredData,
    MonsterData,
    SpellData,
    TypeData,
)
from turnto.systems.tunnels_and_trolls.rules import TunnelsAndTrolls
from turnto.systems.tunnels_and_trolls.shortcut import shortcut
from turnto.systems.tunnels_and_trolls.tables import SHELVES, SPELLS, WARES

PACES = ("normal", "fast")
SPELL_POINTS = ("WIZ", "STR")

VALUES = [
    *(
        ValueSpec(
            name,
            low=1 if name == "CON" else 0,
            aliases=() if french.ABBREVIATIONS[name] == name else (french.ABBREVIATIONS[name],),
            has_max=True,
            lethal=name == "CON",
            lowest=-limits.NUMBER,
        )
        for name in ATTRIBUTES
    ),
    ValueSpec("gold"),
    ValueSpec("xp", aliases=("XP", "PE")),
    ValueSpec("level", low=1, high=limits.NUMBER // 10, aliases=("niveau",), settable=False),
    ValueSpec("adds", low=LOWEST_ADDS, settable=False, bonus=ADDS_BONUS),
    ValueSpec("protection", settable=False),
    ValueSpec("height_cm", low=1, aliases=("taille_cm",)),
    ValueSpec("weight_kg", low=1, aliases=("poids_kg",)),
    ValueSpec("room", settable=False),
]
STATS = {"mr": "mr", "cm": "mr", "armour": "armour", "armor": "armour", "armure": "armour"}


def set_up(data: AuthorData) -> Setup:
    aliases = french.aliases(data.slug)
    items, gear = read_items(data, aliases)
    points = _spell_points(data)
    spells = {name: replace(spell, paid_in=points) for name, spell in read_spells(data, aliases).items()}
    bundles = {item: ware.bundle for item, ware in WARES.items() if ware.bundle > 1}
    shelves = {name: [ware.id for ware in wares] for name, wares in SHELVES.items()}
    catalogue = Catalogue(gear, spells, shelves, bundles, _advances_fast(data), spell_points=points)
    for read in (read_kindreds, read_types, read_gifts):
        read(data, catalogue)
    cast = CharacterReader(data, catalogue, _spellings(items, aliases), _spellings(spells, aliases))
    directives = Directives(catalogue)
    return Setup(
        rules=TunnelsAndTrolls(catalogue),
        values=[
            *VALUES,
            ValueSpec("type", str, choices=tuple(kinds.types(catalogue)), settable=False),
            ValueSpec("kindred", str, choices=tuple(kinds.kindreds(catalogue)), worded=True),
        ],
        health="CON",
        heroes=cast.heroes(),
        creation=Invocation(
            Creation(data.words["create.default-name"], list(SPELLS)),
            [DONE],
            [Slot(slots.item(item)) for item in WARES],
            sentence=Caption("paper.create"),
        ),
        monsters=cast.monsters(),
        items=items,
        bundles=bundles,
        spells=list(spells),
        traits=list(catalogue.gifts),
        talents=ChainMap(
            catalogue.talents, {it: "" for hero in catalogue.heroes.values() for it in talents(hero)}
        ),
        aliases=aliases,
        save=directives.save,
        rest=directives.rest,
        spell=directives.spell,
        fight=Fighting(
            directives.fight,
            stats=STATS,
            required=["mr"],
            flags=[UNARMED, NO_ARMOUR, NO_MAGIC, IN_TURN, IN_GROUPS, HARD_GROUND],
            numbers=["attack", "range"],
            allies=True,
            dice_events=[DOUBLES, SPITE],
            early_spells=True,
            strength=["mr", "con", "str", "armour"],
        ),
        foresight=foresight(catalogue),
        advise=policy.advise,
        prepare=policy.prepare,
        bookkeeping=["xp"],
        shortcut=shortcut,
        listings=listings(catalogue),
        hero_kinds=["kindred", "type"],
    )


def _spellings(ids: Iterable[str], aliases: Mapping[str, str]) -> dict[str, str]:
    own = {name: name for name in ids}
    return own | {alias: name for alias, name in aliases.items() if name in own}


def _spell_points(data: AuthorData) -> str:
    """Also rewords every cost."""
    written = str(data.section("spell-points") or "WIZ")
    points = french.ATTRIBUTE_IDS.get(data.slug(written), "")
    if points not in SPELL_POINTS:
        data.unknown(("spell-points",), message("kind.attribute"), written, SPELL_POINTS)
        return "WIZ"
    for key, text in data.words.items():
        if "{cost}" in text or key == "paper.spell":
            data.words[key] = text.replace(data.words["value.WIZ"], data.words[f"value.{points}"])
    return points


def _advances_fast(data: AuthorData) -> bool:
    pace = data.section("advancement")
    if pace is not None and pace not in PACES:
        data.unknown(("advancement",), message("kind.pace"), str(pace), PACES)
    return pace == "fast"


SYSTEM = System(
    Path(__file__).parent,
    set_up,
    {
        "heroes": HeroData,
        "monsters": MonsterData,
        "spells": SpellData,
        "items": GearData,
        "kindreds": KindredData,
        "types": TypeData,
        "talents": GiftData,
    },
    settings={"advancement": PACES, "spell-points": SPELL_POINTS},
    outcomes={"fumble": ["loupé"], "level 2+": ["niveau 2+"]},
)
