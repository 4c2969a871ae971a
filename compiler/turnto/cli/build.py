"""`turnto build`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli.arguments import book_argument
from turnto.cli.output import CannotRun, harmless, say
from turnto.cli.proving import checked, proof_option
from turnto.messages import message

if TYPE_CHECKING:
    from turnto.parsing.book import Book

HEAVY_PAGE_BYTES = 10_000_000
PICTURES_NAMED = 5


def _theme_folder(_: click.Context, __: click.Parameter, name: str | None) -> Path | None:
    from turnto import theme_folders

    if name is None:
        return None
    folder = theme_folders.built_in(name) or Path(name)
    if not folder.is_dir():
        raise click.BadParameter(
            harmless(message("cli.no-theme", name=name, advice=theme_folders.suggestion(name)))
        )
    return folder.resolve()


def _site_address(_: click.Context, __: click.Parameter, url: str) -> str:
    if url and not url.startswith(("https://", "http://")):
        raise click.BadParameter(harmless(message("cli.whole-address")))
    return url and url.removesuffix("index.html").rstrip("/") + "/"


@click.command("build")
@book_argument
@click.option("-o", "--output", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--theme", metavar="NAME|FOLDER", callback=_theme_folder)
@click.option("--force", is_flag=True)
@click.option("--zip", "zipped", is_flag=True)
@click.option("--url", default="", callback=_site_address)
@click.option("--title")
@proof_option
def command(
    path: Path,
    output: Path | None,
    theme: Path | None,
    force: bool,
    zipped: bool,
    url: str,
    title: str | None,
    proof: bool,
) -> None:
    from turnto.cli.forking import started
    from turnto.parsing.load import load
    from turnto.publish.site import output as site
    from turnto.publish.site.shelving import shelved_in
    from turnto.theme_folders import ThemeError

    shelved = shelved_in(path)
    books = [load(source) for source in shelved or [path]]
    name = path.resolve().name if shelved else books[0].story.id
    options = site.Options(theme, url)

    def render(drafts: list[bool]) -> site.Files:
        if shelved:
            return site.shelf_files(title or name[:1].upper() + name[1:], books, drafts, options)
        return site.book_files(books[0], options, drafts[0])

    with started(lambda: render([False] * len(books))) as faultless_site:
        drafts = [_has_errors(book, proof) for book in books]
        if any(drafts) and not force:
            say(message("cli.not-built"), err=True)
            raise click.exceptions.Exit(1)
        _refuse_twins(books)
        try:
            files = render(drafts) if any(drafts) else faultless_site()
        except ThemeError as error:
            say(message("cli.error", cause=error), err=True)
            raise click.exceptions.Exit(1) from error
    if zipped:
        files[f"{name}.zip"] = site.archive(files)
    folder = output or (Path("build") if shelved else Path("build", name))
    site.write_site(folder, files)
    for written, content in files.items():
        key = "cli.built-draft" if any(drafts) else "cli.built"
        say(message(key, file=folder / written, size=len(content) / 1000))
    for book in books:
        page = f"{book.story.id}/{site.INDEX}" if shelved else site.INDEX
        _warn_if_heavy(book, folder / page, len(files[page]))


def _warn_if_heavy(book: "Book", page: Path, size: int) -> None:
    if size <= HEAVY_PAGE_BYTES:
        return
    weights = {name: file.stat().st_size for name, file in book.manuscript.images.items()}
    largest = sorted(weights, key=weights.__getitem__, reverse=True)[:PICTURES_NAMED]
    pictures = [message("layout.picture-size", image=it, megabytes=weights[it] / 1e6) for it in largest]
    say(message("layout.heavy-page", page=page, megabytes=size / 1e6), err=True)
    if pictures:
        say(message("layout.largest-pictures", pictures=pictures), err=True)


def _has_errors(book: "Book", proof: bool) -> bool:
    from turnto.cli import reporting

    report = checked(book, proof)
    reporting.show(book, report.diagnostics)
    return bool(report.errors)


def _refuse_twins(books: list["Book"]) -> None:
    folders: dict[str, Path] = {}
    for book in books:
        first = folders.setdefault(book.story.id, book.manuscript.root)
        if first != book.manuscript.root:
            raise CannotRun(message("cli.twins", first=first, second=book.manuscript.root, id=book.story.id))
