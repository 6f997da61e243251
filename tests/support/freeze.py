"""Records what a release promises, beside its worlds and its program. It needs clang.
Usage: PYTHONPATH=tests python3 -m support.freeze tests/frozen/VERSION WORLD..."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support import frozen
from support.cli import DIORAMA

HEADERS = "#include <diorama/diorama.h>\n#include <diorama/opengl.h>\n"
PREAMBLE = f"""/* Everything that this release declared. It stops compiling if any of it changes. Written by support/freeze.py. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
{HEADERS}
#define TYPE(name, ...) _Static_assert(__builtin_types_compatible_p(__typeof__(name), __VA_ARGS__), #name)
#define FIELD(Struct, offset, name, ...) TYPE(((Struct *)0)->name, __VA_ARGS__); _Static_assert(sizeof(void *) != 8 || offsetof(Struct, name) == offset, #name)
#define VALUE(name, value) _Static_assert(name == value, #name)
"""


def declarations():
    dump = subprocess.run("clang -std=c17 -Iinclude -fsyntax-only -Xclang -ast-dump=json -x c -".split(), input=HEADERS, capture_output=True, text=True, check=True)
    prints = []
    for node in json.loads(dump.stdout)["inner"]:
        name, kind = node.get("name", ""), node["kind"]
        if name.lower().startswith("dio") and kind in ("FunctionDecl", "TypedefDecl") and not re.match("struct|enum", node["type"]["qualType"] if kind == "TypedefDecl" else ""):
            prints.append(f'puts("TYPE({name}, {node["type"]["qualType"]});");')
        for inner in node.get("inner", []):
            if inner["kind"] == "FieldDecl" and name.startswith("Dio"):
                prints.append(f'printf("FIELD({name}, %zu, {inner["name"]}, {inner["type"]["qualType"]});\\n", offsetof({name}, {inner["name"]}));')
            if inner["kind"] == "EnumConstantDecl":
                prints.append(f'printf("VALUE({inner["name"]}, %d);\\n", {inner["name"]});')
    with tempfile.TemporaryDirectory() as scratch:
        program = f"{HEADERS}#include <stdio.h>\nint main(void) {{{''.join(prints)}}}"
        subprocess.run(["clang", "-Iinclude", "-x", "c", "-", "-o", f"{scratch}/print"], input=program, text=True, check=True)
        lines = subprocess.run(f"{scratch}/print", capture_output=True, text=True, check=True).stdout
    macros = re.findall(r"^#define (DIO_\w+)", "".join(path.read_text() for path in sorted(Path("include/diorama").iterdir())), re.M)
    needed = " || \\\n    ".join(f"!defined({macro})" for macro in dict.fromkeys(macros))
    return f"{PREAMBLE}\n{lines.replace('_Bool', 'bool')}\n#if {needed}\n#error a macro has gone\n#endif\n// NOLINTEND(bugprone-macro-parentheses)\n"


release = Path(sys.argv[1])
worlds = release / "worlds"
seen = {name: frozen.observe(name, "walk.txt", worlds / "saves", cwd=worlds) for name in sys.argv[2:]}
(release / "expected.json").write_text("{\n" + ",\n".join(f'"{name}": {json.dumps(each)}' for name, each in seen.items()) + "\n}\n")
libraries = Path(DIORAMA).parent.glob("libdiorama*.so")
for name, items in ("options", frozen.options()), ("keys", frozen.keys()), ("symbols", frozen.symbols(*libraries)):
    (release / f"{name}.txt").write_text("".join(f"{item}\n" for item in sorted(items)))
(release / "declarations.c").write_text(declarations())
