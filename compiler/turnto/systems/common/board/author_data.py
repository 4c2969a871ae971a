"""What the tactical systems read alike in an author's data."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from turnto.core.encounter import IN_TURN, NO_ARMOUR, NO_MAGIC, UNARMED
from turnto.core.events import Fact, Phrase
from turnto.core.state import Hero
from turnto.messages import message
from turnto.systems.common.board.field import HP
from turnto.systems.common.board.muster import RANGE
from turnto.systems.common.board.party import BIGGEST_FIGURE, DESCRIPTION
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import Model, Name, Positive, read_entries
from turnto.systems.interface import (
    AuthorData,
    Fighting,
    KeyPath,
    Monster,
    ReadyHero,
)

Figure = Annotated[int, Field(ge=0, le=BIGGEST_FIGURE)]
Bonus = Annotated[int, Field(ge=-BIGGEST_FIGURE, le=BIGGEST_FIGURE)]


def _counted(kit: object) -> object:
    is_list = isinstance(kit, list) and all(isinstance(item, str) for item in kit)
    return dict(Counter(kit)) if is_list and isinstance(kit, list) else kit


Kit = Annotated[dict[str, Positive], BeforeValidator(_counted)]
"""`[rope, torch]`, or `{torch: 3}`."""


class Named(Model):
    name: Name = ""


class Equipped(Named):
    items: Kit = Field({})


HeroModel = TypeVar("HeroModel", bound=Equipped)
MonsterModel = TypeVar("MonsterModel", bound=Named)
Beast = TypeVar("Beast")
USUAL_FLAGS = [UNARMED, NO_ARMOUR, NO_MAGIC, IN_TURN]
board_fights = partial(Fighting, required=[HP], numbers=["attack", RANGE], allies=True, boards=True)


def read_heroes(
    data: AuthorData,
    model: type[HeroModel],
    read: Callable[[AuthorData, str, KeyPath, HeroModel], Hero],
    figures: Callable[[Hero], Phrase],
    aliases: Mapping[str, str],
) -> tuple[dict[str, Hero], dict[str, ReadyHero]]:
    heroes, ready = {}, {}
    for hero_id, path, written in read_entries(data, "heroes", model):
        hero = heroes[hero_id] = read(data, hero_id, path, written)
        summary = figures(hero)
        if description := hero.traits[DESCRIPTION]:
            summary = Phrase("hero.described", {"description": description, "figures": summary})
        kit = {aliases.get(data.slug(item), data.slug(item)): count for item, count in written.items.items()}
        ready[hero_id] = ReadyHero(hero.name, summary, kit)
    return heroes, ready


def read_monsters(
    data: AuthorData,
    model: type[MonsterModel],
    read: Callable[[MonsterModel], Beast],
    stat_block: Callable[[MonsterModel, Beast], list[Phrase]],
) -> tuple[dict[str, Beast], dict[str, Monster]]:
    beasts, monsters = {}, {}
    for monster_id, _, written in read_entries(data, "monsters", model):
        beast = beasts[monster_id] = read(written)
        monsters[monster_id] = Monster(written.name or name_from(monster_id), stat_block(written, beast))
    return beasts, monsters


def for_whom(heroes: Mapping[str, Hero], hero_id: str) -> Fact:
    """The end of a check's sentence on paper."""
    return Phrase("paper.by", {"name": heroes[hero_id].name}) if hero_id in heroes else ""


def ids_for(data: AuthorData, path: KeyPath, names: Sequence[str], reserved: Sequence[str] = ()) -> list[str]:
    """The ids of a hero's weapons or powers, which the keys of their options are made of."""
    ids: list[str] = []
    for index, name in enumerate(names):
        made = data.slug(name) or str(index + 1)
        if made in ids or made in reserved:
            data.fault((*path, index, "name"), "syntax", message("systems.name-taken", name=name))
        ids.append(made)
    return ids


def known_hero(data: AuthorData, path: KeyPath, name: str) -> str:
    """The id of a hero whom the data names, or nothing."""
    section = data.section("heroes")
    ids = [data.slug(key) for key in section] if isinstance(section, dict) else []
    if name and data.slug(name) not in ids:
        data.unknown(path, message("kind.hero"), name, ids)
    return data.slug(name)
