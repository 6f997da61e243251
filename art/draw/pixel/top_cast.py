"""The characters of the top-down game: the fox, an old owl and a boar who stands guard."""

from dataclasses import replace

from . import hero
from .animation import Animation, Clip, Sprite, ranked
from .image import Image, Point, grid, symmetric
from .palette import faint
from .puppet import Pose, draw, face, stride

FACINGS = {"down": "facing == 0", "up": "facing == 1", "side": "facing == 2"}
SHADOW = faint("k", 70)

FOX_SIDE = replace(
    hero.BIG,
    size=(16, 24),
    head_at=(2, 2),
    torso="tTTuuTT ttTTTTt .hhhhtT .hiiiii .bbbbYb .hiiiih",
    torso_at=(5, 13),
    hip=(8.8, 19),
    sole=22,
    shoulder=(8, 16),
    tail=(8, 2.1),
)
FOX_FRONT = """
    .b........b.
    .bb......bb.
    .oNo....oNo.
    .oNNoOOoNNo.
    .oOOOOOOOOo.
    oOOOOOOOOOOo
    oOOEOOOOEOOo
    ooGFOOOOFGoo
    CCoooCCoooCC
    CCCCCaaCCCCC
    .ccCCCCCCcc."""
FOX_BACK = """
    .b....
    .bb...
    .obo..
    .oooOO
    .ooOOO
    ooOOOO
    ooOOOO
    oooOOO
    Cooooo
    Ccrooo
    .crrrr"""
FOX_TORSOS = {
    "down": grid("tTTuuTTt .tTTTTt. .hiitTh. .hijith. .bbYybb. .hiiiih."),
    "up": grid("tTTTTTTt .ttTutt. .hiTthh. .hitiih. .bbbbbb. .hiiiih."),
}
OWL = """
    .d.....
    .ed....
    .deeeff
    deCCCef
    dCCCCCe
    dCCEECC
    dCCFFCy
    dcCCCCy
    bdcCCex
    hidddee
    hijieff
    hjjifdf
    hjiifff
    hjiydfd
    hiiyfff
    hiiyede
    .hhyeee"""
BOAR_HEADS = {
    "down": symmetric("""
        .......n
        ......nM
        .....8MM
        ...8900M
        b.890009
        db899999
        nd778888
        .bbddddd
        .bdkkdee
        .bdWkeee
        .bWeeNNN
        .bCenmNN
        ..CCnnnn
        ...bbbbb"""),
    "up": symmetric("""
        .......n
        ......nM
        .....8nM
        ...890MM
        b.8900MM
        db8999mM
        bd88999m
        .b788999
        .b778888
        .bb77777
        .bbddddd
        .bbbddba
        ..bbbbba
        ...bbbba"""),
    "side": grid("""
        ....nnnM........
        ..nnMMMM........
        .nMMm8998.......
        .Mm8900009......
        .m8b9000999.....
        ..8db9999999....
        ..7ndb7888888...
        ..77bbdddddd....
        ..7bbdddkkde....
        ..bbddddWkeeeNN.
        ..bbdddeeeWeeNm.
        ..bbbdddeCCeenn.
        ...bbbddCCdddn..
        ....bbbbbbb....."""),
}
BOAR_FRONT = symmetric(".899788 8900mMM 7899mMy .77mMyY .66mMMy .66mMMM ..aaaay ..7mMMM ..67mmm")
BOAR_BACK = symmetric(".899788 8900mMM 7899MnM .77mMnM .66mMnM .6mMMnM ..mMMMM ..mMmMM ..mmmmm")
BOAR_SIDE = grid("..788887.. .mM89MMMM. .mM90MMyM. mMM88MMYMm mMm77MMyMm mMm66MMMMm mMaaaaaya. mm77mMMMm. .m67mmmm..")
SHIELD = grid("..888.. .8eee8. 8eeded7 8ed0dd7 8dd8db7 .7dbb7. ..777..").inked()
SPEAR = grid(".0. .0. 009 098 .8. MMM" + " .e." * 7 + " ddd bdb" + " .d." * 6).inked()


def _on_ground(figure: Image, radius: float) -> Image:
    image = Image(figure.width, figure.height)
    image.oval(figure.width / 2, figure.height - 2, radius, 2.2, SHADOW)
    return image.paste(figure)


def _fox(facing: str, step: int = 0, sink: int = 0, wag: int = 0, look: str = "open", arms: Point = (0, 0)) -> Image:
    """From the front or behind. `step` lifts the left foot (-1) or the right (1); `arms` lowers each hand."""
    image = Image(16, 24)
    if facing == "down":
        image = image.paste(grid("..CC .CCC OOCc OOo. oor."), 10 + min(wag, 1), 15 + sink + min(wag, 0)).outlined()
    body = Image(16, 24)
    for side, x in ((-1, 5), (1, 9)):
        body.paste(grid("oo oo oo CC"), x, 19 - 2 * (step == side))
    body.paste(FOX_TORSOS[facing], 4, 13 + sink)
    body.paste(face(FOX_FRONT, look) if facing == "down" else symmetric(FOX_BACK), 2, 2 + sink)
    for shoulder, x, drop in ((5, 4, arms[0]), (11, 12, arms[1])):
        hand = (x + (x - shoulder) * (2 if drop < -2 else 0), 18 + sink + drop)
        body.line((x, 16 + sink), hand, "o", 2)
        body.line(hand, hand, "C", 2)
    image.paste(body.outlined())
    if facing == "up":
        image.paste(grid(".oo. oOOo oOOo cCCc .CC.").inked("a"), 5 + wag, 17)
    return _on_ground(image, 6)


