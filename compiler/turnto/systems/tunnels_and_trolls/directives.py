"""How `@save`, `@rest`, `@spell` and `@fight` read in this system."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from turnto.core import slots
from turnto.core.encounter import FLEE, LOSE, NO_MAGIC, WIN, Encounter
from turnto.core.events import Fact, Phrase, value_name
from turnto.core.expressions import Constant, Slot
from turnto.core.instructions import Caption
from turnto.core.rules import DONE, FAILURE, SUCCESS
from turnto.messages import message
from turnto.systems.interface import Arguments, FightContext, Invocation, stats
from turnto.systems.tunnels_and_trolls import character, french, magic
from turnto.systems.tunnels_and_trolls.battle_magic import harms
from turnto.systems.tunnels_and_trolls.catalogue import Catalogue
from turnto.systems.tunnels_and_trolls.character import TALENT
from turnto.systems.tunnels_and_trolls.fight import FightRule
from turnto.systems.tunnels_and_trolls.missiles import Approach
from turnto.systems.tunnels_and_trolls.resting import RECOVERING, Rest
from turnto.systems.tunnels_and_trolls.saving_rolls import FUMBLE, SavingRoll

_DEGREE = re.compile(r"level ([1-9][0-9]{0,3})\+")


@dataclass(frozen=True)
class Directives:
    catalogue: Catalogue

    def save(self, arguments: Arguments) -> Invocation:
        hero = arguments.hero()
        formula = arguments.formula()
        attributes, talents = ([], []) if formula else self._tested(arguments)
        modifier = formula or arguments.modifier()
        level = arguments.number(message("trolls.level")) if arguments.accept("level", "niveau") else None
        if level:
            arguments.level(range(1, 21))
        if not arguments.at_end():
            arguments.word(message("trolls.level"))
            arguments.fail(message("trolls.test-words"))
        for talent in talents:
            if talent not in self.catalogue.gifts:
                self.catalogue.talents.setdefault(talent, attributes[0])
        degrees = _degrees(arguments.labels) if level is None else {}
        outcomes = list(degrees) if 1 in degrees.values() else [*degrees, SUCCESS]
        names: list[Fact] = [value_name(name) for name in attributes]
        names += [Phrase("paper.talent", {"talent": character.talent_name(talent)}) for talent in talents]
        tested = names[0] if len(names) == 1 else Phrase("paper.best-of", {"names": names})
        if len(names) == 2:
            tested = Phrase("paper.better-of", {"one": names[0], "other": names[1]})
        variant = ".formula" if formula else ".modified" if modifier else ""
        return Invocation(
            SavingRoll(attributes, talents, level, degrees, hero, modifier),
            [*outcomes, FAILURE, FUMBLE],
            stats(["xp"]),
            {FUMBLE: FAILURE},
            Caption(
                ("paper.open" if level is None else "paper.save") + variant,
                {} if formula else {"name": tested},
                ({"level": level} if level else {}) | ({"amount": modifier} if modifier else {}),
            ),
        )

    def rest(self, arguments: Arguments) -> Invocation:
        turns = Constant(1) if arguments.at_end() else arguments.number(message("trolls.turns"))
        arguments.accept("turns", "turn", "tours", "tour")
        return Invocation(
            Rest(turns), [DONE], stats(RECOVERING), sentence=Caption("paper.rest", {}, {"turns": turns})
        )

    def spell(self, spells: Sequence[str]) -> Invocation:
        healing = any(self.catalogue.spells[spell].healing for spell in spells)
        sentence = Caption("paper.spell")
        if len(spells) == 1:
            cost = self.catalogue.spells[spells[0]].cost
            sentence = Caption("paper.one-spell", {"spell": magic.spell_name(spells[0]), "cost": cost})
        changes = stats([self.catalogue.spell_points, "xp", *["CON"] * healing])
        return Invocation(magic.Casting(list(spells)), [*spells, magic.NONE], changes, sentence=sentence)

    def fight(self, encounter: Encounter, context: FightContext) -> Invocation:
        changes = stats(
            ["CON", "xp"] if NO_MAGIC in encounter.flags else ["CON", "xp", self.catalogue.spell_points]
        )
        strong = [self.catalogue.spells[it.spell] for it in encounter.early_spells if it.strength > 1]
        if strong and not any(map(harms, strong)):
            context.fault("syntax", message("fights.no-damage", name=strong[0].id))
        at_range = "range" in encounter.numbers
        if at_range:
            spent = {
                piece.ammunition or piece.id: None for piece in self.catalogue.gear.values() if piece.reach
            }
            changes += [Slot(slots.item(item)) for item in spent]
        outcomes = [WIN, LOSE] if encounter.flee is None else [WIN, LOSE, FLEE]
        return Invocation(FightRule(encounter, Approach if at_range else None), outcomes, changes)

    def _tested(self, arguments: Arguments) -> tuple[list[str], list[str]]:
        """It starts with an attribute, or with a talent whose base is known from a ready-made hero."""
        bases = {
            talent: hero.traits[TALENT + talent]
            for hero in self.catalogue.heroes.values()
            for talent in character.talents(hero)
        }
        bases |= {talent: gift.base for talent, gift in self.catalogue.gifts.items()}
        known = {talent: talent for talent in bases} | french.ATTRIBUTE_IDS
        names = [arguments.choice(message("kind.attribute"), known)]
        while arguments.accept("or", "ou"):
            name = arguments.word(message("trolls.attribute-or-talent"))
            if name in ("level", "niveau"):
                arguments.fail(message("trolls.after-or"))
            names.append(french.ATTRIBUTE_IDS.get(name, name))
        attributes = [name for name in names if name in character.ATTRIBUTES]
        return attributes or [bases[names[0]]], [name for name in names if name not in attributes]


def _degrees(labels: Sequence[str]) -> dict[str, int]:
    """The highest first, so that `level 1+` does not hide a `level 3+` below it."""
    asked = {label: int(parts[1]) for label in labels if (parts := _DEGREE.fullmatch(label))}
    return dict(sorted(asked.items(), key=lambda degree: -degree[1]))
