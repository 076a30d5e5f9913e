"""Panorama's places on land, by day."""

from math import sin

from tests.demo_art import motifs as m
from tests.demo_art.canvas import (
    CORAL,
    CREAM,
    DEEP,
    DUSK,
    GOLD,
    INK,
    MAUVE,
    MINT,
    NIGHT,
    PLUM,
    ROSE,
    RUST,
    SEA,
    TEAL,
    WINE,
    arch,
    box,
    mix,
    oval,
    through,
)


def cloud_stair(c):
    m.sky(c, TEAL, SEA, mix(MINT, GOLD), ROSE)
    m.sun(c, 720, 62, 40)
    m.wisps(c, 9, 120, 360, CREAM, 0.3)
    m.clouds(c, 150, 58, CREAM, ROSE, 430, 1060)
    for x, y in ((90, 330), (860, 350), (290, 390)):
        m.peak(c, x, y, 560, CREAM, MAUVE, ROSE)
    c.fill(box(0, 520, 960, 120), ROSE)
    m.clouds(c, 490, 44, CREAM, ROSE)
    x, y, steps = 190, 560, []
    for step in range(56):
        size = 0.972**step
        steps.append((x, y, size))
        x, y = x + size * (14 + 20 * sin(step / 6.4 + 0.7) + step * 0.16), y - 14.3 * size
    for x, y, size in steps[35::-7]:
        haze = mix(PLUM, ROSE, 1 - size)
        c.fill(
            box(x - 16 * size, y, 32 * size, 440 * size**0.6), (haze, haze + "90", haze + "00", haze + "00")
        )
    for x, y, size in reversed(steps):
        with c.at(x, y, size):
            c.fill("M-62 0H62V20L40 44H-40L-62 20Z", mix(WINE, ROSE, (1 - size) * 0.8))
            c.fill("M-62 0-50-6H70L62 0Z", mix(GOLD, CREAM, 1 - size))
    c.glow(690, 120, 130, CREAM)
    m.clouds(c, 172, 30, CREAM, mix(CREAM, ROSE), 610, 940)
    m.clouds(c, 590, 55, mix(CREAM, ROSE, 0.4), MAUVE, 250, 1100)
    m.crag(c, [(-30, 470), (90, 520), (170, 566), (290, 578), (390, 680), (-30, 680)], (WINE, INK), CORAL, -4)
    for x, y, height in ((20, 500, 190), (70, 525, 120)):
        m.pine(c, x, y, height, WINE)
    m.walker(c, steps[6][0], steps[6][1] - 2, 1.5)
    m.birds(c, 11, (200, 150, 420, 260), CREAM)


