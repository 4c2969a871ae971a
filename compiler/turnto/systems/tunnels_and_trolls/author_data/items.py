"""The book's items and spells: the game's own, with the author's beside or over them."""

from collections.abc import Mapping
from dataclasses import replace

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.story import Item
from turnto.core.wording import word
from turnto.messages import message
from turnto.systems.common.naming import literal, name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.interface import AuthorData, KeyPath
from turnto.systems.tunnels_and_trolls.catalogue import Amount, Gear, Spell
from turnto.systems.tunnels_and_trolls.loadouts import dice_phrase
from turnto.systems.tunnels_and_trolls.models import GearData, SpellData
from turnto.systems.tunnels_and_trolls.tables import SPELLS, WARES


def read_items(data: AuthorData, aliases: Mapping[str, str]) -> tuple[dict[str, Item], dict[str, Gear]]:
    gear = {item: ware.gear for item, ware in WARES.items() if ware.gear is not None}
    items = {
        item: Item(data.words[f"gear.{item}"], price=ware.price, weight=ware.weight, standard=True)
        for item, ware in WARES.items()
    }
    for written, path, fields in read_entries(data, "items", GearData):
        item = aliases.get(written, written)
        items.setdefault(item, Item(name_from(item)))
        if fields.model_fields_set:
            ammunition = data.slug(fields.ammunition or "")
            piece = _amended(gear.get(item, Gear(item)), fields, aliases.get(ammunition, ammunition))
            if _makes_sense(data, path, piece):
                gear[item] = piece
    for item, piece in gear.items():
        items[item] = replace(
            items[item], description=word(data.words, _figures(piece)), weapon=piece.dice > 0
        )
        if piece.ammunition:
            items.setdefault(piece.ammunition, Item(name_from(piece.ammunition)))
    return items, gear


def read_spells(data: AuthorData, aliases: Mapping[str, str]) -> dict[str, Spell]:
    spells = dict(SPELLS)
    for written, path, fields in read_entries(data, "spells", SpellData):
        spell_id = aliases.get(written, written)
        if spell_id not in spells and fields.cost is None:
            cause = message("systems.lacks", owner=f"`{path[-1]}`", name="cost")
            data.fault(path, "syntax", cause, message("trolls.no-cost-fix"))
        base = spells.get(spell_id, Spell(spell_id, 0))
        spells[spell_id] = Spell(
            spell_id,
            base.cost if fields.cost is None else fields.cost,
            fields.level or base.level,
            fields.damage or base.damage,
            fields.heal,
            base.reach if fields.range is None else fields.range,
            base.reach_by_level and fields.range is None,
        )
        name, effect = f"spell.{spell_id}", f"spell.{spell_id}.effect"
        data.words[name] = literal(fields.name) or data.words.get(name, name_from(spell_id))
        data.words[effect] = (
            literal(fields.description) or data.words.get(effect) or _effect(data, spells[spell_id])
        )
    return spells


def _effect(data: AuthorData, spell: Spell) -> str:
    """For one that the author has not described."""
    amounts = {"spell.deals": spell.damage, "spell.heals": spell.healing}
    return " ".join(
        word(data.words, Phrase(key, {"amount": _sum(data, it)})) for key, it in amounts.items() if it
    )


def _sum(data: AuthorData, amount: Amount) -> str:
    def times(name: str, count: int) -> str:
        return f"{count} × " * (count != 1) + data.words[f"value.{name}"]

    terms = [f"{amount.dice}D6"] * bool(amount.dice)
    terms += [f"({times(*it)})D6" for it in amount.dice_per] + [times(*it) for it in amount.adds_per]
    terms += [str(amount.adds)] * bool(amount.adds or not terms)
    return " + ".join(terms).replace("+ -", "− ")


def _amended(piece: Gear, fields: GearData, ammunition: str) -> Gear:
    plain = fields.model_dump(exclude_none=True, exclude={"slot", "range", "ammunition"})
    piece = replace(piece, **plain, ammunition=ammunition or piece.ammunition)
    if fields.range is not None:
        piece = replace(piece, reach=fields.range)
    if piece.dice > 0 or fields.slot == "hand":
        return replace(piece, hands=piece.hands or 1)
    if fields.slot is None and (piece.body or piece.head or piece.hands):
        return piece
    slot = fields.slot or "body"
    return replace(piece, body="body" in slot, head="head" in slot, hands=0)


def _makes_sense(data: AuthorData, path: KeyPath, piece: Gear) -> bool:
    if piece.dice == 0 and (piece.protection == 0 or piece.adds or piece.edged or piece.reach):
        key = "trolls.no-dice" if piece.protection else "trolls.no-dice-nor-protection"
        data.fault(path, "syntax", message(key, name=path[-1]), message("trolls.no-dice-fix"))
        return False
    if piece.ammunition and piece.reach == 0:
        data.fault(path, "syntax", message("trolls.no-range", name=path[-1]))
        return False
    return True


def _figures(piece: Gear) -> list[Fact]:
    figures: list[tuple[object, Fact]] = [
        (piece.dice, dice_phrase(piece.dice, piece.adds)),
        (piece.protection, Phrase("stage.protection", {"protection": piece.protection})),
        (piece.strength, Phrase("score", {"name": value_name("STR"), "score": piece.strength})),
        (piece.dexterity, Phrase("score", {"name": value_name("DEX"), "score": piece.dexterity})),
        (piece.hands == 2, Phrase("figure.two-hands")),
        (piece.edged, Phrase("figure.edged")),
        (piece.reach, Phrase("figure.range", {"metres": piece.reach})),
    ]
    return [figure for applies, figure in figures if applies]
