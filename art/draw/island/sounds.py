"""The fire, the surf and the birds, which loop, and the hero's noises."""

from canvas import chance
from sound.synth import PURE, RATE, Sound, hiss, mix, tone, wav


def looped(sound: Sound, seconds: float) -> Sound:
    """What runs past the end is heard at the start."""
    count = round(seconds * RATE)
    return [sum(sound[i::count]) for i in range(count)]


def sound_files() -> dict[str, bytes]:
    pops = [
        (2.5 * chance(i), chance(i, 1) ** 2, hiss(1200 + 790 * chance(i, 2), 1500, 0.02, 0.0005, 6)) for i in range(45)
    ]
    roar = [(0.5 * i, 0.05, hiss(180 + i, 240, 1.2, 0.4, 0)) for i in range(5)]
    waves = [
        (0, 1, hiss(260, 700, 3.4, 1.6, 0.6)),
        (1.5, 0.9, hiss(1500, 500, 4.4, 0.6, 2)),
        (3.5, 0.4, hiss(300, 220, 3, 1, 0)),
    ]
    calls = [(0.2 + 0.13 * i, 1.0, tone(2600 + 90 * i, 3500, 0.08, PURE)) for i in range(4)]
    calls += [(2.2 + 0.3 * i, 0.6, tone(3300, 2400 - 150 * i, 0.2, PURE, 1, 0.03)) for i in range(3)]
    bubbles = [(0.08 + 0.06 * i, 0.25, tone(300 + 500 * chance(i), 1100, 0.05, PURE)) for i in range(6)]
    sounds = {
        "fire": (0.8, looped(mix(*pops, *roar), 2.5)),
        "surf": (0.8, looped(mix(*waves), 5)),
        "birds": (0.5, looped(mix(*calls), 5.3)),
        "step": (0.3, mix((0, 1, hiss(900, 400, 0.07, 0.008)), (0, 0.6, tone(130, 80, 0.05, PURE)))),
        "jump": (0.35, mix((0, 1, hiss(400, 1300, 0.16, 0.03)), (0, 0.5, tone(200, 380, 0.12, PURE)))),
        "land": (0.5, mix((0, 1, tone(120, 55, 0.11, PURE, 3)), (0, 0.6, hiss(700, 250, 0.12)))),
        "splash": (0.6, mix((0, 1, hiss(1900, 600, 0.55, 0.02)), *bubbles)),
    }
    return {f"{name}.wav": wav(sound, peak) for name, (peak, sound) in sounds.items()}