def stranded_ship(c):
    m.sky(c, TEAL, SEA, mix(GOLD, CREAM), CORAL, horizon=470)
    m.sun(c, 720, 300, 78)
    m.wisps(c, 12, 60, 340, CREAM, 0.3)
    m.dune(c, 850, 385, GOLD, mix(CORAL, ROSE))
    m.dune(c, 110, 375, mix(GOLD, ROSE), mix(CORAL, MAUVE))
    with c.at(420, 405, 1.08, -9):
        for x, height in ((-115, 235), (0, 320), (115, 255)):
            c.line(f"M{x} 0V{-height}", WINE, 5)
            c.line("".join(f"M{x} {30 - height}L{x + dx} -45" for dx in (-75, -45, -30, 40, 95)), WINE, 0.8)
            c.fill(f"M{x} {-height}q-25-6-58 8q30-2 58 8", RUST)
            for drop, w in ((0.86, 36), (0.6, 54)):
                top, h = -height * drop, height * 0.23
                hem = [(x + w - w * i / 5, top + h * c.between(0.55, 1.15)) for i in range(11)]
                sail = (
                    through(hem) + f"q12 {-h / 2} 0 {top - hem[-1][1]}h{2 * w}q14 {h / 3} 0 {hem[0][1] - top}"
                )
                c.fill(sail, c.fade(RUST, RUST, CORAL, across=True))
                c.line(f"M{x - w - 8} {top}h{2 * w + 16}", WINE, 3)
        c.line("M170-55 285-110", WINE, 5)
        c.line("M280-108 115-235M240-88 115-190", WINE, 0.9)
        hull = (
            "M-205-105-135-98-128-68-80-62-76-44Q30-30 120-50L124-66 205-76Q185 20 120 55H-150Q-195 0-205-105"
        )
        c.lit(hull, (PLUM, WINE, WINE), GOLD, -3, 3)
        with c.inside(hull):
            for y in range(-50, 40, 14):
                c.line(f"M-210 {y - 18}Q0 {y + 55} 210 {y - 14}", CORAL, 1, 0.35)
        for x in range(-100, 140, 34):
            c.fill(box(x, -10 - x * x / 1100, 10, 9), INK)
        c.glow(-165, -72, 45, GOLD, 0.6)
        c.fill("".join(arch(x, -64, 8, 17) for x in (-184, -169, -154)), GOLD)
    m.dune(c, 470, 428, GOLD, RUST)
    c.line("M606 345Q650 490 760 505", WINE, 3, dash="4 5")
    with c.at(775, 505, 1, -50):
        c.line("M0-18V32M-12-8H12M-22 16Q0 46 22 16", WINE, 5)
    m.dune(c, 170, 540, mix(GOLD, CORAL, 0.7), PLUM)
    c.line("M470 650Q300 610 268 562", PLUM, 2.5, 0.6, "2 10")
    m.walker(c, 262, 558, 1.5, NIGHT)
    m.birds(c, 7, (600, 110, 820, 210), WINE)


def giants_sword(c):
    m.sky(c, NIGHT, PLUM, CORAL, GOLD, horizon=480)
    m.stars(c, 160, 50)
    m.sun(c, 250, 370, 42)
    m.wisps(c, 16, 120, 340, ROSE, 0.35)
    for x, y in ((60, 340), (800, 280), (440, 370), (950, 320)):
        m.peak(c, x, y, 500, mix(CORAL, PLUM, 0.3), PLUM, CORAL)
    with c.at(560, 530, 1, 11):
        c.fill("M-30 0-38-350H0V0Z", (CREAM, GOLD, ROSE))
        c.fill("M30 0 38-350H0V0Z", (DUSK, PLUM))
        c.fill("M38-250 22-238 37-222Z", mix(PLUM, CORAL, 0.7))
        for y in range(-320, -130, 27):
            c.line(f"M-18 {y}v16m0 {-c.between(6, 16)}l{c.pick(-8, 8)} 6 {c.pick(-8, 8)} 5", RUST, 2)
        c.lit(box(-13, -460, 26, 100), WINE, CORAL, 4, 0)
        c.line("".join(f"M-12 {y}l24-6" for y in range(-445, -370, 11)), CORAL, 1.3, 0.6)
        c.lit(
            "M-135-335Q-120-378-30-376L0-388 30-376Q120-378 135-335Q100-356 36-346L0-325-36-346"
            "Q-100-356-135-335",
            WINE,
            GOLD,
        )
        c.lit(oval(0, -474, 24), WINE, GOLD)
        m.lantern(c, 0, -358, 7)
    m.wisps(c, 4, 280, 350, GOLD, 0.4)
    m.ridge(c, 500, 40, PLUM, mix(PLUM, CORAL))
    m.street(c, 460, 670, 505, 21, PLUM, CORAL)
    c.fill("M150 640Q380 500 560 496Q760 500 1000 600V640Z", (mix(PLUM, WINE), PLUM))
    m.street(c, 420, 710, 535, 25, WINE, RUST)
    c.fill("M100 660Q380 535 560 528Q760 530 1000 620V660Z", WINE)
    c.line("M560 536Q640 560 520 578T470 650", GOLD, 3, 0.9, "0 13")
    m.crag(c, [(-20, 500), (130, 535), (230, 550), (350, 670), (-20, 670)], INK, RUST, -2)
    for x, y in c.scatter(26, 700, 620, 980, 670):
        m.pine(c, x, y, (x - 600) * c.between(0.3, 0.55), INK)
    m.walker(c, 160, 542, 1.7)
    m.birds(c, 12, (400, 110, 540, 240), INK)


