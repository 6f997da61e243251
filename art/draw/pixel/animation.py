"""Packs clips into a sheet and writes the `.anim.json` file that plays them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .image import Image

COLUMNS = 8
PARAMETERS: dict[str, object] = {"speed": 0, "velY": 0, "facing": 0, "grounded": True} | dict.fromkeys(
    ("crouching", "skidding", "attacking", "dashing", "holding", "chasing", "dead", "won"), False
)


@dataclass
class Clip:
    frames: Sequence[Image]
    fps: float = 8
    durations: Sequence[float] = ()
    loop: bool = True
    footfalls: Sequence[int] = ()


@dataclass
class Animation:
    """`rules` gives each state's condition. Exactly one must hold at any time, so no state can stick or flicker."""

    clips: dict[str, Clip]
    rules: dict[str, str] = field(default_factory=dict)

    def frames(self) -> list[Image]:
        return list({tuple(frame.pixels): frame for clip in self.clips.values() for frame in clip.frames}.values())

    def sheet(self) -> Image:
        frames = self.frames()
        width, height = frames[0].width, frames[0].height
        sheet = Image(width * min(len(frames), COLUMNS), height * -(-len(frames) // COLUMNS))
        for i, frame in enumerate(frames):
            sheet.paste(frame, i % COLUMNS * width, i // COLUMNS * height)
        return sheet

    def text(self, image: str) -> str:
        frames = self.frames()
        size = json.dumps({"w": frames[0].width, "h": frames[0].height})
        parts = [f'"version": 1, "image": "{image}", "grid": {size}, "blendTime": 0']
        used = re.findall(r"\w+", " ".join(self.rules.values()))
        if used:
            values = [f'"{name}": {json.dumps(value)}' for name, value in PARAMETERS.items() if name in used]
            parts.append(_block('"parameters": {', [", ".join(values)], "}"))
        clips = [f'"{name}": {json.dumps(_fields(clip, frames))}' for name, clip in self.clips.items()]
        parts.append(_block('"clips": {', [line.replace(' "events"', '\n      "events"') for line in clips], "}"))
        if self.rules:
            states = [f'"{name}": {{}}' for name in self.clips]
            parts.append(_block('"states": {', [", ".join(states[i : i + 5]) for i in range(0, len(states), 5)], "}"))
            parts.append(_block('"any": [', [json.dumps({"to": k, "when": v}) for k, v in self.rules.items()], "]"))
        return "{\n  " + ",\n  ".join(parts) + "\n}\n"


Sprite = Image | Animation


def looping(frames: Sequence[Image], fps: float = 8, durations: Sequence[float] = ()) -> Animation:
    return Animation({"idle": Clip(frames, fps, durations)})


def once(frames: Sequence[Image], fps: float) -> Animation:
    return Animation({"play": Clip(frames, fps, loop=False)})


def ranked(flags: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    """Rules in which each of `flags` overrides all that follow, and `others`, which exclude each other, come last.

    A flag may list several states, as in `{"attacking": "attack_up attack_down"}`; `others` then tells them apart.
    """
    rules: dict[str, str] = {}
    guards: list[str] = []
    for flag, states in flags.items():
        for state in states.split():
            rules[state] = " && ".join([flag, *([others[state]] if state in others else []), *guards])
        guards.insert(0, f"!{flag}")
    for state, when in others.items():
        rules.setdefault(state, " && ".join([when, *guards] if when else guards))
    return rules


def _fields(clip: Clip, sheet: list[Image]) -> dict[str, object]:
    pictures = [frame.pixels for frame in sheet]
    fields: dict[str, object] = {"frames": [pictures.index(frame.pixels) for frame in clip.frames]}
    if clip.durations:
        fields["durations"] = list(clip.durations)
    elif len(clip.frames) > 1:
        fields["fps"] = clip.fps
    if not clip.loop:
        fields["loop"] = False
    if clip.footfalls:
        fields["events"] = [{"frame": frame, "name": "step"} for frame in clip.footfalls]
    return fields


def _block(opening: str, lines: list[str], closing: str) -> str:
    return f"{opening}\n    " + ",\n    ".join(lines) + f"\n  {closing}"
