import re

import pytest

import turnto
from tests.support.syntax import Reader, publish
from turnto.publish.site.page import render_page
from turnto.theme_folders import ThemeError, theme_faults

BOOK = "---\ntitle: The Bell\ntheme: look\n---\n## 1\nTurn to 2.\n## 2\n@end\n"


def footer(html):
    return {"book.html": '{% extends "base/book.html" %}\n{% block footer %}' + html + "{% endblock %}"}


@pytest.fixture
def themed(tmp_path):
    """A book with a theme of those files, one folder below a secret."""
    theme = tmp_path / "book" / "look"
    theme.mkdir(parents=True)
    for name in ("secret.html", "secret.png"):
        (tmp_path / name).write_text("secret")
    (theme.parent / "book.md").write_text(BOOK)

    def load(files, links=()):
        for name, text in files.items():
            (theme / name).write_text(text, "utf-8")
        for name in links:
            (theme / name).symlink_to(tmp_path / "secret.html")
        return turnto.load(theme.parent)

    return load


def test_a_theme_overrides_variables_blocks_and_templates(themed, page, tmp_path):
    files = {
        "theme.toml": 'extends = "night"',
        "theme.css": "\ufeff:root { --ink: #123456 }\r\nfooter { background: url(seal.svg) }",
        "seal.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "title.html": '{% extends "base/title.html" %}'
        "{% block heading %}<h1>Hear {{ title }}</h1>{% endblock %}",
        **footer('<style>footer { margin: 7px }</style><footer><img src="{{ asset("seal.svg") }}"></footer>'),
    }
    reader = Reader(page, publish(themed(files), tmp_path / "site"))
    style = page.eval_on_selector("footer", "it => ({...getComputedStyle(it)})")
    assert (style["color"], style["colorScheme"], style["margin"]) == ("rgb(18, 52, 86)", "dark", "7px")
    assert style["backgroundImage"].startswith('url("data:image/svg+xml')
    assert page.text_content("#title h1") == "Hear The Bell"
    assert reader.choose("new", "2").ending == "end"
    assert not reader.blocked


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (footer("{{ title.__class__.__mro__ }}"), r"book.html:2: .*unsafe"),
        (footer("{{ asset.__globals__ }}"), "unsafe"),
        (footer("{{ words.clear() }}"), "unsafe"),
        (footer("{{ 'a' * 10000000000 }}"), "only multiply numbers"),
        (footer('{% include "../../secret.html" %}'), "leads outside"),
        (footer('{% include "base/../../README.md" %}'), "leads outside"),
        (footer("{{ asset('../../secret.png') }}"), "leads outside"),
        ({"theme.css": "a { background: url(../../secret.png) }"}, "leads outside"),
        ({"theme.css": "a { background: url(https://example.org/a.png) }"}, "nothing from the network"),
        ({"theme.css": '@import "more.css";'}, "@import"),
        (footer("<script>alert(1)</script>"), "no script"),
        (footer('<img src="x" onerror="alert(1)">'), "no script"),
        (footer('<a href=" javascript:alert(1)">a</a>'), "no script"),
        (footer('<iframe srcdoc="a"></iframe>'), "no script"),
        (footer('<meta HTTP-EQUIV="refresh" content="0">'), "redirect"),
        (footer('<p style="color: red">'), "Give it a class"),
        (footer("{{ titel }}"), r"book.html:2: 'titel' is undefined"),
        (footer("{% if %}"), r"book.html:2: Expected an expression"),
        (footer("{{ 1 / 0 }}"), r"book.html:2: division by zero"),
        (footer('{% include "none.html" %}'), "no template `none.html`"),
        ({"book.html": '{% extends "book.html" %}'}, "extends itself"),
        ({"title.html": "<h1>Mine</h1>"}, 'data-option="new"'),
        ({"theme.toml": 'extends = "nigt"'}, "`night`"),
        ({"theme.toml": "extends ="}, "theme.toml: .*line 1|theme.toml: .*end of document"),
    ],
)
def test_a_faulty_or_hostile_theme_is_refused_with_the_cause(themed, files, message):
    with pytest.raises(ThemeError, match=message):
        render_page(themed(files))


@pytest.mark.parametrize("name", ["title.html", "theme.css", "theme.toml"])
def test_no_link_is_followed_out_of_the_theme(themed, name):
    with pytest.raises(ThemeError, match="leads outside"):
        render_page(themed({}, links=[name]))


def test_a_theme_that_is_itself_a_link_out_is_a_fault(themed, tmp_path):
    (tmp_path / "book" / "look").rmdir()
    (tmp_path / "book" / "look").symlink_to(tmp_path)
    assert [fault.code for fault in theme_faults(themed({}).manuscript)] == ["missing-file"]


def test_the_policy_stops_a_script_that_the_build_does_not_see(themed, page, tmp_path):
    files = {
        "theme.css": "</style><script>document.title = 'run'</script>",
        **footer(
            "<svg><style><script>document.title = 'run'</script>"
            "<meta http-equiv=refresh content='0; about:blank'></style></svg>"
        ),
    }
    reader = Reader(page, publish(themed(files), tmp_path / "site"))
    assert page.title() == "The Bell"
    assert page.locator("meta[http-equiv=refresh]").count() == 0
    assert any("script-src" in message for message in reader.blocked)


def test_a_published_page_allows_one_script_and_no_request(themed):
    policy = re.search(r'Content-Security-Policy" content="([^"]*)"', render_page(themed({})))[1]
    assert re.search(r"script-src 'sha256-[^' ]+';", policy)
    assert "default-src 'none'" in policy
    assert "connect-src 'none'" in policy
    assert "unsafe" not in policy
