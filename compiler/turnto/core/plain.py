"""Reading stored data that nobody vouches for: what JSON gives, checked piece by piece."""

from turnto.core.events import Value


class SaveError(Exception):
    """A stored file cannot be used. The argument is the key of the words that say why."""


def as_number(data: object) -> int:
    if isinstance(data, bool) or not isinstance(data, int):
        raise SaveError("save.damaged")
    return data


def as_text(data: object) -> str:
    if not isinstance(data, str):
        raise SaveError("save.damaged")
    return data


def as_value(data: object) -> Value:
    return data if isinstance(data, bool | str) else as_number(data)


def as_list(data: object, length: int | None = None) -> list[object]:
    if not isinstance(data, list) or length not in (None, len(data)):
        raise SaveError("save.damaged")
    return data


def as_texts(data: object) -> list[str]:
    return [as_text(entry) for entry in as_list(data)]


def as_record(data: object) -> dict[str, object]:
    if not isinstance(data, dict):
        raise SaveError("save.damaged")
    return data


def as_pairs(data: object) -> dict[str, object]:
    """A mapping is stored as pairs, since JSON objects reorder keys such as "12"."""
    pairs = [as_list(pair, 2) for pair in as_list(data)]
    return {as_text(pair[0]): pair[1] for pair in pairs}


def digest(data: object, seed: int = 5381) -> int:
    """A 32-bit hash, which tells damage and edits but is no defence against a reader who cheats."""
    if isinstance(data, dict):
        data = [[key, data[key]] for key in sorted(data)]
    if isinstance(data, list):
        for entry in data:
            seed = digest(entry, seed)
        return (seed * 33 + 1) % 0xFFFFFFFB
    value = as_value(data)
    for letter in str(int(value)) if isinstance(value, int) else value:
        seed = (seed * 65599 + ord(letter)) % 0xFFFFFFFB
    return (seed * 33 + 2) % 0xFFFFFFFB


def seal(kind: str, version: int, content: dict[str, object]) -> dict[str, object]:
    return {"format": kind, "version": version, "check": digest(content), "content": content}


def unseal(kind: str, version: int, data: object) -> dict[str, object]:
    if not isinstance(data, dict) or data.get("format") != kind:
        raise SaveError("save.foreign")
    if as_number(data.get("version")) > version:
        raise SaveError("save.newer")
    content = as_record(data.get("content"))
    if _too_deep(content, 0) or digest(content) != data.get("check"):
        raise SaveError("save.damaged")
    return content


def _too_deep(data: object, level: int) -> bool:
    entries = list(data.values()) if isinstance(data, dict) else data
    return isinstance(entries, list) and (level > 12 or any(_too_deep(entry, level + 1) for entry in entries))
