"""Lays pieces of scenery out on a grid of tiles and keeps the list of what is where."""

from .image import Image

TILE = 16
COLUMNS = 16


class TileSheet:
    def __init__(self, rows: int) -> None:
        self.image = Image(COLUMNS * TILE, rows * TILE)
        self._entries: list[tuple[int, str]] = []
        self._taken: set[int] = set()

    def put(self, column: int, row: int, what: str, *pieces: Image) -> None:
        """Pieces go side by side. One that does not fill whole tiles stands at the bottom centre of them."""
        first = row * COLUMNS + column + 1
        across = down = 0
        for piece in pieces:
            wide, down = -(-piece.width // TILE), -(-piece.height // TILE)
            left = (column + across) * TILE + (wide * TILE - piece.width) // 2
            self.image.paste(piece, left, (row + down) * TILE - piece.height)
            across += wide
        tiles = {first + j * COLUMNS + i for j in range(down) for i in range(across)}
        if tiles & self._taken or column + across > COLUMNS or (row + down) * TILE > self.image.height:
            raise ValueError(f"no room for: {what}")
        self._taken |= tiles
        starts = range(first, first + down * COLUMNS, COLUMNS)
        numbers = ", ".join(f"{start}-{start + across - 1}" if across > 1 else str(start) for start in starts)
        self._entries.append((first, f"| {numbers} | {what} |"))

    def table(self) -> str:
        return "\n".join(["| Tiles | Picture |", "|---|---|", *(line for _, line in sorted(self._entries))])
