"""Heroes, enemies and weapons as authors write them."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from turnto.messages import message
from turnto.systems.common.board.author_data import Bonus, Figure, Kit, Named
from turnto.systems.common.schema import Model, Name
from turnto.systems.one_ring.character import HIGHEST_ATTRIBUTE, HIGHEST_FIGURE, HIGHEST_RANK
from turnto.systems.one_ring.mustering import PLAIN_FOE, PLAIN_WEAPON
from turnto.systems.one_ring.weapons import RUNE_ONLY

_BY_HEART = re.compile(r"(?:heart|c(?:œ|oe)ur)\+([0-9]{1,3})|([0-9]{1,3})\+(?:heart|c(?:œ|oe)ur)")


def _endurance(written: object) -> int | str:
    """A number or, as text, what is added to Heart."""
    text = "".join(str(written).lower().split())
    if parts := _BY_HEART.fullmatch(text):
        return parts[1] or parts[2]
    if not re.fullmatch(r"[0-9]{1,4}(\.0)?", text) or not 1 <= float(text) <= HIGHEST_FIGURE:
        raise ValueError(message("one-ring.endurance", most=HIGHEST_FIGURE))
    return int(float(text))


def _basic_and_favoured(written: object) -> object:
    pair: list[Any] = written if isinstance(written, list) else [written, written]
    sound = len(pair) == 2 and all(type(each) is int and 1 <= each <= HIGHEST_ATTRIBUTE for each in pair)
    if not sound or pair[0] > pair[1]:
        raise ValueError(message("one-ring.attribute", most=HIGHEST_ATTRIBUTE))
    return pair


Attribute = Annotated[tuple[int, int], BeforeValidator(_basic_and_favoured)]
Rank = Annotated[int, Field(ge=0, le=HIGHEST_RANK)]
Standing = Annotated[int, Field(ge=1, le=HIGHEST_RANK)]
Amount = Annotated[int, Field(ge=1, le=HIGHEST_FIGURE)]
Edge = Annotated[int, Field(ge=1, le=RUNE_ONLY)]


class WeaponData(Model):
    name: Annotated[Name, Field(min_length=1)]
    rank: Rank
    damage: Amount
    edge: Edge = PLAIN_WEAPON.edge
    injury: Figure = PLAIN_WEAPON.injury
    ranged: bool = False
    favoured: bool = False


class HeroData(Named):
    description: str = ""
    body: Attribute
    heart: Attribute
    wits: Attribute
    valour: Standing = 2
    wisdom: Standing = 1
    experience: Figure = 0
    prestige: Figure = 0
    virtues: list[Name] = Field(default_factory=list)
    rewards: list[Name] = Field(default_factory=list)
    endurance: Annotated[int | str, PlainValidator(_endurance, json_schema_input_type=int | str)]
    fatigue: Figure = 0
    hope: Figure
    shadow: Figure = 0
    permanent_shadow: Figure = 0
    skills: dict[str, Rank] = Field(default_factory=dict)
    favoured: list[Name] = Field(default_factory=list)
    traits: list[Name] = Field(default_factory=list)
    armour: Rank = 0
    helm: Figure = 0
    shield: Figure = 0
    weapons: list[WeaponData] = Field(default_factory=list)
    stance: str = ""
    items: Kit = Field(default_factory=dict)


class MonsterData(Named):
    attribute_level: Annotated[int, Field(ge=0, le=HIGHEST_ATTRIBUTE)] = PLAIN_FOE.level
    endurance: Amount
    hate: Figure = PLAIN_FOE.hate
    parry: Figure = PLAIN_FOE.parry
    armour: Rank = PLAIN_FOE.armour
    wounds: Amount = PLAIN_FOE.wounds
    craven: bool = False
    weapons: list[WeaponData] = Field(default_factory=list)


class ItemData(Model):
    replaces: Name = ""
    damage: Amount | None = None
    edge: Edge | None = None
    injury: Figure | None = None


class GiftData(Named):
    """A virtue or a reward."""

    description: str = ""
    bonus: dict[str, Bonus] = Field(default_factory=dict)
    weapon: Name = ""
    damage: Bonus = 0
    edge: Bonus = 0
    injury: Bonus = 0


class RankData(Model):
    cost: Amount
