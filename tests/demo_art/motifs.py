"""What several pictures have in them: weather, ground, trees, buildings and small people."""

from math import cos, radians, sin

from tests.demo_art.canvas import CORAL, CREAM, GOLD, INK, RUST, arch, box, mix, oval, through


def sky(c, *colours, horizon=None):
    c.fill(box(0, 0, c.width, c.height), colours[-1])
    c.fill(box(0, 0, c.width, horizon or c.height), colours)


def sun(c, x, y, r, colour=CREAM, halo=GOLD):
    c.glow(x, y, r * 4.5, halo, 0.75)
    for ring in (1.3, 1.75):
        c.fill(oval(x, y, r * ring), colour, 0.1)
    c.fill(oval(x, y, r), colour)


def stars(c, bottom, count=130):
    for x, y in c.scatter(count, 0, 0, c.width, bottom):
        c.fill(oval(x, y, c.pick(0.7, 0.8, 1, 1.6)), CREAM, 1 - y / bottom * 0.85)


def sparks(c, count, area, colour=GOLD):
    for x, y in c.scatter(count, *area):
        size = c.between(0.8, 2.2)
        c.glow(x, y, size * 6, colour, 0.55)
        c.fill(oval(x, y, size), CREAM)


def wisps(c, count, top, bottom, colour, opacity=0.5):
    for x, y in c.scatter(count, -150, top, c.width, bottom):
        w, h = c.between(140, 380), c.between(5, 17)
        c.fill(
            f"M{x} {y}q{w * 0.3} {-h * 0.4} {w * 0.45} {-h}t{w * 0.55} {h}q{-w / 2} 5 {-w} 0", colour, opacity
        )


def clouds(c, y, size, light, shade, left=-40, right=1000):
    """A bank of cumulus that thins away underneath."""
    shape, x = "", left
    while x < right:
        swell = max(0.15, sin((x - left) / (right - left) * 3.14)) ** 0.5
        r = size * c.between(0.3, 1.05) * swell
        top = y - size * swell * (0.25 + 0.45 * sin(x / size / 1.3 + y))
        shape += oval(x, top, r, r * 0.9) + oval(x, y + size * 0.7 * swell, size * 1.5 * swell, size * swell)
        x += r * 0.95
    c.fill(shape, (light, mix(light, shade, 0.65), shade, shade + "00"))


def mist(c, y, depth, colour, opacity=0.7):
    c.fill(box(0, y - depth, c.width, depth * 2), (colour + "00", colour, colour + "00"), opacity)


def jagged(c, points, rough=0.2, depth=4):
    for _ in range(depth):
        finer = points[:1]
        for x, y in points[1:]:
            dx, dy, push = x - finer[-1][0], y - finer[-1][1], c.between(-rough, rough)
            finer += [(x - dx / 2 - dy * push, y - dy / 2 + dx * push), (x, y)]
        points = finer
    return points


def ridge(c, y, rise, top, foot):
    crest = jagged(c, [(x, y - c.between(0, rise)) for x in range(-40, 1100, 130)], 0.13)
    c.fill(through(crest) + f"V{y + 130}H-40Z", (top, foot))
    c.fill(box(0, y + 129, c.width, c.height), foot)


def peak(c, x, y, foot, light, shade, haze):
    """A mountain lit from the left."""
    reach = (foot - y) * 1.25
    left = jagged(c, [(x, y), (x - reach * 0.45, y + reach * 0.42), (x - reach, foot)], 0.09)
    right = jagged(c, [(x, y), (x + reach * 0.4, y + reach * 0.38), (x + reach, foot)], 0.09)
    spine = jagged(c, [(x, y), (x - reach * 0.08, y + reach * 0.3), (x + reach * 0.15, foot)], 0.2)
    c.fill(through(left[::-1] + right), (shade, mix(shade, haze, 0.3), haze))
    c.fill(through(left[::-1] + spine), (light, mix(light, haze, 0.4), haze))


def crag(c, points, paint, light, dx=5):
    shape = through(jagged(c, points, 0.13, 3)) + "Z"
    c.lit(shape, paint, light, dx, 4)
    with c.inside(shape):
        for x, y in c.scatter(70, 0, 0, c.width, c.height):
            c.fill(through(jagged(c, [(x, y), (x + 22, y + 20), (x + 8, y + 150)], 0.1, 2)), INK, 0.13)


def dune(c, x, y, light, shade):
    """Its crest is at (x, y), and its shadow on the left."""
    back = f"C{x - 160} {y + 20} {x - 330} {y + 130} {x - 1000} {y + 170}V700"
    whole = f"M{x} {y}{back}H{x + 1000}V{y + 150}C{x + 400} {y + 130} {x + 190} {y + 10} {x} {y}"
    c.fill(whole, (light, mix(light, shade, 0.55)))
    c.fill(
        f"M{x} {y}{back}H{x - 260}C{x + 260} {y + 110} {x - 130} {y + 70} {x} {y}",
        (shade, mix(shade, INK, 0.3)),
    )


def glints(c, count, area, colour, opacity=0.5):
    for x, y in c.scatter(count, *area):
        c.fill(oval(x, y, c.between(6, 34), 0.9), colour, opacity)


def birds(c, count, area, colour):
    for x, y in c.scatter(count, *area):
        with c.at(x, y, c.between(0.45, 1), c.between(-25, 25)):
            c.fill("M0 0Q-5-8-13-5Q-5-4 0 3Q5-5 13-7Q4-9 0 0", colour)


