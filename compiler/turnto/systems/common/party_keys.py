"""Keys for what several heroes could do: the first hero's is plain, and the others' end in `@ID`."""

from collections.abc import Callable

from turnto.core.events import Phrase
from turnto.core.requests import Option
from turnto.core.state import Hero
from turnto.core.table import Table

BY = "@"


def key_for(key: str, hero: Hero, first: Hero) -> str:
    return key if hero.id == first.id else key + BY + hero.id


def sheet_key(table: Table, hero: Hero, key: str) -> str:
    return key_for(key, hero, table.state.party[0])


def options_of(table: Table, heroes: list[Hero], own: Callable[[Hero], list[Option]]) -> list[Option]:
    """Each hero's own options, marked as that hero's if there is a party."""
    options = [(hero, option) for hero in heroes for option in own(hero)]
    for hero, option in options if len(table.state.party) > 1 else []:
        option.key = key_for(option.key, hero, heroes[0])
        assert isinstance(option.label, Phrase)
        option.label = Phrase("hero.does", {"hero": hero.name, "what": option.label})
    return [option for _, option in options]


def signer(key: str, heroes: list[Hero]) -> tuple[Hero, str]:
    """Whose key it is, and the key without the mark."""
    plain, mark, hero_id = key.partition(BY)
    named = [hero for hero in heroes if mark and hero.id == hero_id]
    return (named + heroes)[0], plain
