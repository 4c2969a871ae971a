"""Reading an author's heroes, monsters and items against a system's models."""

import re
from collections.abc import Iterator
from typing import Annotated, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from turnto.core import limits
from turnto.messages import Message, message, write
from turnto.systems.interface import AuthorData, KeyPath

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
DiceCount = Annotated[int, Field(ge=0, le=limits.DICE)]
Name = Annotated[str, BeforeValidator(lambda name: str(name) if type(name) is int else name)]


class Model(BaseModel):
    """Authors write `attack-potential` for the field `attack_potential`."""

    model_config = ConfigDict(
        extra="forbid", alias_generator=lambda name: name.replace("_", "-"), validate_by_name=True
    )


M = TypeVar("M", bound=Model)


def read_entries(data: AuthorData, section: str, model: type[M]) -> Iterator[tuple[str, KeyPath, M]]:
    """Each sound entry of a section, with its id and its path. The others are reported."""
    entries = data.section(section) or {}
    if not isinstance(entries, dict):
        data.fault((section,), "syntax", message("systems.not-by-id", section=section), write("id: {…}"))
        return
    keys: dict[str, str] = {}
    for key, fields in entries.items():
        if (first := keys.setdefault(data.slug(key), key)) != key:
            data.fault((section, key), "syntax", message("systems.same-id", key=key, first=first))
            continue
        entry = read_model(data, (section, key), model, fields)
        if entry is not None:
            yield data.slug(key), (section, key), entry


def read_model(data: AuthorData, path: KeyPath, model: type[M], fields: object) -> M | None:
    try:
        return model.model_validate(fields)
    except ValidationError as failure:
        errors = failure.errors()
    misspelt = {error["loc"][:-1] for error in errors if error["type"] == "extra_forbidden"}
    for error in errors:
        if error["type"] != "missing" or error["loc"][:-1] not in misspelt:
            _report(data, path, model, error)
    return None


def _report(data: AuthorData, path: KeyPath, model: type[BaseModel], error: ErrorDetails) -> None:
    place = (*path, *error["loc"])
    name = next(str(key) for key in reversed(place) if isinstance(key, str))
    if error["type"] == "extra_forbidden":
        data.unknown(place, message("kind.field"), name, _fields_at(model, error["loc"][:-1]))
    elif error["type"] == "missing":
        data.fault(place[:-1], "syntax", message("systems.lacks", owner=_owner(place[:-1]), name=name))
    elif error["type"] == "model_type":
        fix = message("systems.fields", fields=", ".join(_fields_at(model, error["loc"])))
        data.fault(place, "syntax", message("systems.not-fields", name=name), fix)
    elif error["type"].startswith("int_"):
        data.fault(place, "syntax", message("systems.not-whole", name=name))
    else:
        data.fault(place, "syntax", message("systems.unusable", name=name, reason=_reason(error)))


def _reason(error: ErrorDetails) -> object:
    """A validator's own `ValueError`, which holds a message, or else pydantic's reason in our words."""
    facts = error.get("ctx", {})
    if "expected" in facts:
        facts = {"expected": re.split(", | or ", facts["expected"])}
    reason = message(f"systems.should-{error['type'].replace('_', '-')}", **facts)
    return facts.get("error") or (
        reason if reason.exists else error["msg"].replace("Input should", "it should")
    )


def _owner(place: KeyPath) -> Message | str:
    name = next(key for key in reversed(place) if isinstance(key, str))
    return (
        message("systems.entry", rank=place[-1] + 1, name=name) if isinstance(place[-1], int) else f"`{name}`"
    )


def _fields_at(model: type[BaseModel], location: tuple[int | str, ...]) -> list[str]:
    for key in location:
        for field in model.model_fields.values():
            if field.alias == key:
                model = next(_models_in(field.annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
