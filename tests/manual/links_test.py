"""Every relative link in the manual leads somewhere, and so does every mention of a page in the sources."""

import re
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

from pages import ROOT, blocks_of, links_of, reading_order


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them: no punctuation, hyphens for spaces, and a number on a heading that comes again."""
    anchors: set[str] = set()
    for opening, heading in pairwise(blocks_of(page)):
        if opening.type == "heading_open":
            text = "".join(span.content for span in heading.children or [])
            anchor = first = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.add(anchor)
    return anchors


def broken_links(page: Path) -> list[str]:
    return [f"{file.name}#{anchor}".rstrip("#") for file, anchor in links_of(page)
            if not file.exists() or (anchor and anchor not in anchors_of(file))]


class Links(unittest.TestCase):
    maxDiff = None

    def test_broken_links_are_found(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "a.md"
            page.write_text("# A `b`'s C#\n# A bs C\n\n[1](#a-bs-c) [2](a.md#a-bs-c-1) [3](https://example.com/b.md)\n"
                            "[4](b.md) ![5](c.png)\n\n| x |\n|---|\n| [6](#d) |\n\n```\n# d\n[7](e.md)\n```\n")
            self.assertEqual(broken_links(page), ["b.md", "c.png", "a.md#d"])

    def test_every_link_resolves(self) -> None:
        self.assertEqual([f"{page.name}: {link}" for page in reading_order() for link in broken_links(page)], [])

    def test_the_readme_lists_every_page(self) -> None:
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - set(reading_order()), set())

    def test_sources_cite_pages_that_exist(self) -> None:
        folders = ["apps", "benchmarks", "bindings", "cmake", "examples", "include", "shaders", "src", "tests", "tools"]
        files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file()]
        cited = {(file.name, page.decode()) for file in files
                 for page in re.findall(rb"\bdocs/[\w/-]+\.md", file.read_bytes())}
        self.assertTrue(cited)
        self.assertEqual([(name, page) for name, page in cited if not (ROOT / page).exists()], [])


if __name__ == "__main__":
    unittest.main()
