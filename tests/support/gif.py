"""A GIF decoder written from the format's description."""

import struct
from pathlib import Path


def unpack(data, least_bits):
    clear = 1 << least_bits
    out, number, held, table, last, bits = bytearray(), 0, 0, [], None, least_bits + 1
    for byte in data:
        number, held = number | byte << held, held + 8
        while held >= bits:
            code, number, held = number & (1 << bits) - 1, number >> bits, held - bits
            if code == clear:
                table, last, bits = [bytes([i & 255]) for i in range(clear + 2)], None, least_bits + 1
                continue
            if code == clear + 1:
                return out
            entry = table[code] if code < len(table) else last + last[:1]
            if last and len(table) < 4096:
                table.append(last + entry[:1])
            out += entry
            last, bits = entry, min(max(len(table).bit_length(), least_bits + 1), 12)
    return out


def read_gif(path):
    """A list of (hundredths of a second, rows of (red, green, blue)), and whether it loops."""
    data = Path(path).read_bytes()
    width, height, flags = struct.unpack("<HHB", data[6:11])
    assert data[:6] == b"GIF89a" and not flags & 0x80
    at, frames, rows, delay = 13, [], [[None] * width for _ in range(height)], 0

    def blocks():
        nonlocal at
        joined = b""
        while data[at]:
            joined, at = joined + data[at + 1 : at + 1 + data[at]], at + 1 + data[at]
        at += 1
        return joined

    while data[at] != 0x3B:
        if data[at] == 0x21:
            label, at = data[at + 1], at + 2
            body = blocks()
            if label == 0xF9:
                assert not body[0] & 1
                delay = body[1] | body[2] << 8
            continue
        left, top, across, down, flags = struct.unpack("<4HB", data[at + 1 : at + 10])
        size = 3 * (2 << (flags & 7))
        colors = list(zip(*(data[at + 10 + i : at + 10 + size : 3] for i in range(3))))
        least_bits, at = data[at + 10 + size], at + 11 + size
        indices = unpack(blocks(), least_bits)
        rows = [row[:] for row in rows]
        for y in range(down):
            rows[top + y][left : left + across] = [colors[i] for i in indices[y * across : (y + 1) * across]]
        frames.append((delay, rows))
    return frames, b"NETSCAPE2.0" in data
