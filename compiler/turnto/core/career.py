"""A hero who outlives a book: written to a file at one book's end, and brought into another.

What the rule system's own lists hold means the same everywhere, and carries over. Anything else becomes a
keepsake, which stays with the hero from book to book but never acts.
"""

from dataclasses import dataclass, replace

from turnto.core import limits
from turnto.core.assignment import add_bonus
from turnto.core.dice import Dice
from turnto.core.events import Fact, Phrase
from turnto.core.game import Game, game_from
from turnto.core.plain import SaveError, as_list, as_number, as_pairs, as_record, as_text, seal, unseal
from turnto.core.snapshot import restore_hero, store_hero
from turnto.core.state import Hero
from turnto.core.story import Item, Story
from turnto.core.table import Table, opening_state
from turnto.core.views import Row, Section

FORMAT = "turnto-hero"
VERSION = 1
KEEPSAKE = "keepsake:"
"""Starts the keys of `Hero.lists` in which keepsakes travel through a game."""


class NotAdmittedError(Exception):
    """The book will not have this hero. The argument is the phrase that says why."""


@dataclass(frozen=True, slots=True)
class Belonging:
    book: str
    id: str
    count: int
    item: Item


def survivors(game: Game) -> list[int]:
    """The places in the party of those who may go on to another book."""
    if game.state.ending not in ("victory", "end"):
        return []
    return [rank for rank, hero in enumerate(game.state.party) if game.run.table.rules.standing(hero)]


def export_hero(game: Game, rank: int) -> dict[str, object]:
    """Plain data, for JSON. The party's pack goes with its first survivor."""
    ended = game.run.table
    hero = restore_hero(store_hero(ended.state.party[rank]))
    table = Table(game.story, replace(ended.state, slots=ended.state.slots.copy(), party=[hero]))
    belongings = _keepsakes_of(hero)
    hero.lists = {name: entries for name, entries in hero.lists.items() if not name.startswith(KEEPSAKE)}
    pack = [
        Belonging(game.story.id, item, table.count(item), game.story.items[item]) for item in table.pack()
    ]
    if rank == 0:
        _shift_bonuses(table, hero, -1)
    if rank == survivors(game)[0]:
        belongings += pack
    if not table.rules.standing(hero):
        table.rules.revive(table, hero)
    table.rules.between_adventures(hero)
    hero.id = ""
    content: dict[str, object] = {
        "rules": game.story.system,
        "book": game.story.id,
        "hero": store_hero(hero),
        "belongings": [_store_belonging(belonging) for belonging in belongings],
    }
    return seal(FORMAT, VERSION, content)


def game_with_veteran(story: Story, data: object, dice: Dice) -> Game:
    """Raises `SaveError` for what is no hero of this book's rules, and `NotAdmittedError`."""
    content = unseal(FORMAT, VERSION, data)
    if story.rules is None or content.get("rules") != story.system:
        raise SaveError("hero.other-rules")
    hero = restore_hero(content.get("hero"))
    hero.id = ""
    table = Table(story, opening_state(story))
    table.state.party.append(hero)
    for stored in as_list(content.get("belongings")):
        _bring(table, hero, _restore_belonging(stored))
    try:
        _check_admission(table, hero)
        _shift_bonuses(table, hero, 1)
        table.rules.sheet(table, hero)
    except (KeyError, IndexError, ValueError):
        raise SaveError("save.damaged") from None
    if not table.rules.standing(hero):
        raise SaveError("save.damaged")
    game = game_from(story, table.state, dice)
    names: list[Fact] = [kept.item.name for kept in _keepsakes_of(hero)]
    game.notice = Phrase("hero.keepsakes", {"items": names}) if names else None
    return game


def keepsakes(game: Game) -> Section:
    rows = [
        Row(kept.item.name, Phrase("item.count", {"count": kept.count}) if kept.count > 1 else "")
        for hero in game.state.party
        for kept in _keepsakes_of(hero)
    ]
    return Section(Phrase("sheet.keepsakes"), rows, note=Phrase("sheet.keepsakes.note"))


def _check_admission(table: Table, hero: Hero) -> None:
    admits = table.story.admits
    if admits is None:
        return
    if admits.types and table.rules.value(table, hero, "type") not in admits.types:
        types: list[Fact] = [Phrase(f"type.{name}") for name in admits.types]
        raise NotAdmittedError(Phrase("hero.wrong-type", {"hero": hero.name, "types": types}))
    level = int(table.rules.value(table, hero, "level"))
    if level < admits.lowest_level:
        facts: dict[str, Fact] = {"hero": hero.name, "level": level, "limit": admits.lowest_level}
        raise NotAdmittedError(Phrase("hero.level-too-low", facts))
    if level > admits.highest_level:
        facts = {"hero": hero.name, "level": level, "limit": admits.highest_level}
        raise NotAdmittedError(Phrase("hero.level-too-high", facts))


def _shift_bonuses(table: Table, hero: Hero, sign: int) -> None:
    """Add or remove what the items in the pack add to the hero."""
    for item in table.pack():
        add_bonus(table, hero, item, sign)


def _bring(table: Table, hero: Hero, belonging: Belonging) -> None:
    known = table.story.items.get(belonging.id)
    if belonging.item.standard and known is not None and known.standard:
        table.give(belonging.id, belonging.count)
    else:
        hero.lists[f"{KEEPSAKE}{len(hero.lists)}"] = _as_texts(belonging)


def _store_belonging(belonging: Belonging) -> dict[str, object]:
    item = belonging.item
    return {
        "book": belonging.book,
        "id": belonging.id,
        "count": belonging.count,
        "name": item.name,
        "description": item.description,
        "price": -1 if item.price is None else item.price,
        "weight": item.weight,
        "weapon": item.weapon,
        "bonus": [[name, amount] for name, amount in item.bonus.items()],
        "standard": item.standard,
    }


def _restore_belonging(stored: object) -> Belonging:
    data = as_record(stored)
    price, count = as_number(data.get("price")), as_number(data.get("count"))
    item = Item(
        as_text(data.get("name")),
        as_text(data.get("description")),
        None if price < 0 else price,
        as_number(data.get("weight")),
        data.get("weapon") is True,
        {name: as_number(amount) for name, amount in as_pairs(data.get("bonus")).items()},
        data.get("standard") is True,
    )
    return Belonging(as_text(data.get("book")), as_text(data.get("id")), min(count, limits.NUMBER), item)


def _as_texts(belonging: Belonging) -> list[str]:
    """A hero's lists hold only text."""
    item = belonging.item
    price = -1 if item.price is None else item.price
    figures = [belonging.count, price, item.weight, int(item.weapon), int(item.standard)]
    bonus = [f"{name}={amount}" for name, amount in item.bonus.items()]
    names = [belonging.book, belonging.id, item.name, item.description]
    return [*names, " ".join([str(figure) for figure in figures]), *bonus]


def _keepsakes_of(hero: Hero) -> list[Belonging]:
    return [_from_texts(texts) for name, texts in hero.lists.items() if name.startswith(KEEPSAKE)]


def _from_texts(texts: list[str]) -> Belonging:
    book, item_id, name, description, figures, *bonuses = texts
    count, price, weight, weapon, standard = [int(figure) for figure in figures.split()]
    bonus = {entry.rpartition("=")[0]: int(entry.rpartition("=")[2]) for entry in bonuses}
    item = Item(name, description, None if price < 0 else price, weight, weapon == 1, bonus, standard == 1)
    return Belonging(book, item_id, count, item)
