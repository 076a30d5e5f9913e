"""Byzantine's places: a city built on top of itself."""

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
)


def city_of_tiers(c):
    m.sky(c, TEAL, SEA, CREAM, GOLD, horizon=560)
    m.sun(c, 770, 210, 52)
    m.wisps(c, 12, 40, 300, CREAM, 0.35)
    m.clouds(c, 330, 60, CREAM, ROSE, -120, 380)
    c.fill(box(0, 448, 960, 120), (mix(ROSE, GOLD), ROSE))
    for y in (450, 510, 565):
        m.street(c, 0, 960, y, 24, mix(mix(ROSE, GOLD), PLUM, (y - 450) / 250), CREAM)
    for x, y, width in ((385, 105, 16), (515, 105, 16), (450, 105, 90)):
        m.house(c, x, y, width, 90, ROSE, CREAM, ("dome",))
    for tier in range(6):
        y, reach, wall = 185 + tier * 67, 105 + tier * 72, mix(mix(ROSE, CORAL, 0.3), WINE, tier / 5.4)
        m.street(c, 450 - reach, 450 + reach, y, 22 + tier * 2, wall, mix(CREAM, CORAL, tier / 5))
        c.fill(box(450 - reach, y, reach * 2, 70), mix(wall, WINE, 0.45))
        m.arcade(
            c,
            450 - reach,
            450 + reach,
            y,
            reach / (5 + tier * 2),
            70,
            c.fade(wall, wall, mix(wall, GOLD), across=True),
        )
        c.line(f"M{450 - reach} {y}h{reach * 2}", GOLD, 2)
        m.mist(c, y + 50, 45, ROSE, 0.25)
    c.reflect(565, DEEP)
    for x, y, size in ((190, 612, 0.8), (700, 600, 0.6), (800, 622, 0.9)):
        m.boat(c, x, y, size, INK, CREAM)
    m.birds(c, 14, (130, 80, 330, 200), TEAL)


def great_cistern(c):
    m.sky(c, DEEP, SEA, MINT, horizon=440)
    for depth in range(6, -1, -1):
        size = 0.7**depth
        stone = mix(INK, SEA, (1 - size) ** 1.8)
        with c.at(540 - 60 * size, 440, size):
            m.arcade(c, -4500 - 250, 4750, -520, 500, 520, (mix(stone, INK, 0.3), stone))
            for x in range(-2250, 2500, 500):
                c.fill(box(x - 65, -215, 130, 215), c.fade(stone, stone, mix(stone, MINT, 0.3), across=True))
                c.lit(
                    f"M{x - 85} -235h170l-20 42h-130ZM{x - 78} -22h156v22h-156Z",
                    stone,
                    mix(stone, MINT, 0.4),
                    0,
                    4,
                )
                c.line("".join(f"M{x + dx} -185V-30" for dx in (-40, -14, 14, 40)), INK, 4, 0.25)
                c.line(arch(x + 250, -235, 410, 195), mix(stone, GOLD, 0.35), 7, dash="1 22")
    c.fill("M330 0H400L640 440H430Z", (CREAM + "b0", CREAM + "18"), 0.7, 5)
    for x in (230, 730):
        m.lantern(c, x, 300, 9)
    c.reflect(440, DEEP)
    c.glow(530, 470, 170, CREAM, 0.6, 32)
    m.glints(c, 30, (420, 445, 640, 520), CREAM)
    m.sparks(c, 16, (400, 100, 560, 420), MINT)
    c.fill("M400 505Q500 540 620 498Q596 546 510 546T400 505", INK)
    m.walker(c, 470, 530, 2.1)
    m.lantern(c, 612, 488, 7)


