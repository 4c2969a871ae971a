"""The character sheet."""

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.slots import MAX
from turnto.core.state import Hero
from turnto.core.table import Table
from turnto.core.views import Row, Section, Sheet
from turnto.systems.common.party_keys import BY, sheet_key
from turnto.systems.tunnels_and_trolls import advancement, character, equipment, magic
from turnto.systems.tunnels_and_trolls.catalogue import Gear, catalogue_of
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES, TALENT, talent_name
from turnto.systems.tunnels_and_trolls.loadouts import attack_with, dice_phrase, protection_from, usable
from turnto.systems.tunnels_and_trolls.sheet_actions import BEST, EQUIP, RAISE, STOW


def sheet_of(table: Table, hero: Hero) -> Sheet:
    gauges = ["CON", catalogue_of(table).spell_points] if hero.lists["spells"] else ["CON"]
    vitals = [Row(value_name(name), hero.numbers[name], hero.numbers[name + MAX]) for name in gauges]
    vitals.append(Row(value_name("gold"), hero.numbers["gold"]))
    used = equipment.in_use(table, hero)
    sections = [
        Section(Phrase("sheet.attributes"), [_attribute(table, hero, name) for name in ATTRIBUTES], True),
        Section(Phrase("sheet.figures"), _figures(table, hero, used)),
        Section(Phrase("sheet.gear"), _gear(table, hero, used)),
        Section(Phrase("sheet.talents"), _talents(table, hero)),
        Section(Phrase("sheet.spells"), _spells(table, hero)),
    ]
    return Sheet(hero.name, _summary(hero), vitals, [section for section in sections if section.rows])


def _summary(hero: Hero) -> Phrase:
    if character.can_act(hero):
        return character.describe(hero)
    plight = "dead" if character.dead(hero) else "spent" if character.conscious(hero) else "unconscious"
    return Phrase(f"sheet.{plight}", {"summary": character.describe(hero)})


def _keys(table: Table, hero: Hero, keys: list[str]) -> list[str]:
    return [sheet_key(table, hero, key) for key in keys]


def _attribute(table: Table, hero: Hero, name: str) -> Row:
    score = hero.numbers[name]
    permanent = hero.numbers[name + MAX]
    keys = _keys(table, hero, [RAISE + name])
    return Row(value_name(name), score, None if score == permanent else permanent, "", keys)


def _figures(table: Table, hero: Hero, used: list[Gear]) -> list[Row]:
    attack = attack_with(hero, used)
    measures: dict[str, Fact] = {name: character.build(hero, name) for name in character.HUMAN_BUILD}
    beard: Fact = Phrase("sheet.beard") if "beard" in hero.traits else ""
    cheapest = min([advancement.price_of_raise(table, hero, name) for name in ATTRIBUTES])
    return [
        Row(
            Phrase("sheet.attack"), dice_phrase(attack.dice, attack.adds), options=_keys(table, hero, [BEST])
        ),
        Row(value_name("adds"), Phrase("signed", {"number": character.combat_adds(hero)})),
        Row(value_name("protection"), protection_from(hero, used)),
        Row(value_name("xp"), hero.numbers["xp"], note=Phrase("sheet.next-raise", {"xp": cheapest})),
        Row(
            Phrase("sheet.load"),
            Phrase("sheet.weight", {"load": equipment.load(table), "limit": equipment.capacity(table)}),
        ),
        Row(Phrase("sheet.build"), Phrase("sheet.measures", measures), note=beard),
    ]


def _gear(table: Table, hero: Hero, used: list[Gear]) -> list[Row]:
    rows: list[Row] = []
    for item, piece in {piece.id: piece for piece in equipment.within_reach(table, hero)}.items():
        status = Phrase(f"sheet.{_status(hero, piece, used)}")
        keys = _keys(table, hero, [EQUIP + item, STOW + item])
        rows.append(Row(table.story.items[item].name, status, options=keys, in_use=piece in used))
    return rows


def _status(hero: Hero, piece: Gear, used: list[Gear]) -> str:
    if piece in used:
        return "both-hands" if used.count(piece) > 1 else "in-use"
    if not usable(hero, [piece]):
        return "unusable"
    return "missile" if piece.ammunition else "stowed"


def _talents(table: Table, hero: Hero) -> list[Row]:
    rows: list[Row] = []
    for talent in character.talents(hero):
        facts: dict[str, Fact] = {
            "base": value_name(hero.traits[TALENT + talent]),
            "bonus": hero.numbers[TALENT + talent],
        }
        rows.append(
            Row(talent_name(talent), character.talent_score(hero, talent), note=Phrase("talent.base", facts))
        )
    choices = [TALENT + talent for talent in advancement.open_talents(table, hero)]
    if choices:
        free = advancement.free_talents(table, hero)
        rows.append(Row(Phrase("sheet.free-talents"), free, options=_keys(table, hero, choices)))
    return rows


def _spells(table: Table, hero: Hero) -> list[Row]:
    return [
        Row(
            magic.spell_name(spell.id),
            Phrase(
                "cast.range" if spell.reach > 0 else "cast.cost",
                {"cost": spell.cost, "metres": magic.reach_of(hero, spell)},
            ),
            note=Phrase(f"spell.{spell.id}.effect"),
            options=[magic.CAST + spell.id, magic.CAST + spell.id + BY + hero.id],
        )
        for spell in magic.known_spells(table, hero)
    ]
