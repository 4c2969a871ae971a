"""A theme is a list of folders, the author's first. An author's may come from a stranger, so its templates
run in a sandbox, see only plain data, and reach no file outside those folders."""

import re
import tomllib
import traceback
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from turnto import theme_folders
from turnto.core import limits
from turnto.messages import Message, message
from turnto.publish.site.schemes import without_light_dark
from turnto.theme_folders import BASE, BUILT_IN, ThemeError

MEDIA_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif")},
    **{f".{kind}": f"font/{kind}" for kind in ("woff2", "woff", "ttf", "otf")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
LONGEST_OUTPUT = 100_000_000
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)"'\s]*))\s*\)""", re.IGNORECASE)
_SPARE_SPACE = re.compile(r"\s*([{};,])\s*|(:) ")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """Repetition and powers could fill the memory in one step."""
        if operator == "*" and isinstance(left, int | float) and isinstance(right, int | float):
            return left * right
        raise SecurityError(str(message("theme.operator", operator=operator)))


@dataclass(frozen=True)
class Theme:
    folders: tuple[Path, ...]

    def render(self, template: str, context: Mapping[str, object]) -> str:
        environment = _Sandbox(
            loader=FunctionLoader(self._template),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        try:
            pieces, length = [], 0
            for piece in environment.get_template(template).generate(context, asset=self._asset_function()):
                pieces.append(piece)
                length += len(piece)
                if length > LONGEST_OUTPUT:
                    raise ThemeError(message("theme.too-long", file=self._find(template)))
        except ThemeError:
            raise
        except Exception as error:  # A template can raise anything, such as by dividing by zero.
            place = _place_of(error, self._find(template))
            raise ThemeError(message("common.labelled", label=place, text=_cause_of(error))) from error
        return "".join(pieces)

    def style(self, *more: Path) -> str:
        """The base's style sheets, those given, then each folder's `theme.css`, with their files inlined."""
        own = [_file(folder, "theme.css") for folder in reversed(self.folders)]
        sheets = [*sorted(BASE.glob("styles/*.css")), *more, *filter(None, own)]
        return without_light_dark("".join(_inlined(sheet) for sheet in sheets))

    def _find(self, name: str) -> Path | None:
        return next(filter(None, (_file(folder, name) for folder in self.folders)), None)

    def _template(self, name: str) -> tuple[str, str, None] | None:
        """`base/book.html` is the built-in template that an author's `book.html` hides."""
        file = _file(BUILT_IN, name) if name.startswith("base/") else self._find(name)
        if file is None or file.suffix not in (".html", ".svg"):
            return None
        return _text(file), str(file), None

    def _asset_function(self) -> Callable[[str], str]:
        def asset(name: str) -> str:
            file = self._find(name)
            if file is None:
                raise FileNotFoundError(message("theme.no-asset", name=name))
            return data_address(file)

        return asset


def open_theme(folder: Path) -> Theme:
    if folder.parent == BUILT_IN:
        return Theme((folder, BASE))
    return Theme((folder, _extended_by(folder), BASE))


def data_address(file: Path) -> str:
    media_type = MEDIA_TYPES.get(file.suffix.lower())
    if media_type is None:
        raise ThemeError(message("theme.media", file=file, kinds=list(MEDIA_TYPES)))
    return f"data:{media_type};base64,{b64encode(_bytes(file)).decode()}"


def _extended_by(folder: Path) -> Path:
    file = _file(folder, "theme.toml")
    try:
        settings = tomllib.loads(_text(file)) if file else {}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ThemeError(message("common.labelled", label=file, text=error)) from error
    name = str(settings.pop("extends", theme_folders.USUAL))
    if settings:
        raise ThemeError(message("theme.setting", file=file, key=next(iter(settings))))
    extended = theme_folders.built_in(name)
    if extended is None:
        raise ThemeError(
            message("theme.no-parent", file=file, name=name, advice=theme_folders.suggestion(name))
        )
    return extended


def _file(folder: Path, name: str) -> Path | None:
    path = theme_folders.inside(folder, name)
    if path is None:
        raise ThemeError(message("theme.escapes", folder=folder, name=name))
    return path if path.is_file() else None


def _bytes(file: Path) -> bytes:
    if file.stat().st_size > limits.IMAGE_BYTES:
        raise ThemeError(message("theme.too-large", file=file, size=limits.IMAGE_BYTES // 1000000))
    return file.read_bytes()


def _text(file: Path) -> str:
    try:
        return _bytes(file).decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise ThemeError(message("theme.encoding", file=file)) from error


def _inlined(sheet: Path) -> str:
    def address(found: re.Match[str]) -> str:
        name = found[1] or found[2] or found[3] or ""
        if name.startswith(("data:", "#")):
            return found[0]
        file = _file(sheet.parent, re.split("[?#]", name)[0])
        if file is None:
            raise ThemeError(message("theme.no-file", sheet=sheet, name=name))
        return f'url("{data_address(file)}")'

    css = _COMMENT.sub("", _text(sheet))
    if re.search(r"@import\b", css, re.IGNORECASE):
        raise ThemeError(message("theme.import", sheet=sheet))
    if sheet.is_relative_to(BUILT_IN):
        css = _SPARE_SPACE.sub(r"\1\2", css).replace(";}", "}")
    return _URL.sub(address, css).replace("</", r"<\/")


def _place_of(error: Exception, template: Path | None) -> str:
    if isinstance(error, TemplateSyntaxError):
        return f"{error.filename}:{error.lineno}"
    frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename.endswith(".html")]
    return f"{frames[-1].filename}:{frames[-1].lineno}" if frames else str(template)


def _cause_of(error: Exception) -> Message | str:
    if isinstance(error, TemplateNotFound):
        return message("theme.no-template", name=error.name)
    if isinstance(error, RecursionError):
        return message("theme.recursive")
    return str(error.message if isinstance(error, TemplateSyntaxError) else error)
