"""Random block grammars, as text, and a plain interpreter of them that tests every pair of boxes.

An expression is a pair: its text, and a function of the instance that it is in and of the next random draw."""

import itertools
import math

MASK = 2**64 - 1


def hashed(a, b):
    z = (a + 0x9E3779B97F4A7C15 * (b + 1)) & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def fraction(key):
    return (key >> 11) / 2**53


def draws(key):
    return (fraction(hashed(key, 2**32 + n)) for n in itertools.count())


def fnv1a(name):
    value = 0xCBF29CE484222325
    for byte in name.encode():
        value = (value ^ byte) * 0x100000001B3 & MASK
    return value


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def point(frame, local):
    return [dot([axis[i] for axis in frame[:3]], local) + frame[3][i] for i in range(3)]


def corners(frame, size):
    return [point(frame, [x * size[0], y * size[1], z * size[2]]) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)]


def overlaps(a, b, axes):
    for axis in axes:
        length = math.sqrt(dot(axis, axis))
        if length > 1e-9:
            first, second = [dot(corner, axis) / length for corner in a], [dot(corner, axis) / length for corner in b]
            yield min(max(first) - min(second), max(second) - min(first))


def axes_of(*frames):
    return (cross(a, b) for a, b in itertools.combinations([axis for frame in frames for axis in frame[:3]], 2))


class Instance:
    def __init__(self, city, frame, color, parameter, depth, ancestors):
        self.city, self.frame, self.color, self.parameter, self.depth, self.ancestors = city, frame, color, parameter, depth, ancestors


def move(frame, color, modifiers, instance, chance):
    for name, arguments in modifiers:
        values = [evaluate(instance, chance) for _, evaluate in arguments]
        frame = list(frame)
        if name == "at":
            frame[3] = point(frame, values)
        elif name == "scale":
            frame[:3] = [[part * factor for part in axis] for axis, factor in zip(frame[:3], values)]
        elif name == "color":
            color = int(values[0])
        else:
            cosine, sine = math.cos(math.radians(values[0])), math.sin(math.radians(values[0]))
            cosine, sine = (round(cosine), round(sine)) if values[0] % 90 == 0 else (cosine, sine)
            i, j, sign = {"turn": (0, 2, -1), "pitch": (0, 1, 1), "roll": (1, 2, 1)}[name]
            a, b = frame[i], frame[j]
            frame[i] = [cosine * p + sign * sine * q for p, q in zip(a, b)]
            frame[j] = [cosine * q - sign * sine * p for p, q in zip(a, b)]
    return frame, color


class RandomGrammar:
    """Every symbol has one parameter and a limit, and every shape is a box."""

    def __init__(self, random):
        self.random, self.seed, self.reach = random, random.randrange(2**40), random.choice([5, 9])
        self.names = ["A", "B", "C", "D"][: random.randint(2, 4)]
        self.nodes = {
            name: {
                "shapes": [self.modifiers() for _ in range(random.randint(0, 2))],
                "solid": [self.size() for _ in range(3)] if name == "A" or random.random() < 0.6 else None,
                "limit": random.randint(1, 3),
                "stage": random.choice([0, 0, 1, 3]),
                "rules": self.choice(1),
            }
            for name in self.names
        }

    def number(self, depth=2):
        kind = self.random.randrange(14 if depth else 5)
        if kind < 5:
            value = self.random.choice([-2, -1, 0.5, 1, 2, 3])
            return [(f"({value})", lambda at, chance: value), ("n", lambda at, chance: at.parameter), ("depth", lambda at, chance: at.depth),
                    ("k", lambda at, chance: at.city.constant), (f"({value})", lambda at, chance: value)][kind]
        (a, first), (b, second) = self.number(depth - 1), self.number(depth - 1)

        def both(combine):
            return lambda at, chance: combine(first(at, chance), second(at, chance), chance)

        return [
            (f"rand({a}, {b})", both(lambda p, q, chance: p + (q - p) * next(chance))),
            ("randint(0, 2)", lambda at, chance: math.floor(3 * next(chance))),
            (f"pick({a}, {b})", both(lambda p, q, chance: [p, q][int(2 * next(chance))])),
            (f"({a} - {b} * 0.5)", both(lambda p, q, _: p - q * 0.5)),
            (f"({a} % -1.5)", lambda at, chance: first(at, chance) % -1.5),
            (f"min({a}, -{b})", both(lambda p, q, _: min(p, -q))),
            (f"({a} > 0 && !{b} || x + z > 0.37)", lambda at, chance: float(first(at, chance) > 0 and not second(at, chance) or at.frame[3][0] + at.frame[3][2] > 0.37)),
            ("probe(A, 0.93, 0.11, 0.07)", lambda at, chance: float(at.city.probe("A", point(at.frame, [0.93, 0.11, 0.07])))),
            (f"floor(abs({a}))", lambda at, chance: math.floor(abs(first(at, chance)))),
        ][kind - 5]

    def size(self):
        text, evaluate = self.number(1)
        return self.random.choice([("1", lambda at, chance: 1), (f"0.2 + abs({text}) / 4", lambda at, chance: 0.2 + abs(evaluate(at, chance)) / 4)])

    def modifiers(self):
        angle = self.random.choice([90, -90, 180, 30, -417.5])
        color = self.random.randrange(2**24)
        return [self.random.choice([
            ("at", [self.number() for _ in range(3)]), ("at", [self.number(0) for _ in range(3)]),
            (self.random.choice(["turn", "pitch", "roll"]), [(str(angle), lambda at, chance: angle)]),
            ("turn", [("rand(0, 360)", lambda at, chance: 360 * next(chance))]),
            ("scale", [self.size(), ("-1", lambda at, chance: -1), self.size()]),
            ("color", [(hex(color), lambda at, chance: color)]),
        ]) for _ in range(self.random.randint(0, 3))]

    def choice(self, depth):
        def successor():
            kind = self.random.choice(self.names * 3 + ["nil", "box"] + ["group"] * depth * 2)
            return {"kind": kind, "argument": self.number(), "modifiers": self.modifiers() + [("at", [self.number(0) for _ in range(3)])], "options": self.choice(depth - 1) if kind == "group" else None}

        return [{
            "chains": [[successor() for _ in range(self.random.choice([1, 1, 2]))] for _ in range(self.random.randint(2, 3))],
            "weight": self.random.choice([None, self.size()]),
            "if": self.random.choice([None, None, self.number(), "otherwise"]),
        } for _ in range(self.random.randint(1, 3))]

    def text(self):
        def modifiers(items):
            return "".join(f" {name}({', '.join(text for text, _ in arguments)})" for name, arguments in items)

        def successor(item):
            kind = item["kind"]
            head = f"({choice(item['options'])})" if kind == "group" else f"{kind}({item['argument'][0]})" if kind in self.nodes else kind
            return head + modifiers(item["modifiers"])

        def choice(options):
            return "\n  | ".join(
                " and ".join(" else ".join(map(successor, chain)) for chain in option["chains"])
                + (f" weight {option['weight'][0]}" if option["weight"] else "")
                + (" otherwise" if option["if"] == "otherwise" else f" if {option['if'][0]}" if option["if"] else "")
                for option in options)

        lines = [f"seed {self.seed}", "const k = rand(1, 2)", f"bounds({', '.join([str(-self.reach)] * 3 + [str(self.reach)] * 3)})", "start A(1)"]
        for name, node in self.nodes.items():
            shapes = " and ".join("box" + modifiers(shape) for shape in node["shapes"])
            solid = f" solid({', '.join(text for text, _ in node['solid'])})" if node["solid"] else ""
            lines += [f"node {name}(n){' = ' if shapes else ''}{shapes}{solid} limit {node['limit']} stage {node['stage']}", f"{name}(n) := {choice(node['rules'])}"]
        return "\n".join(lines) + "\n"


