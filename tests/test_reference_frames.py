"""The sample levels against frames drawn by the engine that the format comes from."""

import json
import math
import unittest

from support.cli import DATA, CommandTest, read_png


def share_matching(ours, theirs):
    """A pixel matches if no channel is over 8 from some pixel in the reference's 3x3 neighbourhood."""
    matching = 0
    for y, row in enumerate(ours):
        for x, pixel in enumerate(row):
            matching += pixel == theirs[y][x] or any(
                max(abs(pixel[0] - near[0]), abs(pixel[1] - near[1]), abs(pixel[2] - near[2])) <= 8
                for line in theirs[max(y - 1, 0) : y + 2]
                for near in line[max(x - 1, 0) : x + 2]
            )
    return 100 * matching / (len(ours) * len(ours[0]))


class ReferenceFrames(CommandTest):
    def test_every_view_matches(self):
        samples = DATA / "sectors"
        self.need(samples.is_dir(), "the sample levels are not here")
        views = json.loads((samples / "frames.json").read_text())
        self.assertTrue(views)
        for view in views:
            camera, (width, height) = view["camera"], view["size"]
            focal = width / 2 / math.tan(math.radians(camera["fov_deg"] / 2))
            pitch = math.degrees(math.atan(camera["shear_px"] / focal))
            ours = self.render(
                samples / view["level"],
                f"--size={width}x{height}",
                f"--fov={camera['fov_deg']}",
                f"--sector={camera['sector']}",
                f"--camera={camera['x']},{camera['y']},{camera['z']},{camera['angle_deg']},{pitch}",
            )
            share = share_matching(ours, read_png(samples / view["frame"]))
            print(f"{view['frame']}: {share:.2f}%")
            with self.subTest(view["frame"]):
                self.assertGreaterEqual(share, 98.5)


if __name__ == "__main__":
    unittest.main()