def street_of_bridges(c):
    m.sky(c, CREAM, GOLD, CORAL, PLUM, NIGHT)
    m.sun(c, 500, 90, 36)
    for y in (230, 330, 430, 530):
        m.street(c, 300, 680, y, 26, mix(mix(GOLD, ROSE), PLUM, (y - 200) / 480), GOLD)
        c.fill(box(300, y, 380, 100), mix(mix(GOLD, ROSE), PLUM, (y - 200) / 480))
    for depth, y in ((0.25, 290), (0.55, 170), (0.9, 450)):
        wall, gap = mix(CORAL, INK, depth * 0.75 + 0.2), 70 + depth * 260
        wall = mix(wall, PLUM, 0.4)
        c.lit(
            f"M{470 - gap} {y}H{490 + gap}v{gap * 0.55}Q480 {y - gap * 0.38} {470 - gap} {y + gap * 0.55}Z",
            wall,
            GOLD,
            0,
            2,
        )
        m.arcade(c, 470 - gap, 490 + gap, y - depth * 18, 6 + depth * 10, depth * 18, wall)
        for x, _ in c.scatter(5, 500 - gap, 0, 460 + gap, 0):
            m.walker(c, x, y, depth * 1.3, c.pick(wall, RUST, TEAL), c.pick(1, -1))
            c.fill(
                f"M{x} {y + 6}h{depth * 22}v{depth * 70}l{-depth * 11} -8 {-depth * 11} 8Z",
                c.pick(RUST, TEAL, GOLD),
            )
        for _ in c.both_sides(480):
            for top in range(int(130 - depth * 150), 660, int(50 + depth * 90)):
                for column in (1, 0):
                    width = 40 + depth * 80
                    x = gap + width * (0.4 + column * 0.9) + c.between(-14, 14)
                    m.house(c, x, top + c.between(-20, 20), width, 240, wall, mix(wall, CORAL, 0.5))
        m.mist(c, 640, 260, DUSK, 0.3)
    for x in range(220, 760, 58):
        m.lantern(c, x, 590 - (x - 480) ** 2 / 1500, 6)
    c.line("M170 520Q480 644 790 520", INK, 1.2)
    m.birds(c, 12, (380, 40, 620, 140), PLUM)


def palace_of_lamps(c):
    m.sky(c, INK, NIGHT, DUSK, ROSE, horizon=500)
    m.stars(c, 330, 180)
    m.sun(c, 790, 120, 34, CREAM, DUSK)
    m.clouds(c, 330, 40, MAUVE, DUSK)
    m.street(c, 0, 960, 480, 30, DUSK, MAUVE)
    c.glow(480, 330, 380, CORAL, 0.55)
    for _ in c.both_sides(480):
        for x, y, width in ((300, 230, 26), (205, 170, 24), (235, 370, 90), (135, 305, 100)):
            m.house(c, x, y, width, 490 - y, NIGHT, PLUM, ("dome",))
    c.lit("M370 245C360 130 465 140 480 70C495 140 600 130 590 245Z", (GOLD, CORAL), CREAM, -6, 2)
    c.line(
        "".join(f"M480 85Q{480 + dx * 1.3} 170 {480 + dx} 245" for dx in range(-80, 81, 32)), RUST, 1.5, 0.6
    )
    c.fill(box(372, 245, 216, 245), (CREAM, GOLD, CORAL))
    m.arcade(c, 366, 594, 243, 19, 40, WINE)
    with c.group('fill-rule="evenodd"'):
        c.fill(box(366, 282, 228, 208) + arch(480, 490, 104, 180), (WINE, NIGHT))
    c.line(arch(480, 490, 128, 193), GOLD, 3, dash="0 9")
    for _ in c.both_sides(480):
        c.fill(box(70, 430, 330, 60), (GOLD, CORAL))
        m.arcade(c, 70, 400, 424, 33, 66, WINE)
        for x in (420, 445, 470):
            c.fill(oval(x, 440, 13, c.between(50, 85)), INK)
    m.walker(c, 480, 488, 1.3)
    for x, y in c.scatter(34, 60, 40, 900, 360):
        m.lantern(c, x, y, c.between(1.5, 4))
    c.reflect(490, INK)


PAINTINGS = (city_of_tiers, great_cistern, street_of_bridges, palace_of_lamps)
