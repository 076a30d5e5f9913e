"""Panorama's places after dark, and its things."""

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


def lantern_market(c):
    m.sky(c, INK, NIGHT, PLUM, CORAL, horizon=470)
    m.stars(c, 250)
    m.street(c, 200, 780, 440, 44, mix(PLUM, CORAL, 0.3), CORAL)
    m.house(c, 500, 250, 50, 190, mix(PLUM, CORAL, 0.2), CORAL, ("dome",))
    c.glow(480, 440, 300, GOLD, 0.7, 130)
    c.fill("M320 470V430Q480 360 640 430V470H570Q480 370 390 470Z", WINE)
    for x in (400, 440, 500, 520, 570):
        m.walker(c, x, 398 + (x - 480) ** 2 / 700, 0.65, WINE, c.pick(1, -1))
    for _ in c.both_sides(480):
        for x, y, width in ((190, 300, 80), (285, 225, 115), (420, 130, 160)):
            m.house(c, x, y + c.between(-20, 20), width, 400, mix(PLUM, INK, x / 480), WINE, ("gable",))
        for x, size in ((170, 0.65), (260, 0.85), (395, 1.2)):
            with c.at(x, 466, size):
                c.glow(0, -40, 110, CORAL, 0.7)
                c.fill(box(-46, -66, 92, 66), (CREAM, GOLD, CORAL))
                c.fill("M-60-62-42-96H42L60-62" + "q-10 14-20 0" * 6, c.pick(RUST, TEAL, RUST))
                c.fill(box(-50, -20, 100, 24), WINE)
                c.line("M-38-24H38", RUST, 9, dash="0 11")
                m.walker(c, c.between(-30, 30), 0, 1.4, INK, -1)
    for y, sag, r, count in ((300, 50, 4, 26), (200, 90, 7, 17), (40, 130, 15, 10)):
        string = [
            (960 * i / count, y + sag * sin(3.14 * i / count) + (i / count - 0.5) * sag * (-1) ** r)
            for i in range(count + 1)
        ]
        c.line(through(string), INK, 1.3)
        for x, drop in string:
            m.lantern(c, x, drop + r * 1.3, r * c.between(0.8, 1.15), c.pick(CORAL, RUST, GOLD))
    c.reflect(470, INK)
    c.fill("M370 560Q480 590 600 552Q580 596 490 596T370 560", INK)
    m.walker(c, 450, 580, 1.8)
    c.line("M585 560Q580 510 606 512", INK, 2)
    m.lantern(c, 606, 524, 8)


def beast_under_ice(c):
    m.sky(c, INK, NIGHT, TEAL, horizon=220)
    m.stars(c, 200)
    for x in range(0, 960, 5):
        hem, height = 115 + 26 * sin(x / 95) + 9 * sin(x / 31) - x / 24, c.between(70, 130)
        c.glow(x, hem - height / 3, 13, SEA, 0.4, height * 0.7)
        c.glow(x, hem, 14, MINT, 0.3, 20)
    for x, y in ((90, 120), (300, 160), (860, 105), (690, 160)):
        m.peak(c, x, y, 225, MINT, DUSK, SEA)
    c.fill(box(0, 222, 960, 420), (MINT, SEA, TEAL, NIGHT))
    c.glow(430, 430, 520, MINT, 0.5, 200)
    body = (
        "M120 470C150 410 260 372 370 372C500 368 600 400 700 372C790 345 780 300 690 288"
        "C620 280 560 290 500 272 C580 262 700 250 790 276C910 320 860 430 730 480"
        "C620 522 540 520 470 540C350 580 170 560 120 470Z"
    )
    c.fill(body, (TEAL, DEEP, INK), 0.9, 2.5)
    c.fill("M440 530Q520 620 690 625Q590 580 560 505ZM400 380Q470 310 590 312Q520 345 510 390Z", DEEP, 0.8, 3)
    c.fill("M530 276Q470 240 390 250Q450 264 460 274Q420 284 390 304Q480 304 530 276", TEAL, 0.8, 2)
    for y in (0, 20, 40):
        c.line(f"M400 {425 + y}C520 {415 + y} 640 {460 + y / 2} 790 {380 + y / 2}", SEA, 4, 0.5, "0 17")
    c.line("M128 478Q230 540 370 512", SEA, 2.5, 0.6)
    c.glow(285, 455, 130, GOLD, 0.6, 80)
    c.fill("M232 460Q280 412 340 452Q290 492 232 460", (CREAM, GOLD, CORAL))
    c.fill(oval(286, 454, 6, 20), INK)
    for end in ((-20, 330), (-20, 480), (90, 650), (520, 650), (980, 560), (980, 390), (760, 250), (60, 250)):
        crack = m.jagged(c, [(205, 370), end], 0.09)
        c.fill(through(crack + [(x, y + 11) for x, y in reversed(crack)]), MINT, 0.16)
        c.line(through(crack), CREAM, 1.2, 0.6)
    m.glints(c, 70, (0, 260, 960, 640), MINT, 0.25)
    m.wisps(c, 22, 228, 300, CREAM, 0.3)
    c.fill("M-10 560Q120 590 300 650H-10ZM970 540Q860 600 720 650H970Z", (MINT, DUSK))
    c.glow(215, 368, 90, GOLD, 0.9, 24)
    m.walker(c, 200, 368, 1.5)
    m.lantern(c, 224, 320, 4)


