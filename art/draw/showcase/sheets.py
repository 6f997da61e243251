"""Frames packed into a sheet, with the animator that plays it."""

import json
from collections.abc import Mapping, Sequence

from pixel.image import Image

Clips = Mapping[str, tuple[float, Sequence[Image]]]  # by name: frames a second, and the frames


def sheet_files(name: str, clips: Clips, *lines: str) -> dict[str, bytes]:
    """Each clip is a row. `lines` are more of the animator's keys."""
    first = next(iter(clips.values()))[1][0]
    width, height, columns = first.width, first.height, max(len(frames) for _, frames in clips.values())
    sheet = Image(width * columns, height * len(clips))
    entries = []
    for row, (clip, (fps, frames)) in enumerate(clips.items()):
        for column, frame in enumerate(frames):
            sheet.paste(frame, column * width, row * height)
        numbers = [row * columns + column for column in range(len(frames))]
        entries.append(f'    "{clip}": {json.dumps({"frames": numbers, "fps": fps})}')
    head = f'"image": "{name}.png", "grid": {{"w": {width}, "h": {height}}}, "blendTime": 0'
    keys = [head, '"clips": {\n' + ",\n".join(entries) + "\n  }", *lines]
    return {f"{name}.png": sheet.png(), f"{name}.anim.json": ("{\n  " + ",\n  ".join(keys) + "\n}\n").encode()}


def switched(parameter: str, off: str, on: str) -> tuple[str, ...]:
    """The keys of an animator that plays `on` while a number is not 0."""
    return (
        f'"parameters": {{"{parameter}": 0}}',
        '"states": {\n'
        f'    "{off}": {{"transitions": [{{"to": "{on}", "when": "{parameter} != 0"}}]}},\n'
        f'    "{on}": {{"transitions": [{{"to": "{off}", "when": "{parameter} == 0"}}]}}\n  }}',
    )