class City:
    """`shapes` holds (symbol, frame, colour), and is None if there would be more than `most` attempts."""

    def __init__(self, grammar, most):
        self.grammar, self.solids, self.shapes, self.refusals, self.attempts = grammar, [], [], 0, 0
        self.constant = 1 + next(draws(hashed(grammar.seed, fnv1a("k"))))
        start = {"kind": "A", "argument": ("1", lambda at, chance: 1), "modifiers": []}
        root = Instance(self, [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]], 0xFFFFFF, 0, 0, [])
        self.stacks = [[([start], root, grammar.seed)]] + [[] for _ in range(15)]
        while any(self.stacks) and self.attempts <= most:
            stage = next(i for i, stack in enumerate(self.stacks) if stack)
            chain, parent, key = self.stacks[stage].pop()
            any(self.attempt(successor, parent, hashed(key, j), stage) for j, successor in enumerate(chain))
        if self.attempts > most:
            self.shapes = None

    def probe(self, name, spot):
        return any(symbol == name and min(overlaps(box, [spot], axes_of(frame))) >= 0 for symbol, frame, box in self.solids)

    def claim(self, name, frame, size):
        box = corners(frame, size)
        if any(abs(part) > self.grammar.reach + 1e-4 for corner in box for part in corner):
            return False
        if any(all(overlap > 1e-4 for overlap in overlaps(box, other, axes_of(frame, theirs))) for _, theirs, other in self.solids):
            self.refusals += 1
            return False
        self.solids.append((name, frame, box))
        return True

    def attempt(self, successor, parent, key, stage):
        self.attempts += 1
        kind, chance = successor["kind"], draws(key)
        node = self.grammar.nodes.get(kind)
        parameter = successor["argument"][1](parent, chance) if node else parent.parameter
        frame, color = move(parent.frame, parent.color, successor["modifiers"], parent, chance)
        child = Instance(self, frame, color, parameter, parent.ancestors.count(kind) if node else parent.depth, parent.ancestors + [kind] * bool(node))
        if node and (child.depth >= node["limit"] or node["solid"] and not self.claim(kind, frame, [size(child, chance) for _, size in node["solid"]])):
            return False
        for modifiers in node["shapes"] if node else [[]] * (kind == "box"):
            self.shapes.append((child.ancestors[-1], *move(frame, color, modifiers, child, chance)))
        self.expand(child, node["rules"] if node else successor["options"] or [], key, chance, stage)
        return True

    def expand(self, instance, options, key, chance, stage):
        eligible = []
        for otherwise in (False, True):
            for option in [option for option in options if (option["if"] == "otherwise") == otherwise and not eligible]:
                if otherwise or not option["if"] or option["if"][1](instance, chance):
                    eligible.append((option["weight"][1](instance, chance) if option["weight"] else 1, option))
        sums = list(itertools.accumulate(weight for weight, _ in eligible))
        chains = next((option["chains"] for total, (_, option) in zip(sums, eligible) if total > fraction(hashed(key, 0)) * sums[-1]), [])
        for i, chain in reversed(list(enumerate(chains))):
            self.stacks[max(stage, self.grammar.nodes.get(chain[0]["kind"], {}).get("stage", 0))].append((chain, instance, hashed(key, i + 1)))
