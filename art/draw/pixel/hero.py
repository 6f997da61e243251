"""The fox of the side-on games, in three sizes."""

from dataclasses import replace

from .animation import Animation, Clip, Sprite, ranked
from .puppet import Build, Pose, draw, stride

SMALL = Build(
    size=(16, 16),
    head="""
        b.....b...
        oO...Oo...
        oNOOOOo...
        oOOOOOOO..
        oOOEOOEO..
        ooGFOOFOOa
        CCoooCCCC.
        .cCCCCCc..""",
    head_at=(4, 1),
    torso="""
        tTTuTT
        .hiiii
        .hhiih""",
    torso_at=(5, 9),
    hip=(8.4, 12.6),
    sole=14,
    shoulder=(7, 10),
    reach=0.65,
    limb=2,
    tail=(7, 1.9),
    scarf=3,
)
BIG = Build(
    size=(16, 32),
    head="""
        .b.....b....
        .bb...bb....
        .oNo..oro...
        .oNNoOOOo...
        .oOOOOOOOo..
        oOOOOOOOOO..
        oOOOEOOOEO..
        ooOGFOOGFOO.
        CooooooCCCCa
        CCCCoCCCCCC.
        .cCCCCCCcc..""",
    head_at=(2, 8),
    torso="""
        tTTuuTT
        ttTTTTt
        .hhhhtT
        .hiiiit
        .hiiiii
        .bbbbYb
        .hiiiih""",
    torso_at=(5, 19),
    hip=(8.8, 26),
    sole=30,
    shoulder=(8, 22),
    reach=1,
    limb=2,
    tail=(9, 2.3),
    scarf=4,
)
LARGE = Build(
    size=(32, 51),
    head="""
        ..b........b......
        .bbb......bbb.....
        .oNbb....bbro.....
        .oNNoo...orroo....
        .oNCNoOOOOOOoo....
        .ooNoOOOOOOOOOo...
        .ooOOOOOOOOOOOO...
        ooOOOOEHOOOOEHO...
        ooOOOOEEOOOOEEO...
        ooooOGFFGOOGFFOOaa
        CCoooooooooCCCCCaa
        .CCCCoooCCCCCCCCC.
        CcCCCCCCCCdCCCCc..
        ..ccccCCCCCddc....""",
    head_at=(8, 19),
    torso="""
        tTTuuuuTTT
        ttTTTTTTTt
        .httttstTt
        .hiiiiiitT
        .hiiijjiht
        .hiiijjih.
        .bbbbdYyb.
        .hiiiiiih.
        hhhiiihhh.""",
    torso_at=(11, 33),
    hip=(15.6, 42),
    sole=47,
    shoulder=(14, 37),
    reach=1.4,
    limb=3,
    tail=(14, 3.5),
    scarf=8,
)

IDLE = [
    Pose(),
    Pose(tail=33, flutter=0.25),
    Pose(sink=1, tail=38, flutter=0.5),
    Pose(sink=1, tail=32, flutter=0.75),
]
JUMP = [Pose((-3, -0.5), (3, -2.5), (-3, 2), (4, -1), tail=8, wind=0.3, flutter=f) for f in (0, 0.5)]
FALL = [Pose((-2, -1.5), (3, 0), (-3, 1), (5, -1), tail=42, wind=1.8, flutter=f) for f in (0, 0.5)]
SKID = [Pose((-1, 0), (4, 0), (-3, 1), (4, 0), 1, -1, tail=45, wind=1.5, flutter=f) for f in (0, 0.5)]
ATTACK = [
    Pose((-2.5, 0), (2.5, 0), (-4, -1), (3, 2), lean=-1, tail=55),
    Pose((-3.5, 0), (3.5, 0), (8, 0), (-3, 2), 1, 1, tail=25, wind=1),
    Pose((-3.5, 0), (3.5, 0), (7, 1.5), (-3, 2), 1, 1, tail=35, wind=0.8, flutter=0.5),
]
CROUCH = [Pose((-2.5, 0), (3, 0), (1, 2), (4, 2), 4, nod=3, tail=t, look="blink") for t in (25, 35)]
DASH = [Pose((-6, -1), (3, -1.5), (-4, 1), (6, 0), 1, 2, 1, 14, 1.1, f) for f in (0, 0.33, 0.67)]
DEAD = [Pose((-4, -f), (4, f - 1), (-5, f - 1), (6, -f), 1, -1, tail=5, wind=1.6, look="shut") for f in (0, 1)]
WON = [
    Pose(near_hand=(-2, 2), far_hand=(5, -1), sink=1, tail=20, look="glad"),
    Pose((-2.5, -1.5), (3, -1.5), (-3, 1), (7, -3), tail=38, wind=1.3, look="glad"),
]
MOTION = {
    "jump": "!grounded && velY > 0",
    "fall": "!grounded && velY <= 0",
    "run": "grounded && speed > 7",
    "walk": "grounded && speed > 0.2 && speed <= 7",
    "idle": "grounded && speed <= 0.2",
}


def idle_clip(build: Build) -> Clip:
    poses = [*IDLE, *IDLE[:3], replace(IDLE[3], look="blink")]
    return Clip([draw(build, pose) for pose in poses], 5)


def _fox(build: Build, moves: dict[str, str]) -> Animation:
    def clip(poses: list[Pose], fps: float, loop: bool = True, footfalls: tuple[int, ...] = ()) -> Clip:
        return Clip([draw(build, pose) for pose in poses], fps, loop=loop, footfalls=footfalls)

    clips = {
        "idle": idle_clip(build),
        "walk": clip(stride(6, 3, 2, 0.6), 12, footfalls=(0, 3)),
        "run": clip(stride(6, 4.2, 3.2, 1, lean=1), 18, footfalls=(0, 3)),
        "jump": clip(JUMP, 10),
        "fall": clip(FALL, 10),
        "skid": clip(SKID, 12),
        "attack": clip(ATTACK, 12, loop=False),
        "crouch": clip(CROUCH, 3),
        "dash": clip(DASH, 18),
        "dead": clip(DEAD, 6),
        "won": clip(WON, 4),
    }
    rules = ranked({"dead": "dead", "won": "won"} | moves, MOTION)
    return Animation({name: clip for name, clip in clips.items() if name in rules}, rules)


def sprites() -> dict[str, Sprite]:
    return {
        "player": _fox(SMALL, {"attacking": "attack", "skidding": "skid"}),
        "player_big": _fox(BIG, {"crouching": "crouch", "skidding": "skid"}),
        "physics/player": _fox(LARGE, {"dashing": "dash", "attacking": "attack"}),
    }
