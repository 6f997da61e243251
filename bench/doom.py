"""Frame times beside dsda-doom's, on Freedoom at 1920x1080. The method is in docs/speed.md."""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median

from peer import dsda

SIZE = "1920x1080"
ALL = [f"E{episode}M{number}" for episode in range(1, 5) for number in range(1, 10)] + [f"MAP{n:02}" for n in range(1, 33)]
# Each game's first map, and the ten with the most lines.
USUAL = ["E1M1", "E1M5", "E1M7", "E2M5", "E3M9", "E4M2", "E4M7", "MAP01", "MAP12", "MAP15", "MAP25", "MAP28"]
LARGEST = "MAP12"


@dataclass
class Times:
    """A median for each round, in ms."""

    peer: list[float] = field(default_factory=list)
    peer_cpu: list[float] = field(default_factory=list)
    one: list[float] = field(default_factory=list)
    two: list[float] = field(default_factory=list)
    tail: list[float] = field(default_factory=list)  # the 99th percentile over the median


def base_of(level: str, folder: Path) -> Path:
    return folder / ("freedoom2.wad" if level.startswith("MAP") else "freedoom1.wad")


def our_turn(diorama: Path, base: Path, pwad: Path, threads: int) -> dict[str, float]:
    words = [str(diorama), "bench", str(pwad), "--base", str(base), "--size", SIZE, "--fov", str(dsda.FOV), "--json"]
    words += ["--frames", str(dsda.TURN), "--threads", str(threads)]
    times: dict[str, float] = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["frame_ms"]
    return times


def run_round(options: argparse.Namespace, level: str, folder: Path, times: Times) -> None:
    base = base_of(level, options.freedoom)
    pwad = dsda.write_without_monsters(folder / "map.wad", dsda.map_lumps(base, level))
    frames = dsda.turn(options.shim, base, pwad, level, SIZE, dsda.TURN + 4)[-dsda.TURN :]
    times.peer.append(median(wall for wall, _ in frames))
    times.peer_cpu.append(median(cpu for _, cpu in frames))
    one = our_turn(options.diorama, base, pwad, 1)
    times.one.append(one["median"])
    times.tail.append(one["p99"] / one["median"])
    times.two.append(our_turn(options.diorama, base, pwad, 2)["median"])


def report(results: dict[str, Times]) -> None:
    print(f"{'map':8}{'dsda-doom':>10}{'its CPU':>9}{'1 thread':>10}{'ratio':>7}{'2 threads':>11}{'ratio':>7}{'p99/median':>12}")
    ratios: tuple[list[float], list[float]] = ([], [])
    for level, times in results.items():
        # Each ratio is of neighbours in time, which a busy spell on the machine hits alike.
        for found, ours in zip(ratios, (times.one, times.two)):
            found.append(median(peer / own for peer, own in zip(times.peer, ours)))
        print(
            f"{level:8}{median(times.peer):10.2f}{median(times.peer_cpu):9.2f}{median(times.one):10.2f}{ratios[0][-1]:7.2f}"
            f"{median(times.two):11.2f}{ratios[1][-1]:7.2f}{median(times.tail):12.2f}"
        )
    print(f"{'geometric mean':37}{geometric_mean(ratios[0]):7.2f}{geometric_mean(ratios[1]):18.2f}")
    tail = max(median(times.tail) for times in results.values())
    print(f"{'worst':37}{min(ratios[0]):7.2f}{min(ratios[1]):18.2f}{tail:12.2f}")


def time_first_frame(options: argparse.Namespace, folder: Path) -> None:
    words = [str(options.diorama), "render", str(base_of(LARGEST, options.freedoom)), "--level", LARGEST]
    seconds = []
    for _ in range(9):
        started = time.perf_counter()
        subprocess.run([*words, "--size", SIZE, "-o", str(folder / "first.png")], capture_output=True, check=True)
        seconds.append(time.perf_counter() - started)
    print(f"{LARGEST}, from the command to a PNG of its first frame: {median(seconds):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=USUAL, help='maps, or "all"')
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--diorama", type=Path, default=Path("build/diorama"))
    parser.add_argument("--shim", type=Path, default=Path("build/libpeer_shim.so"))
    parser.add_argument("--freedoom", type=Path, default=Path("/usr/share/games/doom"), help="the folder of its WADs")
    options = parser.parse_args()
    if not dsda.PROGRAM or not base_of(LARGEST, options.freedoom).exists():
        print("Skipped: dsda-doom or Freedoom is not installed")
        return
    results = {level: Times() for level in (ALL if options.levels == ["all"] else options.levels)}
    print(f"{SIZE}; {options.rounds} rounds of a full turn at each map's start. Medians, in ms.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.rounds):
            for level, times in results.items():
                run_round(options, level, Path(folder), times)
        report(results)
        time_first_frame(options, Path(folder))


if __name__ == "__main__":
    main()
