"""Rolling up a hero: name, kindred, type, attributes, a rogue's spell, gold and equipment."""

from dataclasses import dataclass, field

from turnto.core.events import Die, Fact, Phrase, value_name
from turnto.core.expressions import clamp
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.rules import AGAIN, DONE
from turnto.core.slots import MAX
from turnto.core.state import FIRST_RELEASE, Hero
from turnto.core.story import Admission
from turnto.core.table import Table
from turnto.systems.common.hero_names import typed_name
from turnto.systems.tunnels_and_trolls import character, kinds, magic
from turnto.systems.tunnels_and_trolls.catalogue import catalogue_of
from turnto.systems.tunnels_and_trolls.character import (
    ATTRIBUTES,
    HUMAN,
    POINTS_PER_LEVEL,
    ROGUE,
    WARRIOR,
    WIZARD,
)
from turnto.systems.tunnels_and_trolls.outfitting import AUTO, Market, sensible_kit

ACCEPT = "accept"
ARRANGE = "arrange"
GOLD_PER_PIP = 10
ROGUES_FAVOURITE = "take-that"

PRIORITIES = {
    WARRIOR: ["STR", "DEX", "CON", "LK", "SPD", "IQ", "CHR", "WIZ"],
    WIZARD: ["IQ", "WIZ", "DEX", "CON", "LK", "STR", "SPD", "CHR"],
    ROGUE: ["DEX", "IQ", "LK", "CON", "STR", "WIZ", "SPD", "CHR"],
}
"""Where each type wants its best rolls."""


@dataclass(frozen=True, slots=True)
class Creation:
    default_name: str
    first_spells: list[str]
    """Those that a wizard starts with, and a rogue chooses among."""

    def begin(self, table: Table) -> "Newcomer":
        return Newcomer(self, self.default_name)


@dataclass(slots=True)
class Newcomer:
    rule: Creation = field(compare=False)
    name: str
    stage_reached: str = "name"
    kindred: str = HUMAN
    hero_type: str = WARRIOR
    rolls: list[int] = field(default_factory=list)
    """Those not yet given to an attribute."""
    placed: list[int] = field(default_factory=list)
    market: Market | None = None

    def ask(self, table: Table) -> Ask | None:
        question = Phrase(f"create.{self.stage_reached}")
        match self.stage_reached:
            case "name":
                keep = Option(ACCEPT, Phrase("create.keep-name", {"name": self.name}))
                return Ask([keep], ACCEPT, question, typed="text")
            case "kindred":
                kindreds = kinds.kindreds(catalogue_of(table))
                return Ask([_named("kindred", kindred) for kindred in kindreds], f"kindred:{HUMAN}", question)
            case "type":
                admits = _admission(table)
                admitted = [] if admits is None else admits.types
                types = [
                    _named("type", name)
                    for name in kinds.types(catalogue_of(table))
                    if name in admitted or not admitted
                ]
                return Ask(types, types[0].key, question)
            case "attributes" | "gold":
                return Ask([Option("roll", question)], "roll")
            case "order":
                return self._ask_order(table, question)
            case "placing":
                return self._ask_placing(table)
            case "spell":
                spells = [_spell_option(table, spell) for spell in self.rule.first_spells]
                return Ask(spells, f"spell:{ROGUES_FAVOURITE}", question)
            case _:
                assert self.market is not None
                return self.market.ask(table, table.hero())

    def step(self, table: Table, key: str) -> Step[str]:
        answer = key.partition(":")[2]
        match self.stage_reached:
            case "name":
                self.name = typed_name(key) or self.name
                self.stage_reached = "kindred"
            case "kindred":
                self.kindred = answer
                self.stage_reached = "type"
            case "type":
                self.hero_type = answer
                self.stage_reached = "attributes"
            case "attributes":
                for attribute in ATTRIBUTES:
                    rolled = yield from _three_dice(table, value_name(attribute))
                    self.rolls.append(rolled)
                self.stage_reached = "order"
            case "order" if key == ARRANGE:
                self.stage_reached = "placing"
            case "order":
                self._enlist(table, self.rolls if key == ACCEPT else self._best_order(table))
            case "placing":
                self._place(table, int(answer))
            case "spell":
                magic.set_known(table.hero(), answer, True)
                self.stage_reached = "gold"
            case "gold":
                yield from self._roll_gold(table)
            case _:
                assert self.market is not None
                return DONE if self.market.answer(table, table.hero(), key) else AGAIN
        return AGAIN

    def _hero(self, table: Table, rolls: list[int]) -> Hero:
        scores = {
            attribute: kinds.for_kindred(catalogue_of(table), self.kindred, attribute, rolls[index])
            for index, attribute in enumerate(ATTRIBUTES)
        }
        hero = character.new_hero("", self.name, self.kindred, self.hero_type, scores)
        return kinds.with_own_kinds(catalogue_of(table), hero)

    def _best_order(self, table: Table) -> list[int]:
        ranked = sorted(self.rolls, reverse=True)
        order = priorities(self._hero(table, self.rolls))
        return [ranked[order.index(attribute)] for attribute in ATTRIBUTES]

    def _ask_order(self, table: Table, question: Phrase) -> Ask:
        in_order = self._hero(table, self.rolls)
        options = [
            Option(ACCEPT, Phrase("create.in-order"), hint=_preview(in_order)),
            Option(
                AUTO, Phrase("create.best-order"), hint=_preview(self._hero(table, self._best_order(table)))
            ),
            Option(ARRANGE, Phrase("create.arrange")),
        ]
        return Ask(options, AUTO if _no_use_as_a_caster(in_order) else ACCEPT, question)

    def _ask_placing(self, table: Table) -> Ask:
        attribute = ATTRIBUTES[len(self.placed)]
        options: list[Option] = []
        for rolled in sorted(set(self.rolls), reverse=True):
            score = kinds.for_kindred(catalogue_of(table), self.kindred, attribute, rolled)
            hint = None if score == rolled else Phrase("create.becomes", {"score": score})
            options.append(Option(f"place:{rolled}", Phrase("verbatim", {"text": rolled}), hint=hint))
        return Ask(options, options[0].key, Phrase("create.placing", {"name": value_name(attribute)}))

    def _place(self, table: Table, rolled: int) -> None:
        self.rolls.remove(rolled)
        self.placed.append(rolled)
        if len(self.rolls) == 1:
            self._enlist(table, self.placed + self.rolls)

    def _enlist(self, table: Table, rolls: list[int]) -> None:
        hero = self._hero(table, rolls)
        _fit_to_book(table, hero)
        if character.is_a(hero, WIZARD):
            hero.lists["spells"] = self.rule.first_spells.copy()
        table.state.party.insert(0, hero)
        facts: dict[str, Fact] = {
            "hero": hero.name,
            "summary": character.describe(hero),
            "scores": _preview(hero),
        }
        table.tell("create.done", facts, tone="good")
        self.stage_reached = "spell" if character.is_a(hero, ROGUE) else "gold"

    def _roll_gold(self, table: Table) -> Step[None]:
        hero = table.hero()
        rolled = yield from _three_dice(table, value_name("gold"))
        hero.numbers["gold"] = rolled * GOLD_PER_PIP
        table.tell("create.purse", {"rolled": rolled, "gold": hero.numbers["gold"]}, tone="good")
        self.market = Market(sensible_kit(table, hero), [])
        self.stage_reached = "market"


