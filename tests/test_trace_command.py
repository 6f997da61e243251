"""`render --path-trace`, for each kind of world."""

import unittest

from support.cli import KEEP, CommandTest

QUICK = ("--path-trace", "--samples", 2, "--size", "48x27")
BLOCKS = "node Block = box color(0xFF0000)\nstart Row\nRow := Block and Block at(2, 0, 0)\n"


def mean_difference(first, second):
    pairs = [pair for rows in zip(first, second) for pixels in zip(*rows) for pair in zip(*pixels)]
    return sum(abs(a - b) for a, b in pairs) / len(pairs)


class Tracing(CommandTest):
    def test_a_sector_level_looks_like_its_own_renderers_picture(self):
        traced = self.render(KEEP, *QUICK)
        drawn = self.render(KEEP, "--size", "48x27")
        self.assertLess(mean_difference(traced, drawn), 0.7 * mean_difference(traced, [row[::-1] for row in drawn]))

    def test_a_grammar_is_traced_from_the_side_and_from_above(self):
        path = self.write("blocks.grammar", BLOCKS)
        for words in (), ("--map",):
            pixels = [pixel for row in self.render(path, *QUICK, *words) for pixel in row]
            red = sum(r > 100 and g < 40 and b < 40 for r, g, b in pixels)
            self.assertTrue(10 < red < len(pixels) - 10, red)

    def test_samples_change_the_picture_and_threads_do_not(self):
        path = self.write("blocks.grammar", BLOCKS)
        alone = self.render(path, *QUICK, "--threads", 1)
        self.assertEqual(self.render(path, *QUICK, "--threads", 3), alone)
        self.assertNotEqual(self.render(path, "--path-trace", "--size", "48x27"), alone)

    def test_a_terrain_scene_is_traced_without_a_word_to_a_pipe(self):
        done = self.diorama("render", "examples/island/island.html", *QUICK, "-o", self.folder / "out.png")
        self.assertEqual(done.stdout + done.stderr, "")

    def test_what_cannot_be_traced_is_refused_and_nothing_is_written(self):
        for words, status, message in (
            (("examples/platformer/level.json", "--path-trace"), 1, "only a 3D world"),
            ((KEEP, "--samples", 4), 2, "--samples is for --path-trace"),
            ((KEEP, "--path-trace", "--samples", 0), 2, "1 to 65536"),
            ((KEEP, "--path-trace", "--size", "16000x16000"), 1, "limit for path tracing"),
        ):
            self.assertIn(message, self.diorama("render", *words, "-o", self.folder / "out.png", status=status).stderr)
        self.assertFalse((self.folder / "out.png").exists())


if __name__ == "__main__":
    unittest.main()
