"""The book's ready-made heroes and its monsters."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from turnto.core import limits
from turnto.core.effects import ALL
from turnto.core.events import Fact, Phrase
from turnto.core.state import Hero
from turnto.messages import message
from turnto.systems.common.naming import name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.interface import AuthorData, KeyPath, Monster, ReadyHero
from turnto.systems.tunnels_and_trolls import character, french, magic
from turnto.systems.tunnels_and_trolls.author_data.kinds import one_of
from turnto.systems.tunnels_and_trolls.battle_magic import is_aimed, presence
from turnto.systems.tunnels_and_trolls.catalogue import Catalogue, Profile
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES, HUMAN, ROGUE, WARRIOR, WIZARD
from turnto.systems.tunnels_and_trolls.combatants import rated
from turnto.systems.tunnels_and_trolls.kinds import with_own_kinds
from turnto.systems.tunnels_and_trolls.loadouts import attack_with, best_set, protection_from
from turnto.systems.tunnels_and_trolls.models import HeroData, MonsterData
from turnto.systems.tunnels_and_trolls.staging import fighting_notes
from turnto.systems.tunnels_and_trolls.tables import SPELLS

AVERAGE_SCORE = 10
XP_PER_DIE = 3
_COUNTED = re.compile(r"(.+?)\s+[x×]\s*([0-9]{1,6})")


@dataclass(frozen=True)
class CharacterReader:
    """Enters each hero and monster in the catalogue, and gives what the compiler needs to know of it."""

    data: AuthorData
    catalogue: Catalogue
    items: Mapping[str, str]
    """From each id and alias to the id."""
    spells: Mapping[str, str]

    def heroes(self) -> dict[str, ReadyHero]:
        ready: dict[str, ReadyHero] = {}
        for hero_id, path, fields in read_entries(self.data, "heroes", HeroData):
            hero = self.catalogue.heroes[hero_id] = self._hero(hero_id, path, fields)
            kit = self.catalogue.kits[hero_id] = self._kit(path, fields.equipment)
            facts: dict[str, Fact] = {
                "summary": character.describe(hero),
                "scores": character.scores(hero),
                "text": fields.description,
            }
            ready[hero_id] = ReadyHero(
                hero.name, Phrase("hero.told" if fields.description else "hero.card", facts), kit
            )
        return ready

    def monsters(self) -> dict[str, Monster]:
        monsters: dict[str, Monster] = {}
        for monster_id, path, fields in read_entries(self.data, "monsters", MonsterData):
            profile = self._profile(path, fields)
            profile = replace(
                profile,
                dice=fields.dice or profile.dice,
                xp=profile.xp if fields.xp is None else fields.xp,
                immune=self._resisted((*path, "immune"), fields.immune),
                reflects=self._resisted((*path, "reflects"), fields.reflects),
            )
            self.catalogue.monsters[monster_id] = profile
            monsters[monster_id] = Monster(fields.name or name_from(monster_id), _stat_block(profile))
        return monsters

    def _hero(self, hero_id: str, path: KeyPath, fields: HeroData) -> Hero:
        kindreds = french.KINDRED_IDS | {own: own for own in self.catalogue.kindreds}
        types = french.TYPE_IDS | {own: own for own in self.catalogue.types}
        kindred = one_of(self.data, (*path, "kindred"), "kindred", fields.kindred, kindreds) or HUMAN
        hero_type = one_of(self.data, (*path, "type"), "type", fields.type, types) or ROGUE
        scores = self._scores(path, fields.attributes, all_needed=True)
        hero = character.new_hero(hero_id, fields.name or name_from(hero_id), kindred, hero_type, scores)
        hero = with_own_kinds(self.catalogue, hero)
        hero.numbers.update(gold=fields.gold, xp=fields.xp)
        hero.numbers |= fields.model_dump(include=set(character.HUMAN_BUILD), exclude_none=True)
        for name, talent in fields.talents.items():
            base = one_of(
                self.data, (*path, "talents", name, "base"), "attribute", talent.base, french.ATTRIBUTE_IDS
            )
            character.gain_talent(hero, self.data.slug(name), base or "DEX", talent.bonus)
        if character.is_a(hero, WIZARD):
            hero.lists["spells"] = list(SPELLS)
        if not character.learns_spells(hero) and fields.spells:
            cause = message("things.no-spells", name=hero_type)
            cause = message("trolls.warrior-spells") if hero_type == WARRIOR else cause
            self.data.fault((*path, "spells"), "syntax", cause, message("trolls.warrior-spells-fix"))
        for index, name in enumerate(fields.spells):
            if spell := one_of(self.data, (*path, "spells", index), "spell", name, self.spells):
                magic.set_known(hero, spell, True)
        return hero

    def _resisted(self, path: KeyPath, names: list[str]) -> list[str]:
        """Only a spell that is aimed at a foe can be. `all` stands for every one of those."""
        aimed = [spell.id for spell in self.catalogue.spells.values() if is_aimed(spell)]
        resisted = []
        for index, name in enumerate(names):
            spell = one_of(self.data, (*path, index), "spell", name, {ALL: ALL, **self.spells})
            if spell == ALL:
                return aimed
            if spell in aimed:
                resisted.append(spell)
            elif spell:
                cause = message("fights.not-aimed", name=name)
                self.data.fault((*path, index), "syntax", cause, message("names.choose", names=aimed))
        return resisted

    def _profile(self, path: KeyPath, fields: MonsterData) -> Profile:
        rating = fields.mr or fields.cm
        if fields.attributes is not None and rating is None:
            return self._profile_from_attributes(path, fields, fields.attributes)
        if rating is None:
            cause = message("systems.lacks", owner=f"`{path[-1]}`", name="mr")
            self.data.fault(path, "syntax", cause, message("trolls.no-rating-fix"))
        elif fields.attributes is not None or fields.equipment:
            self.data.fault(path, "syntax", message("trolls.rating-and-attributes", name=path[-1]))
        return rated(rating or 1, fields.armour)

    def _profile_from_attributes(self, path: KeyPath, fields: MonsterData, given: dict[str, int]) -> Profile:
        foe_type = one_of(self.data, (*path, "type"), "type", fields.type, french.TYPE_IDS) or ROGUE
        scores = self._scores(path, given, all_needed=False)
        foe = character.new_hero("", "", HUMAN, foe_type, scores)
        kit = self._kit(path, fields.equipment)
        gear = self.catalogue.gear
        used = best_set(foe, [gear[item] for item in kit if item in gear for _ in range(min(kit[item], 2))])
        attack = attack_with(foe, used)
        protection = protection_from(foe, used) + fields.armour
        adds = sum(piece.adds for piece in used) + character.combat_adds(foe)
        xp = max(0, XP_PER_DIE * attack.dice + adds + protection + scores["CON"])
        dice = min(attack.dice, limits.DICE)
        return Profile(scores["CON"], dice, protection, xp, attack.adds, presence(foe), sum(scores.values()))

    def _scores(self, path: KeyPath, given: dict[str, int], all_needed: bool) -> dict[str, int]:
        scores = {
            one_of(self.data, (*path, "attributes", name), "attribute", name, french.ATTRIBUTE_IDS): score
            for name, score in given.items()
        }
        missing = [name for name in ATTRIBUTES if name not in scores]
        if all_needed and missing and "" not in scores:
            cause = message("trolls.attributes", name=path[-1], missing=missing)
            fix = message("trolls.attributes-fix", attributes=ATTRIBUTES)
            self.data.fault((*path, "attributes"), "syntax", cause, fix)
        return {name: scores.get(name, AVERAGE_SCORE) for name in ATTRIBUTES}

    def _kit(self, path: KeyPath, equipment: list[str]) -> dict[str, int]:
        kit: Counter[str] = Counter()
        for index, entry in enumerate(equipment):
            counted = _COUNTED.fullmatch(entry)
            if item := one_of(
                self.data, (*path, "equipment", index), "item", counted[1] if counted else entry, self.items
            ):
                kit[item] += int(counted[2]) if counted else self.catalogue.bundles.get(item, 1)
        return dict(kit)


def _stat_block(profile: Profile) -> list[Phrase]:
    block = [Phrase("score", {"name": profile.gauge(), "score": profile.health})]
    block += fighting_notes(profile.dice, profile.adds_at(profile.health), profile.protection)
    if profile.adds is not None:
        block.append(Phrase("paper.presence", {"presence": profile.presence}))
    if profile.xp != profile.health:
        block.append(Phrase("raise.price", {"xp": profile.xp}))
    for key, spells in (("paper.immune", profile.immune), ("paper.reflects", profile.reflects)):
        if spells:
            block.append(Phrase(key, {"spells": [magic.spell_name(spell) for spell in spells]}))
    return block
