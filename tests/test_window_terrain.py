"""A terrain scene in the real window, driven by real key and mouse events."""

import array
import unittest
import wave

from support.window import WindowTest

SCENE = """<Scene>
  <Terrain world-size="60" max-height="0" levels="1" resolution="8"/>
  <GameObject directional-light="cast-shadow: 0"/>
  <AudioSource url="tone.wav" pos="20 0 0" event="jump"/>
</Scene>"""


class WindowTerrain(WindowTest):
    def test_keys_and_the_wheel_play_with_sound_from_its_side_and_the_recording_replays_exactly(self):
        scene, recording, sound = self.write("scene.xml", SCENE), self.folder / "input.txt", self.folder / "sound.raw"
        with wave.open(str(self.folder / "tone.wav"), "wb") as tone:
            tone.setparams((1, 2, 44100, 0, "NONE", ""))
            tone.writeframes(array.array("h", [20000, -20000] * 2000).tobytes())
        self.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)}
        self.play(scene, "--record", recording)
        self.assertFalse(any(sound.read_bytes()))
        self.xdotool("key", "space")
        self.wait_until(lambda: any(sound.read_bytes()))
        self.xdotool("keydown", "w", "mousemove", "--window", self.window, 200, 200, "click", 4, "sleep", 0.5, "keyup", "w", "sleep", 0.3)
        dump = self.leave()
        self.assertIn("jump", [event["name"] for event in dump["events"]])
        self.assertLess(dump["player"]["position"][2], 0)
        self.assertIn("axis wheel 1", recording.read_text())
        samples = array.array("h", sound.read_bytes())
        self.assertGreater(max(samples[1::2]), 3 * max(samples[0::2]))
        self.assertLess(max(samples), 20000 * 4 / 20)
        steps = round(dump["time"] * 50)
        self.assertEqual(self.as_json("play", scene, "--headless", "--input", recording, "--steps", steps, "--dump"), dump)


if __name__ == "__main__":
    unittest.main()
