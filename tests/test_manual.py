"""The README and the manual: their code runs, their links lead somewhere, and the references are current."""

import os
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.cli import DIORAMA, FREEDOOM, CommandTest
from support.manual import FENCE, PAGES, follow_page
from support.window import WindowTest


def prose_of(page):
    return FENCE.sub("", page.read_text())


def links_of(page):
    return re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))


def anchors_of(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


class Blocks(WindowTest):
    def test_every_block_of_every_page_works(self):
        wanted = os.environ.get("PAGES", "")
        pages = [page for page in PAGES if re.search(wanted, str(page))]
        if not FREEDOOM.exists():
            print("\nSkipped: the pages that open Freedoom, which is not installed")
            pages = [page for page in pages if "freedoom1.wad" not in page.read_text()]
        with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
            faults = pool.map(lambda page: follow_page(page.read_text(), self.folder / page, self.env), pages)
        faults = [f"{page}, {fault}" for page, fault in zip(pages, faults) if fault]
        self.assertFalse(bool(faults), "\n\n" + "\n\n".join(faults))


class WrongBlocks(CommandTest):
    def test_each_is_caught(self):
        for number, (page, says) in enumerate([
            ("```\nwords\n```", "nothing checks"),
            ("```sh\ntrue\n", "not closed"),
            ("```sh\ndiorama chek && true\ntrue\n```", "unknown command"),
            ("```sh\nmake rnu\n```", "no target"),
            ("```toml\n[[sectors]]\n```", "error"),
            ("```grammar\nA := box\nB := box\n```", "warning"),
            ("```c\nint f(void) { return dio_nothing(); }\n```", "dio_nothing"),
            ("```lua\nprint(1)\n```", "no world"),
            ("```console\n$ diorama --version\ndiorama 99\n```", "prints"),
            ("<!-- ouptut: true -->\n```text\n```", "unknown notes"),
        ]):
            self.assertIn(says, follow_page(page, self.folder / str(number)) or "", page)


class Links(unittest.TestCase):
    def test_every_link_and_picture_exists(self):
        broken = []
        for page in PAGES:
            for path, anchor in links_of(page):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors_of(target)):
                    broken.append(f"{page}: {path}#{anchor}")
        self.assertEqual(broken, [])

    def test_every_page_and_picture_can_be_reached_from_the_readme(self):
        reached = [Path("README.md").resolve()]
        for page in reached:
            if page.suffix == ".md" and page.exists():
                reached += {(page.parent / path).resolve() for path, _ in links_of(page)} - set(reached)
        self.assertEqual([str(path) for path in Path("docs").rglob("*.*") if path.resolve() not in reached], [])


class References(CommandTest):
    def test_they_are_current(self):
        subprocess.run([sys.executable, "scripts/write_reference.py", DIORAMA, self.folder], check=True)
        fresh = {path.name: path.read_text() for path in self.folder.iterdir()}
        kept = {path.name: path.read_text() for path in Path("docs/reference").iterdir()}
        self.assertEqual([name for name in fresh | kept if fresh.get(name) != kept.get(name)], [], "run `make reference`")

    def test_they_name_every_key_and_every_name_in_the_headers(self):
        for kind in ("sector", "level2d", "terrain", "animator"):
            keys = re.findall(r'"([^"]+)": ?\{\s*"description": ?"', self.diorama("schema", kind).stdout)
            page = Path(f"docs/reference/{kind}.md").read_text()
            self.assertGreater(len(keys), 30)
            self.assertEqual([key for key in keys if f"| `{key}` |" not in page], [])
        headers = "".join(path.read_text() for path in Path("include/diorama").iterdir())
        names = set(re.findall(r"\b(?:dio_|Dio|DIO_)\w+", headers)) - {"DIO_API", "DIO_LINKAGE"}
        self.assertEqual(names - set(re.findall(r"\w+", Path("docs/reference/c.md").read_text())), set())


if __name__ == "__main__":
    unittest.main()
