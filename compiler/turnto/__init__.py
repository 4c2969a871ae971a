"""A gamebook compiler. `load`, `check`, `build`, `tune`, `Game` and `speaking` are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnto.api import (
        BuildError,
        Game,
        NotOnOfferError,
        SaveError,
        TuningError,
        build,
        check,
        load,
        speaking,
        tune,
    )

__all__ = [
    "BuildError",
    "Game",
    "NotOnOfferError",
    "SaveError",
    "TuningError",
    "build",
    "check",
    "load",
    "speaking",
    "tune",
]


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("turnto.api"), name)
