"""`rules: horizon`, fitted to one book."""

from pathlib import Path

from turnto.core.events import Phrase, value_name
from turnto.core.state import Hero
from turnto.core.story import Item
from turnto.systems.common.board.author_data import USUAL_FLAGS, board_fights, read_heroes, read_monsters
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.muster import SIDE
from turnto.systems.common.board.party import ALIVE, BIGGEST_FIGURE
from turnto.systems.common.board.policy import advise
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.horizon.author_data import read_beast, read_gear, read_hero, stat_block
from turnto.systems.horizon.directives import FRENCH_HYMNS, Directives
from turnto.systems.horizon.fight import PLAIN_BEAST
from turnto.systems.horizon.figures import HYMNS, MIGHTIEST
from turnto.systems.horizon.forecasts import foresight
from turnto.systems.horizon.heroes import GREYED, NATIVE, POINTS, RATIONS, SLEEP_DEBT, SLEPT
from turnto.systems.horizon.models import HeroData, ItemData, MonsterData
from turnto.systems.horizon.order import ENEMIES_FIRST
from turnto.systems.horizon.phases import UNTIL_SPENT
from turnto.systems.horizon.policy import prepare
from turnto.systems.horizon.resting import FIRST_AID_KIT, SURGERY_KIT
from turnto.systems.horizon.rules import LEVEL, HorizonRules
from turnto.systems.interface import AuthorData, Setup, System, ValueSpec

ABBREVIATIONS = {"attack": ("ATK",), "defence": ("DEF", "defense"), "speed": ("VD",), "might": ("force",)}
BOUNDS = {
    "attack": (1, BIGGEST_FIGURE),
    "defence": (0, BIGGEST_FIGURE),
    "speed": (0, BIGGEST_FIGURE),
    "might": (1, MIGHTIEST),
}
VALUES = [
    ValueSpec(HP, low=1, aliases=("PV",), has_max=True, capped=True, lethal=True, wakes=False),
    ValueSpec(POINTS, aliases=("PH",), has_max=True, capped=True),
    *(
        ValueSpec(name, low=low, high=high, aliases=ABBREVIATIONS[name])
        for name, (low, high) in BOUNDS.items()
    ),
    ValueSpec("armour", aliases=("ARM", "armor", "armure")),
    ValueSpec(GREYED, aliases=("grisés",), capped=True),
    ValueSpec(RATIONS),
    ValueSpec(SLEPT),
    ValueSpec(SLEEP_DEBT),
    *(ValueSpec(hymn, high=BIGGEST_FIGURE, aliases=(FRENCH_HYMNS[hymn],)) for hymn in HYMNS),
    *(ValueSpec(hymn + LEVEL, high=BIGGEST_FIGURE, settable=False) for hymn in HYMNS),
    ValueSpec(NATIVE, str, choices=tuple(HYMNS), aliases=("natif",), settable=False),
    ValueSpec(ALIVE, bool, settable=False),
]
STATS = {name.replace("-", " "): name for name in (*PLAIN_BEAST.figures, "damage", SIDE)}
FRENCH_STATS = {
    "pv": HP,
    "atk": "attack",
    "def": "defence",
    "vd": "speed",
    "arm": "armour",
    "dégâts": "damage",
    "camp": SIDE,
}
ITEM_ALIASES = {
    "trousse-de-premiers-secours": FIRST_AID_KIT,
    "trousse-de-chirurgie": SURGERY_KIT,
    "sacoche-rudimentaire": "basic-medicine-bag",
    "sacoche-complète": "complete-medicine-bag",
}


def _figures(hero: Hero) -> Phrase:
    return Phrase("hero.summary", {"hp": hero.numbers[HP], "hymn": value_name(hero.traits[NATIVE])})


def set_up(data: AuthorData) -> Setup:
    heroes, ready = read_heroes(data, HeroData, read_hero, _figures, ITEM_ALIASES)
    beasts, monsters = read_monsters(data, MonsterData, read_beast, lambda _, beast: stat_block(beast))
    rules = HorizonRules(
        heroes, beasts, [read_gear(data, *it) for it in read_entries(data, "items", ItemData)]
    )
    weapons = {gear.item: Item(name_from(gear.item), weapon=True) for gear in rules.gear if gear.weapon}
    supplies = {
        item: Item(data.words[f"item.{item}"], data.words[f"item.{item}.description"], standard=True)
        for item in ITEM_ALIASES.values()
    }
    directives = Directives(rules)
    return Setup(
        rules,
        VALUES,
        HP,
        ready,
        monsters=monsters,
        items=supplies | weapons,
        aliases=ITEM_ALIASES,
        save=directives.save,
        rest=directives.rest,
        fight=board_fights(
            directives.fight,
            STATS | FRENCH_STATS,
            flags=[ENEMIES_FIRST, UNTIL_SPENT, *USUAL_FLAGS],
            strength=[HP, "attack", "damage", "defence"],
        ),
        foresight=foresight(rules),
        advise=advise,
        prepare=prepare,
    )


SYSTEM = System(
    Path(__file__).parent, set_up, {"heroes": HeroData, "monsters": MonsterData, "items": ItemData}
)
