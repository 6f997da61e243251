"""A city in the real window, driven by real keys."""

import unittest

from support.window import ERROR_PANEL, WindowTest

CITY = "node Player\nA := Player and box scale(1, 0.02, 1) and box at(1.5, 0, 0) scale(1, 1, 3) color(%s)\nstart A\n"


class WindowCity(WindowTest):
    def sees(self, channel):
        """The wall ahead."""
        pixel = self.screen()[100][240]
        return pixel[channel] > 2 * sorted(pixel)[1] + 20

    def test_it_regrows_on_saving_with_the_walker_kept_and_replays_its_growth(self):
        self.play(self.write("city.grammar", CITY % "0xFF0000"))
        self.wait_until(lambda: self.sees(0))
        self.xdotool("keydown", "w", "sleep", 0.5, "keyup", "w", "key", "v", "sleep", 0.2)
        self.write("city.grammar", CITY % "oops")
        self.wait_until(lambda: self.shows(ERROR_PANEL))
        self.write("city.grammar", CITY % "0x00FF00")
        self.wait_until(lambda: self.sees(1))
        self.xdotool("key", "f")
        self.wait_until(lambda: not self.sees(1))
        player = self.leave()["player"]
        self.assertEqual(player["state"], "flying")
        self.assertTrue(0.05 < player["position"][0] < 1.2, player)


if __name__ == "__main__":
    unittest.main()
