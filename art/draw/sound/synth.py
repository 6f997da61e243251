"""A few soft voices, a mixer and WAV output."""

import io
import math
import random
import wave

RATE = 11025
Sound = list[float]
# The strength of each harmonic.
PURE = (1.0,)
FLUTE = (1.0, 0.25, 0.12)
REED = (1.0, 0.0, 0.33, 0.0, 0.16)
CHIME = (1.0, 0.4, 0.0, 0.15)


def pitch(note: str) -> float:
    """Of a name such as "A4" or "F#5", in hertz."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + ("#" in note) + 12 * int(note[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def _envelope(i: int, count: int, attack: float, decay: float) -> float:
    """It starts and ends at zero, so nothing clicks."""
    return min(i / (attack * RATE), 1) * math.exp(-decay * i / count) * min((count - 1 - i) / (count * 0.25), 1)


def tone(
    start: float, end: float, seconds: float, voice: tuple[float, ...] = FLUTE, decay: float = 2, vibrato: float = 0
) -> Sound:
    """Glides from one frequency to another."""
    count, phase, samples = round(seconds * RATE), 0.0, []
    for i in range(count):
        hertz = start * math.pow(end / start, i / count) * (1 + vibrato * math.sin(math.tau * 16 * i / RATE))
        phase += math.tau * hertz / RATE
        # Harmonics near half the sample rate would fold back as whistles.
        value = sum(gain * math.sin(n * phase) for n, gain in enumerate(voice, 1) if n * max(start, end) < RATE * 0.42)
        samples.append(value * _envelope(i, count, 0.004, decay))
    return samples


def hiss(start: float, end: float, seconds: float, attack: float = 0.003, decay: float = 3) -> Sound:
    """Noise through a band-pass filter whose centre glides from one frequency to another (at most 2000 Hz)."""
    source = random.Random(round(start + end))
    count, low, band, samples = round(seconds * RATE), 0.0, 0.0, []
    for i in range(count):
        step = 2 * math.sin(math.pi * start * math.pow(end / start, i / count) / RATE)
        low += step * band
        band += step * (source.random() * 2 - 1 - low - 0.7 * band)
        samples.append(band / math.sqrt(step) * _envelope(i, count, attack, decay))
    return samples


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Each part is a starting time, a gain and a sound."""
    samples = [0.0] * max(round(time * RATE) + len(sound) for time, _, sound in parts)
    for time, gain, sound in parts:
        for i, value in enumerate(sound, round(time * RATE)):
            samples[i] += gain * value
    return samples


def tune(notes: str, beat: float, ring: float, voice: tuple[float, ...] = CHIME) -> Sound:
    """One note to a beat, each sounding for `ring` seconds. A dash is a rest."""
    played = [(i * beat, pitch(note)) for i, note in enumerate(notes.split()) if note != "-"]
    return mix(*((time, 1, tone(hertz, hertz, ring, voice, 3.5)) for time, hertz in played))


def wav(sound: Sound, peak: float) -> bytes:
    scale = 127 * peak / max(abs(value) for value in sound)
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        # RIFF chunks have an even length.
        file.writeframes(bytes(128 + round(value * scale) for value in sound + [0] * (len(sound) % 2)))
    return buffer.getvalue()