def _player() -> Animation:
    def side(poses: list[Pose]) -> list[Image]:
        return [_on_ground(draw(FOX_SIDE, pose), 6) for pose in poses]

    clips: dict[str, Clip] = {}
    for facing in ("down", "up"):
        rest = [_fox(facing, 0, sink, wag) for sink, wag in ((0, 0), (0, 1), (1, 0), (1, -1))]
        clips[f"idle_{facing}"] = Clip([*rest, *rest[:3], _fox(facing, 0, 1, -1, "blink")], 5)
        walk = [_fox(facing, step, int(step == 0), step, arms=(-step, step)) for step in (0, 1, 0, -1)]
        clips[f"walk_{facing}"] = Clip(walk, 9, footfalls=(0, 2))
        swing = [_fox(facing, 1, 0, 1, arms=(-4, 0)), _fox(facing, -1, 1, 0, arms=(2, 2))]
        clips[f"attack_{facing}"] = Clip([*swing, _fox(facing, -1, 1, -1, arms=(0, -3))], 12, loop=False)
    clips["idle_side"] = Clip([_on_ground(frame, 6) for frame in hero.idle_clip(FOX_SIDE).frames], 5)
    clips["walk_side"] = Clip(side(stride(6, 2.8, 1.8, 0.6)), 13, footfalls=(0, 3))
    clips["attack_side"] = Clip(side(hero.ATTACK), 12, loop=False)
    soles = grid("CC....CC cC....Cc").inked()
    fallen = _on_ground(Image(16, 24).paste(_fox("down", 0, 0, look="shut").crop(0, 0, 16, 20), 0, 4), 7)
    spin = [clips["idle_side"].frames[0], clips["idle_up"].frames[0], clips["idle_side"].frames[0].mirrored()]
    clips["dead"] = Clip([*spin, _fox("down", 0, 1, look="shut"), fallen.paste(soles, 3, 20)], 8, loop=False)
    clips["won"] = Clip([_fox("down", 0, 1, -1, "glad", (-3, -3)), _fox("down", 1, 0, 1, "glad", (-6, -6))], 4)
    rules = {f"attack_{name}": when for name, when in FACINGS.items()}
    flags = {"dead": "dead", "won": "won", "attacking": " ".join(rules)}
    return Animation(clips, ranked(flags, rules | _by_facing(walk="speed > 0.2", idle="speed <= 0.2")))


def _by_facing(**conditions: str) -> dict[str, str]:
    return {f"{state}_{name}": f"{when} && {on}" for state, when in conditions.items() for name, on in FACINGS.items()}


def _owl(sink: int, look: str) -> Image:
    image = Image(16, 21).paste(grid("yy..yy xy..yx"), 5, 18)
    half = face(OWL, look, "C")
    image.paste(half, 1, 1 + sink).paste(half.mirrored(), 8, 1 + sink)
    return _on_ground(image.outlined(), 7)


def _boar(facing: str, step: int = 0, sink: int = 0, angry: bool = False) -> Image:
    image, body = Image(26, 32), Image(26, 32)
    head = BOAR_HEADS[facing].swapped("de", "ro") if angry else BOAR_HEADS[facing]
    if facing == "side":
        for x, boot in ((12 - 3 * step, "66. 66. aaa aaaa"), (10 + 3 * step, "77. 77. bdb bbbb")):
            body.paste(grid(boot), x, 27)
        body.paste(BOAR_SIDE, 8, 19 + sink).paste(head, 5 + angry, 5 + sink)
        image.paste(SHIELD, 13, 18 + sink).paste(body.outlined())
        if angry:
            image.paste(SPEAR.turned(), 3, 21 + sink)
        else:
            image.paste(SPEAR, 19, 7 + sink - abs(step))
        return _on_ground(image, 8)
    for side, x in ((-1, 9), (1, 14)):
        body.paste(grid("777 767 bdb bbb"), x, 27 - 2 * (step == side))
    body.paste(BOAR_FRONT if facing == "down" else BOAR_BACK, 6, 19 + sink).paste(head, 5, 5 + sink)
    gear = Image(26, 32).paste(SPEAR, 1, 8 + sink + step - 4 * angry).paste(SHIELD, 16, 19 + sink - step)
    if facing == "down":
        return _on_ground(body.outlined().paste(gear), 9)
    return _on_ground(gear.mirrored().paste(body.outlined()), 9)


def _soldier() -> Animation:
    clips: dict[str, Clip] = {}
    for facing in FACINGS:
        clips[f"idle_{facing}"] = Clip([_boar(facing), _boar(facing, sink=1)], 2)
        for name, fps in (("walk", 6), ("chase", 11)):
            frames = [_boar(facing, step, int(step == 0), name == "chase") for step in (0, 1, 0, -1)]
            clips[f"{name}_{facing}"] = Clip(frames, fps)
    struck = _boar("down", sink=1)
    flash = struck.swapped("abdemMn6789", "ccCWcCWccCW")
    helmet = BOAR_HEADS["down"].crop(2, 0, 12, 7).inked()
    heap = Image(26, 32).paste(SHIELD, 15, 21).paste(SPEAR.turned(), 1, 26).paste(helmet, 4, 21)
    clips["dead"] = Clip([flash, struck, _on_ground(heap, 10)], 10, loop=False)
    moving = _by_facing(chase="chasing && speed > 0.2", walk="!chasing && speed > 0.2", idle="speed <= 0.2")
    return Animation(clips, ranked({"dead": "dead"}, moving))


def sprites() -> dict[str, Sprite]:
    owl = [_owl(0, "open"), _owl(1, "open"), _owl(0, "open"), _owl(1, "open"), _owl(1, "blink")]
    return {
        "rpg/player": _player(),
        "rpg/npc": Animation({"idle": Clip(owl, durations=(0.7, 0.7, 0.7, 0.5, 0.2))}),
        "rpg/soldier": _soldier(),
    }