def chained_moon(c):
    m.sky(c, INK, NIGHT, DUSK, MAUVE, horizon=560)
    m.stars(c, 450, 220)
    m.sun(c, 520, 205, 135, CREAM, DUSK)
    with c.inside(oval(520, 205, 135)):
        for x, y in c.scatter(30, 380, 70, 660, 340):
            c.fill(oval(x, y, c.pick(5, 8, 13, 26)), ROSE, 0.22)
        c.glow(630, 290, 210, MAUVE, 0.7)
        c.line("M380 180Q500 290 660 225M470 70Q440 220 560 345", NIGHT, 6, dash="9 7")
    m.clouds(c, 340, 28, mix(MAUVE, CREAM, 0.4), DUSK, 600, 1020)
    m.clouds(c, 270, 22, MAUVE, DUSK, -40, 330)
    for x, y in ((330, 430), (560, 450), (900, 410), (40, 410)):
        m.peak(c, x, y, 600, mix(MAUVE, CREAM, 0.25), NIGHT, MAUVE)
    for x, y, end, foot in ((390, 188, 160, 450), (652, 228, 820, 500), (552, 336, 600, 560)):
        chain = f"M{x} {y}Q{(x + end) / 2 + (x - end) * 0.15} {(y + foot) / 2 + 30} {end} {foot}"
        c.line(chain, INK, 2.5)
        c.line(chain, INK, 8, dash="7 13")
        c.line(chain, MAUVE, 2.5, dash="7 13")
    m.ridge(c, 575, 30, DUSK, NIGHT)
    for x, y, width in ((160, 440, 46), (820, 495, 34), (600, 545, 26)):
        m.house(c, x, y, width, 110, INK, DUSK, ("flat",))
        m.street(c, x - width * 1.6, x + width * 1.6, y + width * 2.2, width * 0.6, INK, NIGHT)
    c.fill("M0 570Q150 505 290 568T520 606Q620 580 720 578Q830 545 960 590V640H0Z", INK)
    m.walker(c, 290, 572, 1.4)


def forest_door(c):
    m.sky(c, DEEP, TEAL, SEA, TEAL)
    c.glow(500, 330, 420, MINT, 0.6)
    for depth, count in ((0.15, 22), (0.4, 12), (0.7, 7)):
        bark, foot, w = mix(SEA, DEEP, depth + 0.1), 440 + depth * 90, 5 + depth * 26
        for x, lean in c.scatter(count, 0, -25, 960, 25):
            if abs(x - 500) > depth * 230:
                c.fill(
                    f"M{x - w * 1.7} {foot + 8}Q{x - w * 0.5} {foot} {x + lean - w / 2} 0h{w}"
                    f"Q{x + w * 0.5} {foot} {x + w * 1.7} {foot + 8}",
                    bark,
                )
                m.branch(c, x + lean / 2, c.between(120, 260), c.pick(-50, 50), 70, w / 3, bark)
        c.fill(f"M0 {foot}Q480 {foot - 24} 960 {foot}V640H0Z", bark)
        m.mist(c, foot - 10, 70, SEA, 0.35)
    c.glow(500, 410, 270, GOLD, 0.7)
    c.fill("M446 520H554L760 640H290Z", (GOLD, GOLD + "10"), 0.8)
    c.line(arch(500, 515, 132, 235), DEEP, 24)
    c.line(arch(500, 515, 132, 235), GOLD, 3, 0.8, "1 15")
    with c.inside(arch(500, 520, 108, 228)):
        c.fill(box(440, 290, 120, 230), (CORAL, GOLD, CREAM, CREAM))
        c.fill(oval(515, 420, 20), "#ffffff")
        c.fill(box(440, 450, 120, 70), (SEA, MINT, CREAM))
        m.boat(c, 490, 464, 0.4)
    c.fill("M446 520 385 545V345Q400 300 446 335Z", (RUST, WINE))
    c.line("M388 385 444 378M388 495 444 480M396 440v6", INK, 4)
    for _ in c.both_sides(480):
        c.lit("M310 650Q400 560 385 300T360-10H490V650Z", INK, TEAL, 5, 0)
        for x, y in m.branch(c, 395, 170, -62, 105, 20, INK):
            for dx, dy in c.scatter(5 if y < 120 else 0, -30, -25, 30, 10):
                c.fill(oval(x + dx, y + dy, c.between(6, 16), 5), c.pick(INK, DEEP))
        m.reeds(c, 130, (130, 630, 480, 660), 100, INK)
    m.sparks(c, 40, (180, 250, 820, 580))
    m.walker(c, 590, 585, 2.1, flip=-1)


