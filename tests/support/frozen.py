"""The files kept from each release, and all that the command can tell of one."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.cli import DIORAMA

RELEASES = sorted(Path("tests/frozen").resolve().glob("*.*/"))


def told(*words, **options):
    done = subprocess.run([DIORAMA, *map(str, words)], capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, f"{words}\n{done.stderr}{done.stdout[:2000]}"
    return done.stdout


def observe(world, walk, saves, **options):
    """Its counts and warnings, its state after a walk, and where a 3D world has put things."""
    with tempfile.TemporaryDirectory() as scratch:
        checked = json.loads(told("check", world, "--json", **options))
        shutil.copytree(saves, f"{scratch}/saves")
        play = ["--headless", "--steps", 100, "--dump", "--input", walk, "--saves", f"{scratch}/saves"]
        seen = {"kind": checked["kind"], "stats": checked["stats"],
                "warnings": [[each["code"], each["line"]] for each in checked["diagnostics"]],
                "played": json.loads(told("play", world, *play, **options))}
        del seen["played"]["file"], seen["played"]["visits"]
        if checked["kind"] in ("terrain", "grammar"):
            told("export", world, "-o", f"{scratch}/list.json", **options)
            seen |= json.loads(Path(scratch, "list.json").read_text("utf-8"))
    return seen


def options():
    """Each command with each of its options, as "render --size"."""
    commands = re.findall(r"^  ([a-z]+)  ", told("--help"), re.M)
    return {f"{command} {option}" for command in commands for option in re.findall(r"(?<=[ ,])--?[a-z][a-z-]*", told(command, "--help"))}


def keys():
    """Each key of each kind's schema, with the keys that lead to it."""
    def walk(schema, path):
        for key, inner in schema.items() if isinstance(schema, dict) else enumerate(schema) if isinstance(schema, list) else ():
            if key in ("properties", "$defs"):
                for name, value in inner.items():
                    yield f"{path} {name}"
                    yield from walk(value, f"{path} {name}")
            else:
                yield from walk(inner, path)

    return {key for kind in ("sector", "terrain", "level2d", "animator") for key in walk(json.loads(told("schema", kind)), kind)}


def symbols(*libraries):
    """What these export."""
    table = subprocess.run(["readelf", "--wide", "--syms", *libraries], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r" (?:FUNC|OBJECT) +GLOBAL +DEFAULT +\d+ ([a-zA-Z]\w*)", table))