def bone_road(c):
    m.sky(c, RUST, CORAL, GOLD, CREAM, horizon=440)
    m.sun(c, 610, 350, 46)
    m.wisps(c, 12, 40, 300, GOLD, 0.35)
    m.ridge(c, 415, 45, mix(CORAL, ROSE), GOLD)
    c.fill(box(0, 425, 960, 220), (mix(GOLD, CREAM), CORAL, PLUM))
    c.fill("M606 425Q560 480 200 640H560Q610 500 616 425Z", (CREAM, GOLD), 0.7)
    m.glints(c, 80, (0, 440, 960, 640), RUST, 0.25)
    for rib in range(8, -1, -1):
        size = 0.77**rib
        bone = mix(WINE, mix(CORAL, GOLD, 0.4), (1 - size) ** 1.5)
        with c.at(610 - 190 * size, 425 + 185 * size, size):
            for side in c.both_sides(0):
                c.fill("M285 0H345L520 90H400Z", PLUM, 0.3)
                shape = "M290 5C390-210 270-480 20-520L14-560C320-540 450-230 350 5Z"
                if (rib, side) == (1, 1):
                    shape = "M290 5Q335-100 326-220L345-200 352-250 378-215Q388-100 350 5Z"
                c.lit(shape, (bone, mix(bone, RUST, 0.3)), CREAM, 8, -4)
                c.fill("M240 14Q320-30 410 14Z", mix(bone, RUST, 0.3))
            c.lit("M-45-555-14-570 0-630 14-570 45-555 34-512 0-496-34-512Z", bone, GOLD, 0, -5)
    for x, y, size in ((575, 478, 0.42), (540, 505, 0.62), (488, 542, 0.9)):
        with c.at(x, y, size):
            c.fill("M-26 0H20L-20 22H-80Z", PLUM, 0.3)
            c.line("M-20-32-25 0M-14-32-12 0M12-32 9 0M16-32 22 0", WINE, 3)
            c.fill("M-26-30Q-28-60-4-62Q12-60 18-46Q30-42 30-66L44-66 46-59 37-58Q38-30 16-28Z", WINE)
            c.fill("M-16-40V-72L-4-84 8-72V-40Z", TEAL)
    m.walker(c, 400, 590, 1.6, TEAL)
    m.birds(c, 6, (800, 70, 930, 180), WINE)


