"""The code blocks of a page, followed from top to bottom in a scratch folder as a reader would.

A block's language says what is done with it, and comments on the lines above its fence give it context:

    <!-- given: COMMAND -->         runs a shell command first
    <!-- file: NAME [OPTIONS] -->   saves it under that name; a world is checked with those options
    <!-- append: NAME -->           adds it to the end of that file, or with
    <!-- before: REGEX -->          in front of the first match there
    <!-- frame: NAME [OPTIONS] -->  puts it in place of the word BLOCK in a copy of tests/manual/NAME.in
    <!-- output: COMMAND -->        the command prints it, spacing apart; "..." stands for anything
"""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from support.cli import DIORAMA, FREEDOOM

ROOT = Path.cwd()
PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]
FENCE = re.compile(r"^((?:[ ]*<!--[^\n]*-->\n)*)([ ]*)(```+|~~~+)([^\n]*)\n(.*?)^\2\3$", re.M | re.S)
WORLDS = {"toml": "level.toml", "html": "scene.html", "xml": "scene.xml", "json": "level.json", "grammar": "city.grammar"}
NOTES = {"given", "file", "append", "before", "frame", "output"}


class Fault(Exception):
    pass


@dataclass
class Block:
    line: int
    language: str
    text: str
    notes: list


def blocks_of(text):
    for found in FENCE.finditer(text):
        body = re.sub(f"^{found[2]}", "", found[5], flags=re.M)
        yield Block(text.count("\n", 0, found.start(3)) + 1, found[4].strip(), body, re.findall(r"<!-- (\w+): (.*?) -->", found[1]))


class Reader:
    def __init__(self, folder, env):
        self.folder, self.unchecked = folder, {}
        self.env = env | {
            "PATH": f"{ROOT}/tests/manual/bin:{env['PATH']}",
            "REAL_PATH": env["PATH"],
            "DIORAMA": DIORAMA,
            "FREEDOOM": str(FREEDOOM),
            "ROOT": str(ROOT),
            "PYTHONPATH": f"{ROOT}/tests",
            "PYTHONDONTWRITEBYTECODE": "1",
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder / ".local/share"),
            "XDG_STATE_HOME": str(folder / ".local/state"),
            "XDG_CACHE_HOME": env.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # compiled shaders
        }
        (folder / "build").mkdir(parents=True)
        (folder / "build/diorama").symlink_to(ROOT / "tests/manual/bin/diorama")

    def shell(self, script, may_fail=False):
        if "examples/" in script and not (self.folder / "examples").exists():
            shutil.copytree(ROOT / "examples", self.folder / "examples")
        script = script.replace("/usr/share/games/doom/freedoom1.wad", '"$FREEDOOM"')
        # On a line of its own, `a && b` does not stop the shell when `a` fails.
        script = script.replace(" && ", " || exit 1; ")
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.folder, env=self.env, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        if (done.returncode and not may_fail) or "Sanitizer" in done.stdout:
            raise Fault(f"{script.strip()}\nended with {done.returncode}:\n{done.stdout[-3000:]}")
        return done.stdout

    def expect(self, command, shown):
        printed = self.shell(command, may_fail=True)
        pattern = ".*?".join(re.escape("".join(part.split())) for part in shown.split("..."))
        if not re.search(pattern, "".join(printed.split())):
            raise Fault(f"{command} prints:\n{printed[:3000]}")

    def check_saved(self):
        """Files are checked only when they are about to be used, since one may need another that follows it."""
        saved, self.unchecked = self.unchecked, {}
        for name, options in saved.items():
            path = self.folder / name
            if path.suffix == ".lua":
                self.check_script(path, options)
            elif path.suffix in (".c", ".cpp"):
                compiler = "cc -std=c17" if path.suffix == ".c" else "c++"
                self.shell(f'{compiler} -Wall -Wextra -Werror -Wno-missing-field-initializers -I "$ROOT/include" -fsyntax-only {name}')
            elif path.name == "CMakeLists.txt":
                self.shell(f"cmake -S {path.parent} -B {path.parent}/configured")
            elif path.suffix[1:] in WORLDS:
                self.check_world(name, options)

    def check_world(self, name, options):
        report = self.shell(f"diorama check {name} {options}")
        if "warning" in report:
            raise Fault(report)

    def check_script(self, path, options):
        worlds = [other for other in path.parent.glob(f"{path.stem}.*") if other.suffix[1:] in WORLDS]
        if not worlds and not any(re.search(rf"require\W+{path.stem}", other.read_text()) for other in self.folder.rglob("*.lua")):
            raise Fault(f"no world or script uses {path.name}")
        for world in worlds:
            self.check_world(world, options)
            played = self.shell(f"diorama play {world} {options}")
            if "error" in played:
                raise Fault(played)

    def save(self, words, text):
        name, *options = shlex.split(words)
        if name in self.unchecked:
            self.check_saved()
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        self.unchecked[name] = shlex.join(options)

    def append(self, words, text, before):
        old = (self.folder / words.split()[0]).read_text()
        place = re.search(before or r"\Z", old, re.M)
        if not place:
            raise Fault(f"{words} has nothing like {before}")
        self.unchecked.pop(words.split()[0], None)
        self.save(words, old[: place.start()] + text + old[place.start() :])

    def follow(self, block):
        notes = dict(block.notes)
        if notes.keys() - NOTES:
            raise Fault(f"unknown notes: {notes.keys() - NOTES}")
        for note, command in block.notes:
            if note == "given":
                self.shell(command)
        if "output" in notes:
            self.check_saved()
            self.expect(notes["output"], block.text)
        elif block.language == "console":
            self.check_saved()
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M):
                self.expect(command, shown) if shown else self.shell(command)
        elif block.language == "sh":
            self.check_saved()
            self.shell(block.text)
        elif "frame" in notes:
            frame = (ROOT / "tests/manual" / (notes["frame"].split()[0] + ".in")).read_text()
            self.save(notes["frame"], frame.replace("BLOCK", block.text))
        elif "append" in notes:
            self.append(notes["append"], block.text, notes.get("before"))
        elif block.language == "input":
            self.save(notes.get("file", "input.txt"), block.text)
            self.shell(f'diorama play "$ROOT/examples/starters/sector/level.toml" --input {notes.get("file", "input.txt")}')
        elif block.language in (*WORLDS, "c", "cpp", "cmake", "lua"):
            usual = WORLDS | {"c": "main.c", "cpp": "main.cpp", "cmake": "CMakeLists.txt", "lua": "script.lua"}
            self.save(notes.get("file", usual[block.language]), block.text)
        else:
            raise Fault(f'nothing checks a block of "{block.language}"; see {__name__}')


def follow_page(text, folder, env=os.environ):
    """Returns the first fault, or None."""
    reader, line = None, 0
    try:
        if re.search(r"^\s*(```|~~~)", FENCE.sub("", text), re.M):
            raise Fault("a fence is not closed")
        for block in blocks_of(text):
            reader, line = reader or Reader(folder, dict(env)), block.line
            reader.follow(block)
        if reader:
            reader.check_saved()
    except Fault as fault:
        return f"by line {line}: {fault}"
    return None