def eclipse_stones(c):
    m.sky(c, INK, WINE, RUST, GOLD, horizon=480)
    m.stars(c, 240, 80)
    for turn in range(0, 360, 5):
        with c.at(480, 190, 1, turn):
            c.fill(f"M-5 70 0 {c.between(105, 200)} 5 70Z", (CREAM, CORAL + "00"), 0.6)
    m.sun(c, 480, 190, 82, CREAM, CORAL)
    c.fill(oval(478, 192, 79), INK)
    c.glow(540, 135, 42, CREAM)
    m.wisps(c, 14, 330, 440, WINE, 0.3)
    m.ridge(c, 470, 35, PLUM, RUST)
    c.fill(box(0, 480, 960, 160), (RUST, WINE, INK))
    c.glow(480, 520, 330, GOLD, 0.6, 60)
    for x, foot, size in (
        (420, 490, 0.4),
        (545, 490, 0.42),
        (320, 500, 0.55),
        (645, 500, 0.52),
        (215, 530, 0.8),
        (755, 530, 0.85),
        (75, 600, 1.3),
        (890, 600, 1.25),
    ):
        c.fill(oval(x, foot, 48 * size, 8 * size), INK, 0.6)
        with c.at(x, foot - 34 * size, size, c.between(-4, 4)):
            stone = through(
                m.jagged(c, [(0, 0), (-38, -45), (-28, -215), (18, -240), (38, -55), (0, 0)], 0.06, 2)
            )
            c.lit(stone, (INK, WINE), CORAL, 4 if x > 480 else -4, 3)
            c.line(oval(0, -165, 11) + "M0-140l-9 14 9 14 9-14ZM0-100v18", GOLD, 2)
    for x in (345, 372, 420, 545, 590, 612):
        m.walker(c, x, 560 - (x - 480) ** 2 / 700, 1.1, INK, 1 if x < 480 else -1)
    m.walker(c, 480, 520, 1, TEAL)


