"""Between names and ids."""

import unicodedata


def name_from(entry_id: str) -> str:
    """For a thing that the author gave only an id."""
    words = entry_id.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def literal(text: str) -> str:
    """In a string of the player's, braces would mark a fact."""
    return text.replace("{", "(").replace("}", ")")
