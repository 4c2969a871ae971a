"""`rules: d20-grid`, fitted to one book."""

from pathlib import Path

from turnto.core import limits
from turnto.core.events import Phrase
from turnto.core.state import Hero
from turnto.core.story import Item
from turnto.systems.common.board.author_data import USUAL_FLAGS, board_fights, read_heroes, read_monsters
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.muster import SIDE
from turnto.systems.common.board.party import ALIVE
from turnto.systems.common.board.policy import advise
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.d20_grid.author_data import read_beast, read_gear, read_hero, stat_block
from turnto.systems.d20_grid.directives import Directives
from turnto.systems.d20_grid.fight import ENEMIES_SURPRISED, SURPRISED
from turnto.systems.d20_grid.figures import DEFENCES, FREE, HIGHEST_SCORE
from turnto.systems.d20_grid.forecasts import foresight
from turnto.systems.d20_grid.heroes import RECOVERIES, RECOVERIES_A_DAY, defences
from turnto.systems.d20_grid.models import HeroData, ItemData, MonsterData
from turnto.systems.d20_grid.notation import ABILITY_ALIASES
from turnto.systems.d20_grid.policy import prepare
from turnto.systems.d20_grid.rules import D20Rules
from turnto.systems.interface import AuthorData, Setup, System, ValueSpec

VALUES = [
    *(
        ValueSpec(name, low=1, high=HIGHEST_SCORE, aliases=aliases)
        for name, aliases in ABILITY_ALIASES.items()
    ),
    ValueSpec(
        HP, low=1, aliases=("PV",), has_max=True, capped=True, lethal=True, lowest=-limits.NUMBER, wakes=False
    ),
    ValueSpec("ac", aliases=("CA",), settable=False),
    ValueSpec("fortitude", aliases=("vigueur",), settable=False),
    ValueSpec("reflex", aliases=("réflexes",), settable=False),
    ValueSpec("will", aliases=("volonté",), settable=False),
    ValueSpec("armour", aliases=("armor", "armure")),
    ValueSpec("shield", aliases=("bouclier",)),
    ValueSpec(RECOVERIES, high=RECOVERIES_A_DAY, aliases=("récupérations",), capped=True),
    ValueSpec(ALIVE, bool, settable=False),
]
STATS = {name: name for name in (HP, *DEFENCES, "bonus", "damage", "speed", "initiative", SIDE)}
FRENCH_STATS = {"pv": HP, "ca": "ac", "dégâts": "damage", "vitesse": "speed", "camp": SIDE}


def _figures(hero: Hero) -> Phrase:
    return Phrase("hero.summary", {"hp": hero.numbers[HP], "ac": defences(hero, [], True)["ac"]})


def set_up(data: AuthorData) -> Setup:
    heroes, ready = read_heroes(data, HeroData, read_hero, _figures, {})
    beasts, monsters = read_monsters(data, MonsterData, read_beast, stat_block)
    rules = D20Rules(heroes, beasts, [read_gear(data, *it) for it in read_entries(data, "items", ItemData)])
    items = {
        gear.item: Item(
            name_from(gear.item), data.words.get(f"item.{gear.action}", ""), weapon=bool(gear.weapon)
        )
        for gear in rules.gear
        if gear.weapon or gear.action != FREE
    }
    directives = Directives(rules)
    return Setup(
        rules,
        VALUES,
        HP,
        ready,
        monsters=monsters,
        items=items,
        save=directives.save,
        rest=directives.rest,
        fight=board_fights(
            directives.fight,
            STATS | FRENCH_STATS,
            flags=[SURPRISED, ENEMIES_SURPRISED, *USUAL_FLAGS],
            strength=[HP, "bonus", "damage", "ac"],
        ),
        foresight=foresight(rules),
        advise=advise,
        prepare=prepare,
    )


SYSTEM = System(
    Path(__file__).parent, set_up, {"heroes": HeroData, "monsters": MonsterData, "items": ItemData}
)
