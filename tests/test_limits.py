"""Input past each limit is refused by name, within 1 GiB and 10 seconds. bench/limits.py times it."""

import tempfile
import unittest
from pathlib import Path

from support.cli import DIORAMA
from support.past_limits import CASES

# A sanitizer reserves terabytes of addresses, and is slow.
IS_SANITIZED = b"__asan_init" in Path(DIORAMA).read_bytes()


class Limits(unittest.TestCase):
    def test_each_is_refused_and_named(self):
        for case in CASES:
            if case.is_runaway and IS_SANITIZED:
                continue
            with self.subTest(case.name()), tempfile.TemporaryDirectory() as folder:
                case.write(Path(folder))
                done = case.run(DIORAMA, Path(folder), cap=not IS_SANITIZED)
                said = done.stdout + done.stderr
                self.assertEqual(done.returncode, case.status, said[:300])
                self.assertRegex(said[-3000:] if case.limit == "diagnostics" else said[:3000], case.says)
                self.assertNotRegex(said, "Sanitizer" if case.is_runaway else "out of memory|Sanitizer")
                self.assertLessEqual(said.count(": error: ") + said.count(": warning: "), 100)


if __name__ == "__main__":
    unittest.main()