def priorities(hero: Hero) -> list[str]:
    return PRIORITIES.get(character.usual_type(hero), PRIORITIES[WARRIOR])


def _admission(table: Table) -> Admission | None:
    return None if table.state.revision == FIRST_RELEASE else table.story.admits


def _fit_to_book(table: Table, hero: Hero) -> None:
    """Bring the attributes that make the hero's level within what the book admits."""
    admits, rolled = _admission(table), character.level(hero)
    wanted = rolled if admits is None else clamp(rolled, admits.lowest_level, max(admits.highest_level, 1))
    if wanted == rolled:
        return
    attributes = character.level_attributes(hero)
    best = max(attributes, key=lambda attribute: hero.numbers[attribute])
    for attribute in attributes:
        least = POINTS_PER_LEVEL * wanted if attribute == best and wanted > rolled else 0
        score = clamp(hero.numbers[attribute], least, POINTS_PER_LEVEL * (wanted + 1) - 1)
        hero.numbers[attribute] = score
        hero.numbers[attribute + MAX] = score
    table.tell("create.fitted", {"rolled": rolled, "level": wanted})


def _three_dice(table: Table, name: Phrase) -> Step[int]:
    """Triples add and roll over."""
    dice: list[Die] = []
    triple = True
    while triple:
        faces = yield from roll(3, 6, None)
        triple = faces.count(faces[0]) == 3
        dice.extend([Die(6, face, "good" if triple else "") for face in faces])
    total = sum([die.face for die in dice])
    table.tell("create.triple" if len(dice) > 3 else "create.rolled", {"name": name, "total": total}, dice)
    return total


def _named(kind: str, name: str) -> Option:
    return Option(f"{kind}:{name}", Phrase(f"{kind}.{name}"), hint=Phrase(f"{kind}.{name}.hint"))


def _spell_option(table: Table, spell: str) -> Option:
    facts: dict[str, Fact] = {
        "cost": catalogue_of(table).spells[spell].cost,
        "effect": Phrase(f"spell.{spell}.effect"),
    }
    return Option(f"spell:{spell}", magic.spell_name(spell), hint=Phrase("create.spell.hint", facts))


def _no_use_as_a_caster(hero: Hero) -> bool:
    return character.learns_spells(hero) and not magic.gifted(hero)


def _preview(hero: Hero) -> Phrase:
    key = "create.ungifted" if _no_use_as_a_caster(hero) else "create.scores"
    return Phrase(key, {"text": character.scores(hero)})