def broken_bridge(c):
    m.sky(c, DUSK, SEA, MINT, CREAM, horizon=480)
    m.sun(c, 500, 215, 58)
    m.wisps(c, 10, 50, 240, CREAM, 0.3)
    for x, y in ((230, 350), (760, 330), (520, 410)):
        m.peak(c, x, y, 560, mix(MINT, SEA, 0.3), SEA, MINT)
    c.fill(box(0, 530, 960, 110), SEA)
    m.clouds(c, 510, 44, CREAM, SEA)
    edge = m.jagged(c, [(430, 250), (390, 330), (375, 700), (640, 700), (615, 340), (575, 250)], 0.12, 3)
    with c.inside("M0 0V700H960V0Z" + through(edge[::-1]) + "Z"):
        m.arcade(c, -40, 1000, 345, 173, 330, (TEAL, TEAL, SEA + "00"))
        m.arcade(c, -40, 1000, 280, 43.3, 66, mix(TEAL, DEEP, 0.4))
        c.line("M0 280H960M0 346H960", GOLD, 2.5)
    for x, y, size in (
        (450, 300, 1),
        (490, 322, 0.7),
        (528, 296, 1.1),
        (566, 325, 0.6),
        (470, 372, 0.5),
        (545, 385, 0.4),
    ):
        with c.at(x, y, size, c.between(-25, 25)):
            c.lit("M-15-10H15L13 9 2 17-14 10Z", TEAL, GOLD, 0, 3)
    for x in (250, 740):
        m.house(c, x, 205, 42, 76, mix(TEAL, DEEP, 0.4), SEA, ("gable",))
    m.clouds(c, 600, 50, MINT, TEAL)
    m.crag(c, [(-30, 190), (90, 260), (130, 420), (240, 680), (-30, 680)], (DEEP, INK), SEA, -5)
    m.crag(c, [(990, 230), (880, 275), (850, 450), (740, 680), (990, 680)], (DEEP, INK), SEA)
    for x, y in ((10, 225), (45, 245), (75, 265), (905, 280), (940, 265)):
        m.pine(c, x, y, c.between(70, 140), DEEP)
    m.walker(c, 385, 279, 1.25)
    m.walker(c, 615, 279, 1.25, INK, -1)
    m.birds(c, 9, (420, 420, 620, 490), TEAL)


def bell_tree(c):
    m.sky(c, TEAL, SEA, MINT, CREAM, horizon=540)
    m.sun(c, 300, 400, 50)
    m.clouds(c, 430, 50, CREAM, MINT, 520, 1100)
    m.ridge(c, 520, 70, mix(SEA, MINT), CREAM)
    m.ridge(c, 580, 50, SEA, MINT)
    for x, y in c.scatter(70, -1, -1, 1, 0.6):
        c.fill(
            oval(510 + x * 290, 245 + y * 125 * (1 - x * x * 0.75), c.between(30, 60), 24),
            mix(RUST, PLUM, 0.3),
        )
    c.lit(
        "M420 545Q490 500 478 420Q470 370 440 335L505 350 565 330Q530 380 536 440Q540 510 620 545Z",
        WINE,
        CORAL,
    )
    forks = []
    for x, heading in ((458, -68), (485, -25), (520, 15), (548, 66)):
        forks += m.branch(c, x, 350, heading, 80, 22, WINE)
    for x, y in sorted(forks, key=lambda fork: fork[1]):
        for dx, dy in c.scatter(9 if y < 265 or abs(x - 505) > 190 else 0, -30, -24, 30, 6):
            tone = mix(GOLD, RUST, min(1, max(0, (y - 110) / 260 + (x - 300) / 1100 + c.between(-0.2, 0.2))))
            c.fill(oval(x + dx, y + dy, c.between(7, 17), c.between(4, 7)), tone)
    for x in (245, 285, 330, 372, 415, 590, 630, 675, 720, 765):
        y = c.between(345, 440)
        c.line(f"M{x} 270V{y}", WINE, 1.1)
        with c.at(x, y, c.between(0.8, 1.4), c.between(-10, 10)):
            c.fill(oval(0, 25, 3), WINE)
            c.lit("M0 0Q8 0 8 11Q8 19 13 24H-13Q-8 19-8 11Q-8 0 0 0", (CORAL, PLUM), GOLD, 3, 0)
    c.lit("M-20 640Q250 560 430 534Q560 520 700 560T980 600V660H-20Z", (TEAL, DEEP), GOLD, 0, 3)
    for x, y in c.scatter(70, 380, 400, 960, 630):
        c.fill(f"M{x} {y}q4-6 10-3q-4 6-10 3", c.pick(CORAL, GOLD, RUST))
    m.reeds(c, 200, (0, 640, 960, 660), 60, DEEP)
    m.walker(c, 345, 552, 1.6)


PAINTINGS = (cloud_stair, stranded_ship, giants_sword, bone_road, broken_bridge, bell_tree)