def bottled_storm(c):
    m.sky(c, INK, WINE, PLUM, horizon=480)
    c.fill(box(0, 470, 960, 170), (mix(RUST, WINE), INK))
    c.line("M0 505H960M0 560H960", INK, 1.5, 0.5)
    c.glow(470, 320, 430, SEA, 0.6)
    c.fill("M170 520 600 490 800 585 290 630Z", (mix(CREAM, ROSE), mix(ROSE, PLUM)))
    c.line(through(m.jagged(c, [(250, 540), (400, 590), (560, 560), (700, 575)], 0.3)), PLUM, 1.5)
    c.line("M330 600Q480 610 610 545m-7-6 14 12m0-12-14 12", RUST, 2, dash="5 5")
    c.glow(470, 528, 230, INK, 0.9, 36)
    flask = "M432 95V165C230 215 250 480 385 525H555C690 480 710 215 508 165V95Z"
    with c.inside(flask):
        c.fill(box(270, 90, 400, 440), (NIGHT, TEAL, MINT, SEA))
        for y, light in ((215, DUSK), (250, MAUVE), (285, mix(MINT, DUSK))):
            m.clouds(c, y, 26, light, NIGHT, 250, 700)
        c.glow(540, 350, 120, CREAM, 0.8)
        c.line(through(m.jagged(c, [(515, 275), (555, 340), (535, 440)], 0.35, 3)), CREAM, 3)
        for x, y in c.scatter(70, 280, 300, 680, 420):
            c.line(f"M{x} {y}l-8 22", MINT, 0.8, 0.5)
        for row, water in enumerate((TEAL, mix(TEAL, DEEP), DEEP)):
            c.lit(
                f"M{215 + row * 27} {440 + row * 30}" + "q55 8 72-30q-4 28 18 30" * 6 + "V560H200Z",
                water,
                CREAM,
                0,
                4,
            )
            if not row:
                with c.at(420, 436, 1, -14):
                    m.boat(c, 0, 0, 1.25)
    c.line(flask, MINT, 4, 0.75)
    c.fill("M385 215Q305 270 312 370Q325 280 398 232Z", CREAM, 0.6)
    c.lit("M436 100 430 52H510L504 100Z", (CORAL, RUST), GOLD, -6, 0)
    c.line("M426 98H514", MINT, 11)
    c.line("M430 135H510M430 143H510Q570 140 590 190", GOLD, 3)
    with c.at(590, 188, 1, -22):
        c.fill("M0-4 18 12V66H-18V12Z", CREAM)
        c.line("M-9 24h18M-9 34h12M-9 44h16", PLUM, 2)
    c.glow(810, 335, 190, GOLD, 0.6)
    c.fill("M792 370q18 8 36-4V490H792Z", (CREAM, ROSE))
    c.lit("M780 484H840L822 500 862 520H758L798 500Z", RUST, GOLD, 0, 3)
    c.fill("M810 366Q790 348 812 308Q826 350 810 366", CREAM)
    for x, y, cover in ((20, 462, TEAL), (40, 430, RUST), (10, 398, DUSK)):
        c.lit(box(x, y, 180, 31), mix(cover, INK, 0.4), cover, -3, 3)
        c.line(f"M{x + 30} {y + 4}v24m120 0v-24", GOLD, 2, 0.6)


def sky_whales(c):
    m.sky(c, NIGHT, DUSK, ROSE, GOLD, horizon=560)
    m.stars(c, 230)
    m.sun(c, 770, 470, 44)
    m.wisps(c, 10, 250, 440, ROSE, 0.4)
    c.fill(box(0, 530, 960, 110), (ROSE, PLUM))
    m.clouds(c, 510, 40, CREAM, ROSE)
    for x, y, size, haze in ((840, 340, 0.27, 0.6), (150, 400, 0.36, 0.5), (500, 215, 1.08, 0)):
        hide = mix(NIGHT, ROSE, haze)
        with c.at(x, y, size, -6):
            body = (
                "M290-10C270-70 130-90 0-66C-120-44-200 20-285-14Q-300-70-365-80Q-345-40-325-14"
                "Q-360 4-378 44 Q-315 40-285 12C-200 80-90 92 40 92C170 92 290 60 290-10Z"
            )
            c.lit(body, (mix(hide, TEAL, 0.6), hide), GOLD, -2, -4)
            with c.inside(body):
                c.fill("M300 0Q200 40 130 28Q0 60-120 100H300Z", (mix(ROSE, hide, 0.4), GOLD))
                for dy in range(10, 70, 10):
                    c.line(f"M300 {dy}Q170 {40 + dy * 0.7} -60 {70 + dy * 0.6}", hide, 1.3, 0.6)
                for dx, dy in c.scatter(50, -220, -70, 240, 0):
                    c.fill(oval(dx, dy, c.between(0.8, 2.6)), MINT, 0.6)
            c.lit("M90 36Q60 130-50 165Q10 100 20 40Z", hide, GOLD, -3, -1)
            c.fill(oval(140, 12, 4.5), CREAM)
            if not haze:
                m.street(c, 0, 150, -70, 25, WINE, CORAL)
                c.line("M-5-69H150", WINE, 7)
                c.line("M110-66Q135 20 110 90L100 175M110 90 160 175", WINE, 1.5)
                c.fill("M75 172Q130 182 188 170Q175 200 130 200T75 172", WINE)
                m.walker(c, 128, 180, 0.9)
                m.lantern(c, 190, 182, 4)
    m.clouds(c, 600, 56, ROSE, PLUM)
    m.birds(c, 10, (100, 90, 280, 170), ROSE)


PAINTINGS = (
    lantern_market,
    beast_under_ice,
    chained_moon,
    forest_door,
    eclipse_stones,
    bottled_storm,
    sky_whales,
)
