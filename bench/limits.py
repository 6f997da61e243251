"""How long input past each limit takes to be refused, under a cap of 1 GiB and 10 s. Usage: limits.py DIORAMA"""

import os
import re
import resource
import sys
import tempfile
import time
from pathlib import Path

from support.past_limits import CASES, PLAIN_ROOM, Case


def seconds_for(case: Case, diorama: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        case.write(Path(folder))
        started = time.perf_counter()
        done = case.run(diorama, Path(folder))
        seconds = time.perf_counter() - started
    if done.returncode != case.status or not re.search(case.says, done.stdout + done.stderr):
        sys.exit(f"{case.name()} was not refused as it should be")
    return seconds


def main(diorama: str) -> None:
    baseline = min(seconds_for(Case("none", {"a.toml": PLAIN_ROOM}, "ok", status=0), diorama) for _ in range(5))
    print(f"Checking a sound level of one room takes {baseline * 1e3:.0f} ms.\n")
    print("| Past the limit of | Inputs | The slowest, ms | Times that check | Most MiB so far |\n|---|---|---|---|---|")
    for limit in dict.fromkeys(case.limit.split()[0] for case in sorted(CASES, key=lambda case: case.is_runaway)):
        times = [seconds_for(case, diorama) for case in CASES if case.limit.split()[0] == limit]
        slowest, peak = max(times), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"| {limit} | {len(times)} | {slowest * 1e3:.0f} | {slowest / baseline:.1f} | {peak:.0f} |")


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
