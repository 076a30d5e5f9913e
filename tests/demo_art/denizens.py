"""Byzantine's portraits."""

from tests.demo_art import motifs as m
from tests.demo_art.canvas import (
    CORAL,
    CREAM,
    DEEP,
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
from tests.demo_art.portraits import face, robe


def mosaic(c, top, bottom):
    """The gold ground that marks a denizen of the city."""
    m.sky(c, top, bottom)
    niche = arch(300, 800, 500, 760)
    c.fill(niche, (GOLD, CORAL))
    with c.inside(niche):
        for r in range(100, 600, 18):
            c.line(oval(300, 310, r), c.pick(CREAM, RUST, GOLD), 11, 0.22, f"{c.between(3, 7)} 15")
    c.line(arch(300, 830, 530, 805), GOLD, 7, dash="0 16")


def archivist(c):
    mosaic(c, NIGHT, INK)
    c.fill(oval(300, 320, 195), (CREAM, GOLD), 0.8)
    face(c, "#c98b66")
    robe(c, PLUM, ROSE)
    veil = (
        "M400 250Q305 290 305 400Q310 510 390 560Q400 640 280 680Q150 690 70 660C160 520 130 380 175 260"
        "Q260 150 400 250"
    )
    c.lit(veil, (TEAL, DEEP), SEA, -5, 2)
    c.line("M290 300Q220 480 330 620M240 300Q170 500 230 650M195 340Q180 520 130 640", INK, 5, 0.25)
    c.line("M388 256Q295 295 294 402Q300 515 378 566", GOLD, 5)
    c.lit("M175 275 165 150Q290 95 410 135L404 255Q290 235 175 275", (PLUM, WINE), GOLD, -4, 5)
    c.line("M176 262Q290 222 403 243M170 168Q290 116 406 152", CREAM, 8, dash="0 13")
    for x, y in ((215, 200), (290, 183), (365, 186)):
        c.lit(f"M{x} {y - 24}l17 24-17 24-17-24Z", RUST, GOLD, -3, 2)
    c.line("M275 255V470M255 258V440", CREAM, 8, dash="0 13")
    for x, y, turn in ((420, 640, 14), (470, 670, 26), (380, 680, 4)):
        with c.at(x, y, 1, turn):
            c.fill(box(-20, 0, 40, 190), c.fade(ROSE, CREAM, CREAM, across=True))
            c.fill(oval(0, 0, 20, 9), mix(ROSE, PLUM, 0.4))
            c.line("M-19 60H19" + oval(0, 62, 6), RUST, 8)


def physician(c):
    mosaic(c, WINE, INK)
    with c.at(580, 0, flip=-1):
        robe(c, NIGHT, SEA)
        c.lit("M190 260H370L350 500 390 600Q260 690 110 620Q190 480 190 260", (NIGHT, INK), SEA, -4, 0)
        c.lit(
            "M290 270H385Q400 330 440 360Q530 430 545 560Q460 470 370 475Q280 450 290 270",
            (CREAM, mix(ROSE, MAUVE)),
            "#ffffff",
            -3,
            3,
        )
        c.line("M375 420Q480 440 540 550", PLUM, 2, dash="6 7")
        c.line("M405 335Q365 400 378 472M295 385 190 370", mix(RUST, WINE), 11)
        c.fill(oval(345, 335, 35), RUST)
        c.fill(oval(345, 335, 27), (DEEP, SEA))
        c.line("M330 330q4-13 18-13", CREAM, 3)
        c.lit("M195 260 210 115Q290 90 370 115L385 260Z", INK, TEAL, -5, 2)
        c.fill("M199 215H380L385 255H195Z", RUST)
        c.lit(oval(290, 265, 205, 26), INK, TEAL, -2, 4)
        for x, y in m.branch(c, 225, 240, -25, 45, 4, MINT):
            c.fill(oval(x, y, 6), CREAM)
        c.line("M120 660Q280 740 450 680", mix(RUST, WINE), 20)
        for x, y, potion in ((200, 690, SEA), (275, 702, GOLD), (350, 700, CORAL)):
            c.glow(x, y + 45, 55, potion, 0.6)
            c.fill(box(x - 7, y - 8, 14, 36) + oval(x, y + 45, 22), (CREAM, potion, potion))


def lamplighter(c):
    mosaic(c, DEEP, INK)
    with c.at(-25, 25):
        for x, y in c.scatter(40, 180, 250, 270, 430):
            c.fill(oval(x, y, 24), WINE)
        face(c, "#dba27c")
        c.fill("M180 270H370Q320 290 302 365L285 335Q245 320 255 385L228 455Q170 400 180 270", WINE)
        for x, y in c.scatter(16, 195, 290, 235, 420):
            c.line(f"M{x} {y}a8 8 0 1 1 10 8", PLUM, 2)
        for x, y in c.scatter(14, 335, 362, 392, 388):
            c.fill(oval(x, y, 1.3), RUST, 0.7)
        c.lit(
            "M165 295Q130 170 280 160Q390 160 408 245L470 278Q400 282 350 268Q250 262 165 295",
            (TEAL, DEEP),
            MINT,
            -3,
            3,
        )
        c.line("M165 268Q270 225 400 232", WINE, 14)
        for x in (335, 385):
            c.fill(oval(x, 222, 24, 28), GOLD)
            c.fill(oval(x + 2, 222, 16, 20), (MINT, TEAL))
        robe(c, NIGHT, GOLD)
        c.lit(
            "M220 490Q280 535 355 520Q390 560 370 605Q290 630 230 600Q190 680 90 720L70 660Q170 620 195 550Z",
            (RUST, WINE),
            CORAL,
            -3,
            4,
        )
        c.line("M225 530Q290 575 362 558M220 565Q290 605 350 592", WINE, 3, 0.6)
    c.line("M535 810 545 400Q540 355 490 385V425", INK, 7)
    c.glow(490, 480, 200, CREAM, 0.6)
    c.fill("M458 450H522L512 535H468Z", (CREAM, CREAM, GOLD))
    c.line("M458 450H522L512 535H468ZM458 450 490 422 522 450", INK, 5)
    c.fill("M490 522Q470 505 492 468Q506 505 490 522", CORAL)
    m.sparks(c, 12, (420, 330, 590, 640))


PAINTINGS = (archivist, physician, lamplighter)
