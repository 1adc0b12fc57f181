"""The manual's pages, as Markdown."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"


def blocks_of(page: Path) -> list[Token]:
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each relative link or picture."""
    for block in blocks_of(page):
        for span in block.children or []:
            if span.type in ("link_open", "image"):
                link = urlsplit(str(span.attrGet("href") or span.attrGet("src")))
                if not link.scheme:
                    yield (page.parent / unquote(link.path)).resolve() if link.path else page, unquote(link.fragment)


def reading_order() -> list[Path]:
    """The README, and then the pages in the order of its table."""
    listed = [file for file, anchor in links_of(README) if file.suffix == ".md" and not anchor]
    # The last mention of a page is the table's.
    return [README, *reversed(dict.fromkeys(reversed(listed)))]