def pine(c, x, y, height, colour):
    side = []
    for tier in range(1, 11):
        reach, drop = height * 0.021 * tier * c.between(0.75, 1.2), height * (tier / 11 - 1)
        side += [(reach, drop), (reach * 0.35, drop - height * 0.012)]
    outline = [(0, -height), *side, (1, 9), (-1, 9), *((-dx, dy + 2) for dx, dy in reversed(side))]
    c.fill(through((x + dx, y + dy) for dx, dy in outline), colour)


def reeds(c, count, area, height, colour):
    for x, y in c.scatter(count, *area):
        h, lean = height * c.between(0.4, 1), height * c.between(-0.25, 0.35)
        c.fill(f"M{x} {y}q0 {-h * 0.6} {lean} {-h}q{2 - lean} {h * 0.4} {3 - lean} {h}", colour)


def branch(c, x, y, heading, length, width, colour):
    """Paints a bough that forks until it is twigs, and returns where the forks are."""
    dx, dy, bend = length * sin(radians(heading)), -length * cos(radians(heading)), c.between(-0.25, 0.25)
    c.line(f"M{x} {y}q{dx / 2 + dy * bend} {dy / 2 - dx * bend} {dx} {dy}", colour, width)
    forks = [(x + dx, y + dy)]
    for side in (-1, 1) if width > 2 else ():
        onward = heading * 0.9 + side * c.between(14, 38)
        forks += branch(c, x + dx, y + dy, onward, length * c.between(0.62, 0.84), width * 0.63, colour)
    return forks


def walker(c, x, y, scale=1, cloak=RUST, flip=1):
    """A cloaked traveller, who gives a picture its scale."""
    with c.at(x, y, scale, flip=flip):
        c.line("M-2-9-3 0M3-9 4 0", INK, 2)
        c.line("M11 0 13-40M4-22 12-24", INK, 1.3)
        c.lit("M1-38Q8-35 5-28Q9-18 7-7Q-5-4-17-10Q-7-17-4-28Q-6-35 1-38", cloak, mix(cloak, GOLD), -1.2, 0.5)


def boat(c, x, y, scale, hull=INK, sail=RUST):
    with c.at(x, y, scale):
        c.fill("M-34-10Q0-2 38-13Q30 3 18 3H-22Q-30 0-34-10", hull)
        c.line("M0-4V-58", hull, 1.6)
        c.fill("M14-74Q-18-48-30-14Q-4-19 22-13Q10-40 14-74", (mix(sail, GOLD, 0.3), sail))


def lantern(c, x, y, r, colour=CORAL):
    c.glow(x, y, r * 4, colour, 0.5)
    c.fill(oval(x, y, r, r * 1.15), (GOLD, colour))
    c.glow(x, y, r * 1.1, CREAM)
    c.fill(
        box(x - r * 0.4, y - r * 1.25, r * 0.8, r * 0.22) + box(x - r * 0.4, y + r, r * 0.8, r * 0.22), INK
    )


def house(c, x, y, width, height, wall, light, roofs=("dome", "gable", "gable", "spire", "flat")):
    """(x, y) is the middle of its eaves. It is lit from the right."""
    r = width / 2
    roof = {
        "dome": f"M{x - r * 0.9} {y}c0 {-r} {r * 0.8} {-r * 0.8} {r * 0.9} {-r * 1.35}"
        f"c{r * 0.1} {r * 0.55} {r * 0.9} {r * 0.35} {r * 0.9} {r * 1.35}",
        "gable": f"M{x - r * 1.25} {y}q{r * 0.8} {-r * 0.3} {r * 1.25} {-r}"
        f"q{r * 0.45} {r * 0.7} {r * 1.25} {r}",
        "spire": f"M{x - r * 0.55} {y}v{-r * 1.3}l{r * 0.55} {-r * 1.7} {r * 0.55} {r * 1.7}V{y}",
        "flat": box(x - r * 1.1, y - r * 0.16, r * 2.2, r * 0.16),
    }[c.pick(*roofs)]
    c.fill(box(x - r, y, width, height), wall)
    c.fill(box(x + r * 0.35, y, r * 0.65, height), (light, wall), 0.7)
    c.fill(roof, c.fade(mix(wall, INK, 0.15), wall, light, across=True))
    for floor in range(min(5, int(height / r / 0.8))):
        for bay in (-0.6, -0.1, 0.65):
            if pane := c.pick(None, None, GOLD, mix(wall, INK, 0.35), mix(wall, INK, 0.35)):
                c.fill(arch(x + bay * r, y + r * 0.75 * (floor + 0.9), r * 0.2, r * 0.4), pane)


def street(c, left, right, y, size, wall, light):
    """A row of houses standing on y."""
    x = left + size / 2
    while x < right - size / 3:
        width, height = size * c.between(0.6, 1.2), size * c.between(0.6, 1.9)
        house(c, x, y - height, width, height, wall, light)
        x += width * 0.85


def arcade(c, left, right, y, span, height, paint):
    """A wall from y down, pierced by arches."""
    bays = range(round((right - left) / span))
    holes = "".join(
        arch(left + span * (bay + 0.5), y + height, span * 0.74, height - span * 0.22) for bay in bays
    )
    with c.group('fill-rule="evenodd"'):
        c.fill(box(left, y, span * len(bays), height) + holes, paint)
