"""Knowing spells, paying for them, and casting one where the book asks."""

from dataclasses import dataclass

from turnto.core import limits
from turnto.core.events import Phrase, as_dice
from turnto.core.expressions import clamp
from turnto.core.requests import Ask, Option, Step, roll
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.systems.tunnels_and_trolls import character
from turnto.systems.tunnels_and_trolls.catalogue import Amount, Spell, catalogue_of
from turnto.systems.tunnels_and_trolls.character import ROGUE, is_a

CAST = "cast:"
NONE = "none"
GROW_BEARD = "grow-beard"
LEAST_IQ_AND_DEX = 10
PRICE_PER_LEVEL = 1000


def spell_name(spell: str) -> Phrase:
    return Phrase(f"spell.{spell}")


def knows(hero: Hero, spell: str) -> bool:
    return spell in hero.lists["spells"]


def known_spells(table: Table, hero: Hero) -> list[Spell]:
    """Without those of another book's making, which mean nothing in this one."""
    spells = catalogue_of(table).spells
    return [spells[spell] for spell in hero.lists["spells"] if spell in spells]


def set_known(hero: Hero, spell: str, known: bool) -> None:
    if known and not knows(hero, spell) and character.learns_spells(hero):
        hero.lists["spells"].append(spell)
    elif not known and knows(hero, spell):
        hero.lists["spells"].remove(spell)


def tuition(hero: Hero, spell: Spell) -> int:
    """0 for a spell that this hero cannot learn."""
    if not character.learns_spells(hero):
        return 0
    return PRICE_PER_LEVEL * spell.level * (2 if is_a(hero, ROGUE) else 1)


def gifted(hero: Hero) -> bool:
    return min(hero.numbers["IQ"], hero.numbers["DEX"]) >= LEAST_IQ_AND_DEX


def can_cast(hero: Hero, spell: Spell) -> bool:
    return hero.numbers[spell.paid_in] >= spell.cost and gifted(hero) and character.can_act(hero)


def reach_of(hero: Hero, spell: Spell) -> int:
    return spell.reach * (character.level(hero) if spell.reach_by_level else 1)


def backfire(table: Table, caster: Hero, spell: Spell) -> None:
    """For a spell that was paid for and failed, whatever the reason."""
    if spell.id == GROW_BEARD:
        caster.traits["beard"] = GROW_BEARD
        table.tell("cast.backfires", {"hero": caster.name}, tone="bad")


def cast_option(hero: Hero, spell: Spell) -> Option:
    hint = Phrase("cast.cost" if gifted(hero) else "cast.ungifted", {"cost": spell.cost})
    label = Phrase("cast.option", {"spell": spell_name(spell.id)})
    return Option(CAST + spell.id, label, "rule", can_cast(hero, spell), hint)


def pay_for(table: Table, hero: Hero, spell: Spell) -> None:
    hero.numbers[spell.paid_in] -= spell.cost
    character.earn(hero, spell.cost)
    table.tell(
        "cast.done",
        {
            "hero": hero.name,
            "spell": spell_name(spell.id),
            "cost": spell.cost,
            "left": hero.numbers[spell.paid_in],
        },
    )


def scaled(caster: Hero, amount: Amount) -> Amount:
    values = caster.numbers | {"level": character.level(caster), "adds": character.combat_adds(caster)}
    dice = amount.dice + sum([values[name] * times for name, times in amount.dice_per])
    adds = amount.adds + sum([values[name] * times for name, times in amount.adds_per])
    return Amount(clamp(dice, 0, limits.DICE), clamp(adds, -limits.NUMBER, limits.NUMBER))


def roll_amount(table: Table, amount: Amount) -> Step[int]:
    if amount.dice == 0:
        return max(0, amount.adds)
    faces = yield from roll(amount.dice, 6)
    table.tell("throw", {"count": amount.dice, "sides": 6, "total": sum(faces)}, as_dice(6, faces))
    return max(0, sum(faces) + amount.adds)


def mend(table: Table, healing: Amount) -> Step[None]:
    """Heal whoever in the party needs it most."""
    living = [hero for hero in table.state.party if not character.dead(hero)]
    patient = min(living, key=lambda hero: hero.numbers["CON"] - hero.numbers[character.MAX_CON])
    amount = yield from roll_amount(table, healing)
    gained = character.restore(patient, "CON", amount)
    table.tell("heal.named", {"hero": patient.name, "amount": gained}, tone="good")


@dataclass(frozen=True, slots=True)
class Casting:
    """`@spell`. It has nothing to remember between steps, so it is its own scene."""

    spells: list[str]

    def begin(self, table: Table) -> "Casting":
        return self

    def ask(self, table: Table) -> Ask | None:
        options: list[Option] = []
        for spell in self.spells:
            caster = _caster(table, spell)
            if caster is not None:
                options.append(cast_option(caster, catalogue_of(table).spells[spell]))
        able = any(option.enabled for option in options)
        options.append(Option(NONE, Phrase("cast.none" if able else "cast.unable")))
        return Ask(options, NONE)

    def step(self, table: Table, key: str) -> Step[str]:
        caster = _caster(table, key.removeprefix(CAST)) if key.startswith(CAST) else None
        if caster is None:
            return NONE
        spell = catalogue_of(table).spells[key.removeprefix(CAST)]
        pay_for(table, caster, spell)
        if spell.healing is not None:
            yield from mend(table, scaled(caster, spell.healing))
        return spell.id


def _caster(table: Table, spell_id: str) -> Hero | None:
    """The first hero who can cast it, or else the first who knows it."""
    spell = catalogue_of(table).spells[spell_id]
    knowing = [hero for hero in table.standing() if knows(hero, spell_id)]
    candidates = [hero for hero in knowing if can_cast(hero, spell)] + knowing
    return candidates[0] if candidates else None
