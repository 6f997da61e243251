"""Every sound effect. The tuneful ones keep to D major pentatonic, so they agree when they overlap."""

from .synth import CHIME, FLUTE, PURE, REED, Sound, hiss, mix, tone, tune, wav


def _sounds() -> dict[str, tuple[float, Sound]]:
    """The peak level and the samples of each."""
    rubble = [(0.05 * i, 0.8 - 0.14 * i, hiss(1700 - 230 * i, 600, 0.09)) for i in range(5)]
    fanfare = tune("A4 D5 E5 - F#5 E5 A5 - B5 - D6", 0.1, 0.45)
    bass = tune("D4 - B3 - A3 D4", 0.2, 0.5, FLUTE)
    lament = tune("B4 A4 F#4 E4", 0.13, 0.26, REED)
    shimmer = tune("D5 E5 A5 B5 E6 B5 A5", 0.06, 0.28, PURE)
    return {
        "jump": (0.42, mix((0, 1, tone(250, 620, 0.15)), (0, 0.2, hiss(700, 1500, 0.06)))),
        "land": (0.32, mix((0, 1, tone(150, 70, 0.08, FLUTE, 3)), (0, 0.5, hiss(600, 250, 0.07)))),
        "step": (0.11, mix((0, 1, hiss(800, 400, 0.045)), (0, 0.5, tone(190, 130, 0.035, PURE)))),
        "coin": (0.42, tune("A5 F#6 D6", 0.04, 0.2)),
        "bump": (0.5, mix((0, 1, tone(210, 115, 0.11, REED, 3.5)), (0, 0.4, hiss(900, 400, 0.04)))),
        "shatter": (0.55, mix((0, 0.7, tone(170, 60, 0.14, REED)), *rubble)),
        "sprout": (0.38, tone(294, 880, 0.4, FLUTE, 0.8, 0.05)),
        "powerup": (0.5, mix((0, 1, tune("D5 A4 E5 B4 F#5 A5 D6", 0.055, 0.22)), (0, 0.4, tone(147, 294, 0.45)))),
        "life": (0.5, tune("B5 A5 F#5 A5 - E6 D6", 0.07, 0.28)),
        "stomp": (0.55, mix((0, 1, tone(420, 110, 0.08)), (0.06, 0.7, tone(200, 470, 0.1)))),
        "knockout": (0.55, mix((0, 0.9, hiss(1600, 500, 0.08)), (0.01, 1, tone(740, 190, 0.22, REED, 2.5, 0.04)))),
        "hurt": (0.5, mix((0, 1, tone(470, 330, 0.11, REED)), (0.1, 1, tone(350, 170, 0.19, REED, 2, 0.05)))),
        "die": (0.5, mix((0, 1, lament), (0.52, 0.9, tone(247, 215, 0.42, REED, 2, 0.02)))),
        "win": (0.6, mix((0, 1, fanfare), (0, 0.6, bass), (1, 0.5, tune("F#5", 0, 0.5)))),
        "attack": (0.42, mix((0, 1, hiss(1900, 600, 0.16, 0.04, 2)), (0.02, 0.1, tone(1760, 1480, 0.13, CHIME)))),
        "throw": (0.32, mix((0, 1, hiss(450, 1300, 0.15, 0.05, 1.5)), (0, 0.3, tone(300, 480, 0.12, PURE)))),
        "fire": (0.45, mix((0, 1, hiss(1400, 300, 0.24, 0.01)), (0, 0.6, tone(620, 160, 0.17)))),
        "dash": (0.42, mix((0, 1, hiss(350, 1800, 0.28, 0.05, 1.5)), (0, 0.25, tone(130, 330, 0.22)))),
        "portal": (0.42, mix((0, 1, shimmer), (0, 0.5, tone(220, 440, 0.6, PURE, 1, 0.03)))),
        "talk": (0.32, mix((0, 1, tone(440, 494, 0.06)), (0.075, 1, tone(400, 370, 0.08)))),
        "drop": (0.42, mix((0, 1, tone(520, 190, 0.09, PURE)), (0.07, 0.4, tone(260, 330, 0.06, PURE)))),
    }


def sound_files() -> dict[str, bytes]:
    """By their paths under `art/`."""
    return {f"sounds/{name}.wav": wav(sound, peak) for name, (peak, sound) in _sounds().items()}
