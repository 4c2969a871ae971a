from dataclasses import dataclass

from turnto.core.events import Phrase
from turnto.core.requests import Ask, Option, roll
from turnto.core.state import Hero
from turnto.core.views import Sheet


@dataclass(frozen=True)
class Coin:
    def recruit(self, hero_id):
        return Hero(hero_id, "Pat", {"nerve": 3})

    def value(self, table, hero, name):
        return hero.numbers[name]

    def set_value(self, table, hero, name, value):
        hero.numbers[name] = value

    def standing(self, hero):
        return True

    def sheet(self, table, hero):
        return Sheet(hero.name, "", [], [])

    def actions(self, table):
        return []


@dataclass(frozen=True)
class Toss:
    def begin(self, table):
        return self

    def ask(self, table):
        return Ask([Option("roll", Phrase("toss"))], "roll")

    def step(self, table, key):
        faces = yield from roll(1, 3)
        return ["failure", "partial", "success"][faces[0] - 1]
