"""A system's models, loaded only for a book that has their sections: pydantic is slow to import."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any

from turnto.systems.interface import AuthorData


class LazyModels(Mapping[str, Any]):
    def __init__(self, module: str, **classes: str) -> None:
        """`classes` names the model of each section."""
        self._names = {section: f"{module}:{name}" for section, name in classes.items()}

    def __getitem__(self, section: str) -> Any:
        return resolve_name(self._names[section])

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def read(self, data: AuthorData, section: str) -> dict[str, Any]:
        """Its sound entries, by id."""
        if not data.section(section):
            return {}
        from turnto.systems.common.schema import read_entries

        return {key: entry for key, _, entry in read_entries(data, section, self[section])}
