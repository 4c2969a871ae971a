"""The book's own kindreds, types and talents."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from turnto.core.events import Fact, Phrase, value_name
from turnto.core.views import Row, Section
from turnto.core.wording import word
from turnto.messages import message
from turnto.systems.common.naming import literal, name_from
from turnto.systems.common.schema import read_entries
from turnto.systems.interface import AuthorData, KeyPath
from turnto.systems.tunnels_and_trolls import french
from turnto.systems.tunnels_and_trolls.catalogue import Catalogue, Gift, OwnKindred, OwnType
from turnto.systems.tunnels_and_trolls.character import ATTRIBUTES, LEVEL_ATTRIBUTES, talent_name
from turnto.systems.tunnels_and_trolls.models import GiftData, KindData, KindredData, TypeData


def one_of(data: AuthorData, path: KeyPath, kind: str, name: str, known: Mapping[str, str]) -> str:
    """Empty, once reported, for a name that is not known."""
    found = known.get(data.slug(name), "")
    if not found:
        data.unknown(path, message(f"kind.{kind}"), name, dict.fromkeys(known.values()))
    return found


def read_kindreds(data: AuthorData, catalogue: Catalogue) -> None:
    for kindred, path, fields in read_entries(data, "kindreds", KindredData):
        if _is_new(data, path, kindred, french.KINDRED_IDS):
            multipliers = {name: (it.numerator, it.denominator) for name, it in fields.multipliers().items()}
            name = _name(data, "kindred", kindred, fields, word(data.words, _multipliers(multipliers)))
            catalogue.kindreds[kindred] = OwnKindred(name, multipliers)


def read_types(data: AuthorData, catalogue: Catalogue) -> None:
    for own, path, fields in read_entries(data, "types", TypeData):
        if _is_new(data, path, own, french.TYPE_IDS):
            like = fields.like and one_of(data, (*path, "like"), "type", fields.like, french.TYPE_IDS)
            named = [
                one_of(data, (*path, "level", index), "attribute", name, french.ATTRIBUTE_IDS)
                for index, name in enumerate(fields.level)
            ]
            level = list(filter(None, named)) or LEVEL_ATTRIBUTES.get(like, ATTRIBUTES)
            name = _name(data, "type", own, fields, data.words[f"type.{like}.hint" if like else "type.plain"])
            catalogue.types[own] = OwnType(name, like, level)


def read_gifts(data: AuthorData, catalogue: Catalogue) -> None:
    for talent, path, fields in read_entries(data, "talents", GiftData):
        if _is_new(data, path, talent, [*catalogue.spells, *french.ATTRIBUTE_IDS]):
            base = one_of(data, (*path, "base"), "attribute", fields.base, french.ATTRIBUTE_IDS) or "DEX"
            catalogue.gifts[talent] = Gift(base, fields.bonus)
            score = Phrase("talent.base", {"base": value_name(base), "bonus": fields.bonus})
            data.words[f"spell.{talent}"] = talent_name(talent)
            data.words[f"spell.{talent}.effect"] = word(data.words, score)


def listings(catalogue: Catalogue) -> list[Section]:
    """What a reader on paper needs to roll up one of the book's own."""
    kindreds = [Row(own.name, note=_multipliers(own.multipliers)) for own in catalogue.kindreds.values()]
    types = []
    for own in catalogue.types.values():
        abilities = Phrase(f"type.{own.like}.hint" if own.like else "type.plain")
        facts: dict[str, Fact] = {"text": abilities, "attributes": [value_name(it) for it in own.level]}
        types.append(Row(own.name, note=Phrase("type.levels", facts)))
    sections = [Section(Phrase("paper.kindreds"), kindreds), Section(Phrase("paper.types"), types)]
    return [section for section in sections if section.rows]


def _multipliers(multipliers: dict[str, tuple[int, int]]) -> list[Fact]:
    return [
        Phrase("kindred.times", {"name": value_name(name), "times": str(Fraction(*times))})
        for name, times in multipliers.items()
    ]


def _is_new(data: AuthorData, path: KeyPath, name: str, taken: Collection[str]) -> bool:
    if name in taken:
        data.fault(path, "syntax", message("things.built-in", name=name))
    return name not in taken


def _name(data: AuthorData, kind: str, own: str, fields: KindData, usual_hint: str) -> str:
    name = fields.name or name_from(own)
    data.words[f"{kind}.{own}"] = literal(name)
    data.words[f"{kind}.{own}.hint"] = literal(fields.description or usual_hint)
    return name
