"""The frame around what a theme renders. It opens with the security policy, which no template can undo."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from html.parser import HTMLParser

from turnto.messages import message
from turnto.publish.site.output import SIGNATURE
from turnto.theme_folders import ThemeError

_ADDRESSES = {"href", "xlink:href", "src", "action", "formaction"}
_ACTIVE_TAGS = {"script", "iframe", "frame", "frameset", "object", "embed", "base", "portal"}


class PageInspector(HTMLParser):
    """What a theme has put in a page. The policy would block a script silently; this says so at once."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.hooks: set[str] = set()
        self.styles: list[str] = []
        self._in_style = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ACTIVE_TAGS:
            raise _refusal(f"<{tag}>")
        self._in_style = tag == "style"
        for name, value in attrs:
            runs = name in _ADDRESSES and re.sub(r"\s", "", value or "").lower().startswith("javascript:")
            if runs or name.startswith("on") or name == "http-equiv":
                raise _refusal(f"<{tag} {name}=…>")
            if name == "style":
                raise ThemeError(message("theme.inline-style", tag=tag))
            self.hooks.add(f'{name}="{value}"')

    def handle_endtag(self, tag: str) -> None:
        self._in_style = False

    def handle_data(self, data: str) -> None:
        if self._in_style:
            self.styles.append(data)


def document(
    language: str,
    head: str,
    body: str,
    style: str,
    *,
    needs: Sequence[str] = (),
    data: object = None,
    script: str = "",
    connects: bool = False,
    direction: str = "ltr",
) -> str:
    """`needs` lists attributes that the script relies on, such as `id="page"`."""
    inspector = PageInspector(head + body)
    for hook in needs:
        if hook not in inspector.hooks:
            raise ThemeError(message("theme.lost-hook", hook=hook))
    # No policy stops a redirect, and a browser may see a tag where the survey saw none. Spelt with an entity,
    # the word still reads the same as text, but is no attribute.
    head, body = (re.sub(r"(?i)(?<=http)-(?=equiv)", "&#45;", html) for html in (head, body))
    policy = {
        "default-src": "'none'",
        "script-src": _hashes([script] if script else []),
        "style-src": _hashes([style, *inspector.styles]),
        "img-src": "data:",
        "font-src": "data:",
        "connect-src": "'self'" if connects else "'none'",
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    directives = "; ".join(f"{name} {sources}" for name, sources in policy.items())
    edition = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    scripts = (
        f'<script type="application/json" id="edition">{edition}</script>\n'
        f'<script type="module">{script}</script>\n'
    )
    tag = escape(language[:35].replace("_", "-"))
    runs = ' dir="rtl"' if direction == "rtl" else ""
    opening = [
        f'<!doctype html>\n<html lang="{tag}"{runs}>\n<head>\n<meta charset="utf-8">',
        SIGNATURE,
        f'<meta http-equiv="Content-Security-Policy" content="{directives}">',
        f"<style>{style}</style>",
    ]
    return "\n".join(
        [*opening, head, "</head>\n<body>", body, scripts if script else "", "</body>\n</html>\n"]
    )


def _hashes(sources: Iterable[str]) -> str:
    digests = [b64encode(hashlib.sha256(source.encode()).digest()).decode() for source in sources]
    return " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"


def _refusal(what: str) -> ThemeError:
    return ThemeError(message("theme.active", what=what))
