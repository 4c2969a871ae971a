"""A hero and a monster, as the front matter gives them."""

from turnto.systems.common.schema import Count, Model, Name, Positive


class FighterData(Model):
    name: Name = ""
    skill: Count
    stamina: Positive


class MonsterData(FighterData):
    damage: Positive | None = None


class HeroData(FighterData):
    luck: Count
    equipment: tuple[Name, ...] = ()
