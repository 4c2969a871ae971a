"""`rules: one-ring`, fitted to one book."""

from dataclasses import replace
from pathlib import Path

from turnto.core.encounter import IN_TURN, NO_ARMOUR, UNARMED
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.state import Hero
from turnto.core.story import Item
from turnto.systems.common.board.author_data import read_monsters
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.interface import AuthorData, Fighting, ReadyHero, Setup, System, ValueSpec
from turnto.systems.one_ring import battle, forecasts, french, policy
from turnto.systems.one_ring.author_data import read_find, read_hero, read_profile, stat_block
from turnto.systems.one_ring.character import ATTRIBUTES, GAUGES, MARKS, RANGES, TALLIES
from turnto.systems.one_ring.directives import Directives
from turnto.systems.one_ring.models import HeroData, ItemData, MonsterData
from turnto.systems.one_ring.mustering import STAT_RANGES
from turnto.systems.one_ring.renown_data import SECTIONS, listings, read_renown, values_of
from turnto.systems.one_ring.rules import CONDITIONS, OneRing, trait_value
from turnto.systems.one_ring.sheet import summary_of
from turnto.systems.one_ring.shortcut import shortcut

VALUES = [
    ValueSpec("endurance", low=1, has_max=True, capped=True, lethal=True),
    ValueSpec("hope", has_max=True, capped=True),
    *(ValueSpec(name, low=low, high=high) for name, (low, high) in RANGES.items()),
    *(ValueSpec(name, bool) for name in MARKS),
    *(ValueSpec(name, settable=False) for name in (*TALLIES, "parry", "damage_bonus")),
    *(ValueSpec(name, bool, settable=False) for name in CONDITIONS),
]
OTHER_NAMES = french.spellings(french.VALUES) | {"valor": "valour", "armor": "armour"}
STATS = {name.replace("-", " "): name for name in STAT_RANGES} | {
    "level": "attribute-level",
    "armor": "armour",
    "niveau": "attribute-level",
    "haine": "hate",
    "parade": "parry",
    "armure": "armour",
    "degré": "rank",
    "dégâts": "damage",
    "taille": "edge",
    "blessure": "injury",
}
FLAGS = [
    battle.AMBUSH,
    battle.HEROES_AMBUSH,
    battle.VOLLEY,
    battle.ENEMIES_FIRST,
    UNARMED,
    NO_ARMOUR,
    IN_TURN,
]


def set_up(data: AuthorData) -> Setup:
    cast = [
        (read_hero(data, hero_id, path, written), path, written)
        for hero_id, path, written in read_entries(data, "heroes", HeroData)
    ]
    rules = OneRing({hero.id: hero for hero, _, _ in cast}, {}, read_renown(data, cast))
    ready: dict[str, ReadyHero] = {}
    for hero, _, written in cast:
        kit = {data.slug(item): count for item, count in written.items.items()}
        ready[hero.id] = ReadyHero(hero.name, _card(hero), kit)
    profiles, monsters = read_monsters(data, MonsterData, read_profile, lambda _, it: stat_block(it))
    for item, path, fields in read_entries(data, "items", ItemData):
        if find := read_find(data, item, path, fields, rules.heroes.values()):
            rules.finds[item] = find
    traits = {
        trait: hero.traits[f"trait:{trait}"]
        for hero in rules.heroes.values()
        for trait in hero.lists["traits"]
    }
    sheet = forecasts.renown_actions(rules.renown)
    directives = Directives(rules, profiles, traits, sheet)
    trait_values = [ValueSpec(trait_value(it), bool, settable=False) for it in traits]
    return Setup(
        rules,
        [*map(_with_aliases, VALUES), *trait_values, *values_of(rules.renown)],
        "endurance",
        ready,
        monsters=monsters,
        items={item: Item(name_from(item), weapon=True) for item in rules.finds},
        save=directives.save,
        rest=directives.rest,
        fight=Fighting(
            directives.fight,
            STATS,
            ["endurance"],
            FLAGS,
            ["attack", "range"],
            allies=True,
            strength=["endurance", "attribute-level", "rank", "damage", "parry"],
        ),
        foresight=forecasts.foresight(rules, sheet),
        advise=policy.advise,
        prepare=policy.prepare,
        shortcut=shortcut,
        listings=listings(rules.renown),
        bookkeeping=["advancement"],
    )


def _with_aliases(spec: ValueSpec) -> ValueSpec:
    others = [other for other, name in OTHER_NAMES.items() if name == spec.name != other]
    return replace(spec, aliases=tuple(other.replace("-", "_") for other in others))


def _card(hero: Hero) -> Phrase:
    figures: list[Fact] = [
        Phrase("paper.figure", {"name": value_name(name), "figure": hero.numbers[name]})
        for name in (*ATTRIBUTES, *GAUGES)
    ]
    summary = summary_of(hero)
    return Phrase("hero.card" if summary else "hero.figures", {"summary": summary, "figures": figures})


SYSTEM = System(
    Path(__file__).parent,
    set_up,
    {"heroes": HeroData, "monsters": MonsterData, "items": ItemData, **SECTIONS},
    outcomes={
        "great": ["grande réussite", "succès particulier"],
        "extraordinary": ["extraordinaire", "succès extraordinaire", "réussite extraordinaire"],
        "eye": ["œil"],
    },
)
