"""The enemies of the side-on games: a beetle, a raccoon who throws pine cones, and a slime."""

import math
from dataclasses import replace

from .animation import Animation, Clip, Sprite, ranked
from .image import Image, grid, oval_points, shade
from .palette import VIOLET
from .puppet import Build, Pose, draw, stride

BEETLE_SHELL = """
    ...vvvv...
    .vvVVvvvP.
    .vVWVvyvPP
    vvVVvvvvPP
    vyvvvvPPPp
    vvvPyPPPPp
    PPPPPPPxpp
    .pppppppp."""
BEETLE_HEAD = """
    .NNnn.
    Nnnnnn
    nkknkk
    nWknWk
    MnnnnM
    .MCmC."""
RACCOON = Build(
    size=(16, 32),
    head="""
        .99....99...
        .979..979...
        .MMnnnnMM...
        MMMMMMMMMM..
        m800080008..
        8666666666..
        866WE66WE6..
        776WF66WF00.
        07766780000a
        0009900000..
        .99900aW9...""",
    head_at=(2, 8),
    torso="""
        .pPPPPp.
        pPvvPePp
        pPvPePPp
        pPPePPPp
        pPePPPPp
        bbbbyYbb
        pPPPPPPp""",
    torso_at=(4, 19),
    hip=(8, 26),
    sole=30,
    shoulder=(6, 21),
    reach=1,
    limb=2,
    tail=(8, 2.1),
    scarf=0,
    fur="786",
    paws="bd",
    sleeve="9",
    tail_bands=" * * *",
    marking="990",
)


def _beetle(step: int) -> Image:
    image = Image(16, 16)
    bob = step % 2
    for leg in range(3):
        phase = (step + 2 * leg) % 4
        x = 3 + 4 * leg
        image.line((x, 12), (x + (1, 0, -1, 0)[phase], 13 if phase == 3 else 14), "n")
    image.paste(grid(BEETLE_SHELL), 1, 3 + bob).rect(2, 11 + bob, 8, 1, "m")
    for x, side in ((11, -1), (13, 1)):
        image.line((x, 6), (x + side * bob, 4 + bob), "M")
        image.dot(x + side, 3 + bob, "Y")
    return image.paste(grid(BEETLE_HEAD), 9, 6 + bob).outlined()


def _flat_beetle(twitch: int) -> Image:
    image = Image(16, 16)
    image.ball(6.5, 13.5, 5.6, 2.6, VIOLET)
    image.rect(0, 15, 16, 1, ".")
    image.paste(grid(".Nnn. nknkn MMMMM"), 10, 12).paste(grid("y...y ..y.."), 3, 12)
    image.line((12, 11), (13 + twitch, 9 + twitch), "y")
    return image.outlined()


def _thrower() -> Animation:
    def holding(pose: Pose) -> Image:
        # The arm passes behind the head, where it cannot hide the face.
        arm = Image(16, 32)
        arm.line((5, 21), (2, 17), "9", 2)
        arm.line((2, 17), (2, 11), "9", 2)
        arm.paste(grid("d.d ddd bdb"), 1, 8 + pose.sink)
        return arm.outlined().paste(draw(replace(RACCOON, head_at=(3, 8)), replace(pose, near_hand=(-1, -1))))

    walk = stride(6, 2.5, 2, 0)
    dead = Pose((-4, 0), (4, -1), (-4, -1), (7, -1), 1, look="shut")
    clips = {
        "walk": Clip([draw(RACCOON, pose) for pose in walk], 8),
        "hold": Clip([holding(pose) for pose in walk], 8),
        "dead": Clip([draw(RACCOON, dead), draw(RACCOON, replace(dead, near_foot=(-4, -1), far_foot=(4, 0)))], 8),
    }
    return Animation(clips, ranked({"dead": "dead", "holding": "hold"}, {"walk": ""}))


def _slime(rx: float, height: float, awake: bool = True, sway: float = 0) -> Image:
    image = Image(80, 64)
    ry = height * 0.68
    cy = 47 - height + ry
    for x, y, u, v in oval_points(40, cy, rx, ry):
        if y < 47 and (y < 45 or abs(u) < 0.84 - (y - 45) * 0.06):
            # Light passes through jelly and gathers along its underside.
            glow = 43 < y + u * u * 5 < 45.2 and -0.1 < u < 0.66
            image.dot(x, y, "v" if glow else shade("pPPvvvV", 1.03 - math.hypot(u + 0.25, v + 0.45) * 0.72))
    top = 47 - height
    image.oval(40 - rx * 0.45, top + height * 0.27, rx * 0.17, height * 0.09, "W")
    image.oval(40 - rx * 0.68, top + height * 0.44, rx * 0.06, height * 0.05, "W")
    if height > 12:
        eye = grid(".kk. kWWk kWkk kkkk kkpk .kk." if awake else ".... .... .... k..k .kk.")
        y = round(top + height * 0.42)
        image.paste(eye, round(39 - rx * 0.24), y).paste(eye, round(40 + rx * 0.3), y)
        image.paste(grid("k...k .kkk."), 39, y + 7)
        for side in (-0.36, 0.62):
            image.oval(40 + rx * side, y + 7.5, 2.4, 1.2, "n")
    sprout = grid("......455 44...4543 354.4433. .3343.... ...3..... ...2.....")
    image.paste(sprout, round(37 + sway), round(top) - 5)
    return image.outlined()


def _slime_animation() -> Animation:
    waves = [math.sin(math.tau * i / 8) for i in range(8)]
    idle = [_slime(21.5 + 1.4 * wave, 30 - 2 * wave, sway=waves[i - 2]) for i, wave in enumerate(waves)]
    melting = [_slime(rx, height, False) for rx, height in ((19, 33), (23, 25), (25, 18), (24, 11), (17, 7), (9, 4))]
    flash = melting[0].swapped("pPvV", "vVWW")
    clips = {"idle": Clip(idle, 8), "dead": Clip([flash, *melting], 7, loop=False)}
    return Animation(clips, ranked({"dead": "dead"}, {"idle": ""}))


def sprites() -> dict[str, Sprite]:
    beetle = {"walk": Clip([_beetle(i) for i in range(4)], 8), "dead": Clip([_flat_beetle(0), _flat_beetle(1)], 4)}
    return {
        "walker": Animation(beetle, ranked({"dead": "dead"}, {"walk": ""})),
        "thrower": _thrower(),
        "slime": _slime_animation(),
    }
