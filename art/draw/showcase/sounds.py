"""Two tunes that loop, and a few noises. Like the built-in sounds, they keep to D major pentatonic."""

from island.sounds import looped
from sound.synth import FLUTE, PURE, REED, Sound, hiss, mix, tone, tune, wav


def shore() -> Sound:
    air = (
        "F#4 - A4 B4 - A4 D5 - - B4 A4 - F#4 - A4 E4 - D4 E4 - - - - - "
        "F#4 - A4 B4 - D5 E5 - - D5 B4 - A4 - F#4 E4 - F#4 D4 - - - - -"
    )
    harp = "D3 A3 D4 D3 A3 D4 B2 F#3 B3 B2 F#3 B3 D3 A3 D4 D3 A3 D4 A2 E3 A3 A2 E3 A3 " * 2
    return looped(mix((0, 1, tune(air, 0.36, 1.1, FLUTE)), (0, 0.55, tune(harp, 0.36, 0.9))), 48 * 0.36)


def deep() -> Sound:
    bells = tune("B4 - F#4 - D5 - B4 A4 F#4 - - - E4 - - - B4 - F#4 - E5 - D5 A4 B4 - - - - - - -", 0.45, 1.2)
    bass = tune("B2 B2 D3 A2 B2 B2 E3 F#3", 1.8, 2.6, FLUTE)
    return looped(mix((0, 0.7, bells), (0.675, 0.22, bells), (0, 0.9, bass)), 32 * 0.45)


def sound_files() -> dict[str, bytes]:
    clicks = [(0.05 * i, 0.5, hiss(1700, 1200, 0.025)) for i in range(3)]
    sounds = {
        "shore": (0.3, shore()),
        "deep": (0.3, deep()),
        "bleat": (0.45, mix((0, 1, tone(520, 440, 0.5, (0.6, 1, 0.7, 0.5, 0.3), 1, 0.06)))),
        "lever": (0.55, mix(*clicks, (0.16, 1, tone(170, 80, 0.14, REED, 4)))),
        "rumble": (0.6, mix((0, 1, hiss(110, 170, 1.4, 0.15, 0.5)), (0, 0.35, tone(62, 74, 1.4, REED, 0.5, 0.08)))),
        "firework": (0.45, mix((0, 1, tone(110, 45, 0.3, PURE, 4)), (0, 0.8, hiss(1500, 300, 0.8, 0.002, 5)))),
    }
    return {f"sounds/{name}.wav": wav(sound, peak) for name, (peak, sound) in sounds.items()}
