"""Python data, as JavaScript that rebuilds it from the translated classes."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter
from types import FunctionType
from typing import Any

from turnto.publish.to_js.javascript import array, literal, reference
from turnto.publish.to_js.subset import NotPortableError

SCALARS = {str, int, bool, type(None)}
COLLECTIONS = {list, tuple, set, frozenset}
BUILDERS = ("asTuple", "builderOf", "dict", "frozenset", "set")
"""What the code asks of the runtime."""


class Data:
    """An object that is reached twice is built once, so that `is` and mutation keep their meaning."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.constants: list[str] = []
        self._names: dict[int, str] = {}
        self._builders: dict[type, str] = {}
        self._parts: dict[int, Collection[object]] = {}
        self._shared: set[int] = set()
        self._literal = lru_cache(maxsize=None, typed=True)(literal)
        self._count(values.values())
        self.code = dict(zip(values, self._codes(values.values()), strict=True))

    def _count(self, values: Iterable[object]) -> None:
        waiting = [value for value in values if type(value) not in SCALARS]
        for value in waiting:
            if (identity := id(value)) in self._parts:
                self._shared.add(identity)
                continue
            kind: type = type(value)
            parts = self._parts[identity] = _reader_of(kind)(value)
            for part in parts:
                if type(part) not in SCALARS:
                    waiting.append(part)

    def _codes(self, values: Iterable[Any]) -> list[str]:
        codes = []
        for value in values:
            if type(value) in SCALARS:
                codes.append(self._literal(value))
            else:
                codes.append(self._named(value) if id(value) in self._shared else self._fresh(value))
        return codes

    def _named(self, value: object) -> str:
        if id(value) not in self._names:
            self._names[id(value)] = self._constant(self._fresh(value))
        return self._names[id(value)]

    def _fresh(self, value: object) -> str:
        if not (held := self._parts[id(value)]) and type(value) is list:
            return "[]"
        parts, kind = self._codes(held), type(value)
        if kind in self._builders:
            return f"{self._builders[kind]}({','.join(parts)})"
        if kind is list:
            return array(parts)
        if isinstance(value, Enum):
            return f"{self._reference(type(value))}.{value.name}"
        if isinstance(value, type | FunctionType):
            return self._reference(value)
        if kind is tuple:
            return f"asTuple({array(parts)})"
        if kind in (set, frozenset):
            return f"{kind.__name__}({array(sorted(parts))})"
        if kind is dict:
            return f"dict({array(map(array, zip(parts[::2], parts[1::2], strict=True))) if parts else ''})"
        self._builders[kind] = self._constant(f"builderOf({self._reference(kind)})")
        return f"{self._builders[kind]}({','.join(parts)})"

    def _constant(self, code: str) -> str:
        name = f"_{len(self.constants)}"
        self.constants.append(f"const {name}={code};")
        return name

    def _reference(self, definition: type | FunctionType) -> str:
        dotted = f"{definition.__module__}.{definition.__qualname__}"
        if not definition.__qualname__.isidentifier():
            raise NotPortableError(f"the data holds {dotted}, which is not at the top level of its module")
        return reference(dotted)


@cache
def _reader_of(kind: type) -> Callable[[Any], Collection[object]]:
    """It gives the parts of such a value."""
    if kind in COLLECTIONS:
        return lambda collection: collection
    if kind is dict:
        return lambda mapping: list(chain.from_iterable(mapping.items()))
    if issubclass(kind, Enum | type | FunctionType):
        return lambda _: ()
    if not dataclasses.is_dataclass(kind):
        raise NotPortableError(
            f"the data holds a {kind.__module__}.{kind.__qualname__}, which is not portable"
        )
    names = [field.name for field in dataclasses.fields(kind)]
    return attrgetter(*names) if len(names) > 1 else lambda value: [getattr(value, it) for it in names]
