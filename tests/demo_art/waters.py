"""Panorama's places on the water, by day."""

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
    box,
    mix,
    oval,
    through,
)


def sunken_king(c):
    m.sky(c, DUSK, MAUVE, ROSE, CREAM, horizon=470)
    m.sun(c, 200, 290, 40)
    m.wisps(c, 12, 50, 300, CREAM, 0.25)
    for x, y in ((60, 330), (340, 340), (900, 260)):
        m.peak(c, x, y, 470, mix(ROSE, CREAM), MAUVE, mix(ROSE, CREAM, 0.6))
    with c.at(620, 300, 1, 7):
        for side in c.both_sides(0):
            stone, shade = (TEAL, DEEP) if side > 0 else (mix(SEA, CREAM, 0.45), TEAL)
            c.fill("M0-130H125Q175 20 185 230H0Z", (shade, DEEP))
            c.fill("M-1-120H108Q128 30 104 110Q86 190-1 225Z", (stone, mix(stone, shade, 0.5)))
            c.fill("M14 0Q50-42 104-12Q100 30 60 36Q30 36 20 22Z", (shade, shade + "00"))
            c.fill("M28 14Q60-8 92 10Q60 36 28 14", stone)
            c.line("M28 14Q60 36 92 10", DEEP, 3.5)
            c.fill("M12 0Q14 50 30 84Q28 98 0 104Q20 90 16 76Z", shade)
            c.fill("M0 128Q12 118 24 128L46 136Q20 140 0 138ZM0 154Q18 154 30 146Q20 168 0 166Z", shade)
            c.fill("M110 50Q60 90 70 170Q104 130 110 50", shade, 0.4)
            metal = (CORAL, PLUM) if side > 0 else (CREAM, GOLD, CORAL)
            c.fill("M-1-78Q70-78 128-58L156-205 108-140 84-232 44-152-1-258Z", metal)
            c.line("M0-98Q70-98 128-79", RUST, 9, dash="0 21")
            c.line("M0-118Q70-118 133-99", RUST, 2)
        c.line(through(m.jagged(c, [(-70, -70), (-50, -25), (-85, 60)], 0.3, 3)), TEAL, 1.5)
        c.fill("M56 26h9l5 170h-20Z", (CREAM, MINT + "60"))
    for x in (440, 462, 482, 770, 795, 815, 840):
        m.pine(c, x, 468, c.between(45, 105), DEEP)
    c.fill("M400 472Q450 452 510 466H740Q810 448 890 472Z", DEEP)
    m.mist(c, 468, 32, CREAM, 0.4)
    c.reflect(470, NIGHT)
    m.glints(c, 30, (60, 474, 400, 580), CREAM)
    m.boat(c, 290, 540, 1.1)
    m.birds(c, 12, (330, 70, 480, 200), CREAM)
    m.reeds(c, 70, (-10, 645, 170, 660), 140, INK)


def walking_town(c):
    m.sky(c, SEA, MINT, CREAM, GOLD, horizon=530)
    m.sun(c, 760, 400, 55)
    m.clouds(c, 330, 60, CREAM, mix(GOLD, CREAM), -120, 400)
    m.wisps(c, 9, 60, 380, CREAM)
    m.ridge(c, 505, 40, mix(SEA, GOLD), GOLD)
    for x, y, scale, haze in ((850, 440, 0.26, 0.62), (130, 410, 0.38, 0.5), (470, 270, 1, 0)):
        dark, wall = mix(DEEP, mix(MINT, GOLD), haze), mix(TEAL, mix(MINT, GOLD), haze)
        with c.at(x, y, scale):
            for hip, knee, foot in ((-50, -85, -20), (60, 150, 105), (-110, -215, -185), (110, 235, 215)):
                c.fill(f"M{hip - 20} 25 {knee - 7} 115 {foot} 265 {knee + 8} 115 {hip + 22} 25Z", dark)
                c.fill(oval(knee, 115, 11), dark)
                c.line(f"M{foot - 14} 263h28M{knee} 115 {foot} 263", dark, 4)
            m.house(c, 10, -185, 36, 120, wall, GOLD, ("spire",))
            c.fill(box(-95, -72, 200, 72), wall)
            m.street(c, -95, 105, -70, 40, wall, GOLD)
            m.street(c, -165, 170, 0, 42, mix(wall, dark, 0.6), CORAL)
            c.lit("M-190-6H195Q150 70 0 78Q-150 70-190-6", dark, GOLD, -2, 3)
            c.line("M-160 14Q0 46 165 14", GOLD, 5, dash="0 19")
            c.line(
                "M20 70V190M32 70V190" + "".join(f"M20 {rung}h12" for rung in range(84, 190, 9)), dark, 1.3
            )
            c.fill("M10-238q-30-10-75 8q40-3 75 8", RUST)
    m.mist(c, 520, 40, CREAM, 0.5)
    c.reflect(532, TEAL)
    c.fill("M560 650Q700 575 970 590V650Z", DEEP)
    m.reeds(c, 110, (620, 625, 970, 650), 80, DEEP)
    m.reeds(c, 80, (-10, 640, 220, 660), 120, DEEP)
    m.walker(c, 770, 598, 1.6, flip=-1)
    m.birds(c, 14, (620, 90, 860, 220), TEAL)


def hole_in_the_sea(c):
    m.sky(c, DUSK, ROSE, CREAM, horizon=215)
    m.sun(c, 250, 175, 30)
    m.clouds(c, 150, 42, CREAM, ROSE, 430, 1080)
    m.wisps(c, 8, 30, 160, CREAM, 0.3)
    c.fill(box(0, 210, 960, 440), (MINT, SEA, TEAL, DEEP))
    m.glints(c, 70, (180, 212, 320, 290), CREAM, 0.7)
    for ring in range(16):
        dashes = " ".join(f"{c.between(15, 110):.0f}" for _ in range(7))
        c.line(
            oval(500, 415 + ring * 6, 345 + ring**1.9 * 2, 122 + ring * 10),
            MINT,
            1.6,
            0.6 - ring / 32,
            dashes,
        )
    pit = oval(500, 415, 335, 118)
    c.fill(pit, (SEA, DEEP, INK))
    with c.inside(pit):
        for x, _ in c.scatter(260, 165, 0, 835, 0):
            top = 415 - 118 * (1 - ((x - 500) / 335) ** 2) ** 0.5
            c.fill(
                box(x, top - 2, c.between(1, 7), c.between(50, 190)), (CREAM, MINT + "70", SEA + "00"), 0.6
            )
        c.glow(520, 520, 260, CORAL, 0.8, 130)
        m.street(c, 340, 690, 550, 32, NIGHT, CORAL)
    m.house(c, 520, 335, 34, 198, NIGHT, CORAL, ("spire",))
    m.lantern(c, 520, 322, 5)
    c.line(pit, CREAM, 4)
    c.line(oval(500, 416, 340, 122), CREAM, 7, 0.6, "1 9 14 12 4 10")
    m.boat(c, 150, 560, 1.3)
    m.boat(c, 810, 285, 0.5)
    m.birds(c, 14, (380, 230, 660, 340), CREAM)


PAINTINGS = (sunken_king, walking_town, hole_in_the_sea)
