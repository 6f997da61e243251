#!/usr/bin/env python3
"""Writes docs/reference: a page for each kind's schema, and one for the C API.

Usage: scripts/write_reference.py DIORAMA [FOLDER]
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by `make reference` from {}. -->"
NO_BOUND = 1e6  # a limit this far out is one that every number has

Schema = dict[str, Any]


def prose(text: str) -> str:
    """Text that Markdown leaves as it is."""
    parts = re.split(r"(`[^`]*`)", text)
    return "".join(part if part.startswith("`") else re.sub(r"([*<\[\\])", r"\\\1", part) for part in parts)


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def table(headings: list[str], rows: list[str]) -> list[str]:
    return [row(*headings), "|" + "---|" * len(headings), *rows, ""] if rows else []


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def number_range(value: Schema) -> str:
    low, high = value.get("minimum", -NO_BOUND), value["maximum"]
    if "exclusiveMinimum" in value:
        return " above 0" + (f", up to {high:g}" if high < NO_BOUND else "")
    return (f" from {low:g}" if low > -NO_BOUND else "") + (f" to {high:g}" if high < NO_BOUND else "")


class SchemaPage:
    """A section for each table of keys, however many keys hold one."""

    def __init__(self, root: Schema) -> None:
        self.sections: list[tuple[str, Schema]] = []
        self.link(root)

    def link(self, value: Schema) -> str:
        heading = next((name for name, known in self.sections if known["properties"] == value["properties"]), None)
        if heading is None:
            alike = sum(known["title"] == value["title"] for _, known in self.sections)
            heading = value["title"] + (f" {alike + 1}" if alike else "")
            self.sections.append((heading, value))
        return f"[{heading}](#{anchor(heading)})"

    def describe(self, value: Schema) -> str:
        sort = value.get("type")
        if "enum" in value:
            return ", ".join(f"`{choice}`" if choice else "empty" for choice in value["enum"])
        if "properties" in value:
            return self.link(value)
        if sort == "object":
            return "named: " + self.describe(value["additionalProperties"])
        if sort == ["string", "array"]:
            return "name, or list of 2"
        if "items" in value:
            fewest, most = value.get("minItems"), value.get("maxItems")
            count = "list:" if most is None else f"{most} ×" if fewest == most else f"{fewest} or {most} ×"
            return f"{count} {self.describe(value['items'])}"
        if sort in ("number", "integer"):
            return str(sort) + number_range(value)
        return "colour" if "pattern" in value else "name" if isinstance(sort, list) else sort or "any"

    def lines(self) -> Iterator[str]:
        for heading, section in self.sections:  # describing one finds more
            rows = []
            for key, value in section["properties"].items():
                default = value.get("default", value.get("items", {}).get("default", ""))
                shown = "" if default == "" else f"`{default if isinstance(default, str) else short(default)}`"
                required = "required" if key in section["required"] else shown
                rows.append(row(f"`{key}`", self.describe(value), required, prose(value["description"])))
            yield from [f"## {heading}", "", *table(["Key", "Value", "Default", "Meaning"], rows)]


def short(value: float) -> str:
    return json.dumps(value) if isinstance(value, bool) else f"{value:.7g}"


def kind_page(kind: str, schema: Schema) -> list[str]:
    return [
        NOTICE.format("the kind's schema"),
        f"# Every key of `{kind}`",
        "",
        f"`diorama schema {kind}` prints the same as JSON Schema. [The first world](../start.md) leads to the page that explains them.",
        "",
        *SchemaPage(schema).lines(),
    ]


COMMENT = r"/\*(?:(?!\*/).)*\*/"
# A comment, a directive or a declaration; and then a comment on the same line, if there is one.
PIECE = re.compile(rf"(\s*)({COMMENT}|#(?:\\\n|[^\n])*?(?=\s*/\*|\n)|(?:\{{(?:{COMMENT}|[^}}])*\}}|[^;{{])+;)(?:[ ]*({COMMENT}))?", re.S)


def words_of(comment: str) -> str:
    return prose(" ".join(re.sub(r"^\s*\*", "", comment[2:-2], flags=re.M).split()))


def code(text: str) -> str:
    return "`" + " ".join(text.replace("\\\n", " ").removeprefix("DIO_API ").rstrip(";").split()) + "`"


@dataclass
class Group:
    """A comment, and the declarations under it up to an empty line, each with the comment beside it."""

    comment: str = ""
    declarations: list[tuple[str, str]] = field(default_factory=list)


def groups_in(text: str) -> list[Group]:
    groups = [Group()]
    for gap, piece, beside in PIECE.findall(text):
        if piece.startswith("/*"):
            groups.append(Group(words_of(piece)))
            continue
        if gap.count("\n") > 1:
            groups.append(Group())
        if not piece.startswith("#") or re.match(r"#define DIO_(?!API|LINKAGE)", piece):
            groups[-1].declarations.append((piece, words_of(beside) if beside else ""))
    return groups


def member_rows(body: str, is_enum: bool) -> Iterator[str]:
    if is_enum:
        body = re.sub(rf"({COMMENT})|([A-Z][^,/]*?)\s*(?:,|(?=/\*)|\Z)", lambda found: found[1] or found[2] + ";", body, flags=re.S)
    for group in groups_in(body + "\n"):
        if group.comment:
            yield row("", f"*{group.comment}*")
        yield from (row(code(member), beside) for member, beside in group.declarations)


def group_lines(group: Group) -> Iterator[str]:
    items: list[str] = []
    if group.comment:
        yield from [group.comment, ""]
    for declaration, beside in group.declarations:
        note = f": {beside}" if beside else ""
        if found := re.fullmatch(r"(?:typedef )?((struct|enum)[^{]*)\{(.*)\}[^}]*", declaration, re.S):
            rows = list(member_rows(found[3], found[2] == "enum"))
            yield from [*items, ""] if items else []
            yield from table([code(found[1]), beside], rows)
            items = []
        elif macro := re.match(r"#define (\w+(?:\([^)]*\))?)", declaration):
            items.append(f"- `{macro[1]}`, a macro{note}")
        else:
            items.append(f"- {code(declaration)}{note}")
    yield from [*items, ""] if items else []


def header_lines(path: Path) -> Iterator[str]:
    yield from [f"## {path.name}", ""]
    groups = [group for group in groups_in(path.read_text(encoding="utf-8")) if group.comment or group.declarations]
    for before, group in zip([Group(), *groups], groups):
        if before.declarations and not group.comment:  # or it would seem to fall under the comment before
            yield from ["---", ""]
        yield from group_lines(group)


def api_page() -> list[str]:
    headers = sorted((ROOT / "include/diorama").glob("*.h"), key=lambda path: (path.name != "api.h", path.name))
    return [
        NOTICE.format("include/diorama"),
        "# The C API",
        "",
        "[The C library](../library.md) says how to build with it. Include a header as `<diorama/world.h>`.",
        "",
        " · ".join(f"[{path.name}](#{anchor(path.name)})" for path in headers),
        "",
        *(line for path in headers for line in header_lines(path)),
    ]


def pages(diorama: str) -> dict[str, str]:
    found = {"c.md": api_page()}
    for folder in sorted(path for path in (ROOT / "src/kinds").iterdir() if path.is_dir()):
        done = subprocess.run([diorama, "schema", folder.name], capture_output=True, text=True, check=False)
        if done.returncode == 0:  # a kind whose text is a language of its own has none
            found[f"{folder.name}.md"] = kind_page(folder.name, json.loads(done.stdout))
    return {name: "\n".join(lines) for name, lines in found.items()}


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder = Path(sys.argv[2]) if len(sys.argv) == 3 else ROOT / "docs/reference"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pages(sys.argv[1]).items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
