"""Panorama's characters, on a canvas of 600 × 800."""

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
    mix,
    oval,
)

PROFILE = (
    "M300 200C350 195 392 220 402 270C405 288 408 300 405 312C402 320 402 326 406 335"
    "C414 352 426 370 432 383 C436 392 428 399 413 402C411 408 414 415 418 422C418 427 412 430 406 432"
    "C412 435 415 439 414 443 C412 449 405 451 403 457C403 466 408 476 403 487C396 503 370 502 345 496"
    "C332 520 334 560 348 620H215 C240 540 245 490 225 440C170 380 170 215 300 200Z"
)
SHOULDERS = "M20 810C40 660 130 610 225 560Q290 610 350 575C440 620 520 690 540 810Z"


def backdrop(c, top, bottom, disc):
    m.sky(c, top, bottom)
    c.glow(300, 330, 430, disc, 0.5)
    c.fill(oval(300, 330, 235), (disc, mix(disc, bottom, 0.45)))
    c.line(oval(300, 330, 250), disc, 1.5, 0.7)
    c.line(oval(300, 330, 263), disc, 4, 0.7, "0 14")


def face(c, skin, lips=RUST):
    shade = mix(skin, WINE, 0.5)
    c.lit(PROFILE, c.fade(shade, skin, skin, across=True), mix(skin, CREAM, 0.6), -4, 0)
    with c.inside(PROFILE):
        c.fill("M280 400Q290 475 350 496L340 560Q270 510 280 400", shade, 0.7)
        c.glow(352, 392, 58, RUST, 0.35)
        c.glow(378, 328, 38, shade, 0.8, 24)
        c.fill("M420 417Q404 422 387 433Q400 448 418 449Z", mix(skin, lips, 0.6))
    c.line("M406 432 387 433M402 394q6-5 14 0", mix(shade, INK), 2)
    c.fill("M350 335Q368 321 386 329L383 341Q366 344 350 335", mix(CREAM, skin, 0.25))
    c.fill(oval(378, 333, 6, 8), INK)
    c.fill(
        "M342 334Q366 315 392 326L388 330Q366 324 350 337ZM338 310Q370 290 400 304L399 310Q370 300 338 310",
        INK,
    )
    c.fill("M290 350C270 320 248 350 262 382Q275 410 290 395Z", skin)
    c.line("M281 358C270 345 263 362 274 384", shade, 3)


def robe(c, cloth, light, shape=SHOULDERS):
    c.lit(shape, (cloth, mix(cloth, INK, 0.6)), light, -5, 3)
    with c.inside(shape):
        for x in range(90, 520, 62):
            c.fill(
                f"M{150 + x * 0.45} 620Q{x} 700 {x - 14} 810h{c.between(14, 34)}"
                f"Q{x + 10} 700 {150 + x * 0.45} 620",
                INK,
                0.22,
            )


def hood(c, cloth, light):
    robe(c, cloth, light, "M10 810Q40 630 170 580H430Q560 630 590 810Z")
    c.lit(
        "M300 160C410 190 470 380 470 540Q420 630 300 665Q180 630 130 540C130 380 190 190 300 160",
        (cloth, mix(cloth, INK, 0.35)),
        light,
        -5,
        2,
    )
    c.fill("M300 230C380 260 425 400 415 500Q370 580 300 620Q230 580 185 500C175 400 220 260 300 230", INK)


def captain(c):
    backdrop(c, TEAL, DEEP, GOLD)
    m.birds(c, 6, (440, 380, 570, 520), CREAM)
    c.fill("M230 250C130 330 190 420 70 500Q130 500 160 470Q140 540 80 570C220 570 260 470 290 400Z", INK)
    face(c, "#a8623f")
    c.fill("M370 250Q310 280 296 352Q262 310 250 370L235 450Q150 360 200 250Z", INK)
    c.line("M300 280Q200 330 190 430T110 540M250 290Q190 340 170 420", DUSK, 2)
    c.line(oval(277, 420, 19), GOLD, 5)
    c.line("M366 358 350 410M354 376l13 5M349 392l12 5", ROSE, 2, 0.8)
    robe(c, RUST, GOLD)
    c.fill("M335 545Q400 570 420 680L380 760 310 600Z", (CREAM, ROSE))
    c.lit("M205 480Q270 550 340 555L325 610 375 640 400 810Q300 660 170 600Z", (NIGHT, INK), GOLD, -4, 4)
    c.line("M420 700 446 800", GOLD, 14, dash="0 36")
    c.line("".join(f"M{x} {690 - (x - 90) * 0.05}l-8 48" for x in range(95, 215, 12)), GOLD, 6)
    c.lit(oval(155, 676, 70, 22), CORAL, GOLD, 0, 6)
    c.fill(
        "M250 170C190 60 90 80 40 190Q80 160 100 165L85 195Q125 165 145 175L135 200Q190 170 250 200Z",
        (CREAM, ROSE),
    )
    hat = "M95 290Q170 240 205 135Q300 190 385 140Q420 220 500 250Q420 290 330 268Q210 255 95 290Z"
    c.fill(oval(298, 185, 90, 62), INK)
    c.fill(hat, (NIGHT, INK))
    c.line("M95 290Q170 240 205 135Q300 190 385 140Q420 220 500 250", GOLD, 6)
    c.line(oval(300, 196, 5) + "M300 201v44M289 211h22M279 228Q300 260 321 228", GOLD, 3)


def sun_queen(c):
    backdrop(c, WINE, INK, RUST)
    with c.at(600, 20, flip=-1):
        for turn in range(-120, 76, 13):
            with c.at(285, 310, 1, turn):
                reach = 290 if turn % 2 else 235
                c.fill(f"M-15-110 0 {-reach} 15-110Z", c.fade(CREAM, GOLD, CORAL, across=True))
                c.fill(oval(0, -reach, 5), GOLD)
        c.fill(oval(255, 315, 140, 150), INK)
        face(c, "#6e4034", CORAL)
        c.fill("M395 245Q310 270 296 350Q255 310 245 400L200 430Q140 250 260 190Q350 170 395 245", INK)
        c.line("M392 250Q290 230 170 350", GOLD, 20)
        c.line("M392 250Q290 230 170 350", TEAL, 10, dash="0 22")
        c.line("M345 360Q362 368 382 361", GOLD, 4, dash="0 9")
        c.line("M277 400v30", GOLD, 2)
        c.fill("M277 420 297 455 277 495 257 455Z", (CREAM, GOLD))
        robe(c, TEAL, MINT)
        for y in range(520, 590, 14):
            c.line(f"M{238 - (y - 520) / 5} {y - 14}Q285 {y + 20} 340 {y + 6}", GOLD, 10)
        for row, colour in enumerate((GOLD, CREAM, CORAL, GOLD, CREAM)):
            bead = (
                f"M{205 - row * 22} {585 + row * 13}Q290 {660 + row * 45} {368 + row * 22} {598 + row * 15}"
            )
            c.line(bead, colour, 13, dash="0 16" if row % 3 else "none")


def stargazer(c):
    backdrop(c, INK, NIGHT, DUSK)
    m.stars(c, 800, 150)
    m.sparks(c, 7, (450, 240, 530, 430))
    robe(c, TEAL, MINT)
    face(c, "#d39a72")
    c.fill(
        "M185 290 325 260Q300 310 300 365L285 335Q245 325 255 390Q270 520 215 600Q170 590 130 610"
        "Q175 480 185 290",
        (CREAM, mix(CREAM, MAUVE)),
    )
    c.line("M215 330Q210 480 170 580M238 330Q228 400 236 450T212 565", MAUVE, 1.6, 0.5)
    c.lit(
        "M292 350Q310 420 385 408Q420 396 432 440C470 540 420 680 350 770C350 680 250 560 292 350",
        (CREAM, mix(CREAM, MAUVE)),
        "#ffffff",
        -4,
        0,
    )
    for x in range(310, 420, 19):
        c.line(f"M{x} 455C{x + 10} 540 {x * 0.5 + 215} 600 {x * 0.2 + 295} 700", MAUVE, 1.6, 0.5)
    c.line("M422 436Q390 430 352 468", MAUVE, 2.5)
    c.fill("M325 318Q365 280 414 300L404 314Q365 302 325 318", CREAM)
    c.line(oval(384, 338, 21, 25) + "M363 335 285 338", GOLD, 3.5)
    c.line("M345 345l-14 9M350 366q10 9 24 8", RUST, 1.5, 0.5)
    c.lit("M195 260C210 150 190 90 95 70C240 20 350 110 395 235Z", (PLUM, WINE), ROSE, -5, 2)
    for x, y in ((230, 100), (280, 150), (240, 190), (330, 180)):
        c.fill(f"M{x} {y - 13}q2 11 13 13q-11 2-13 13q-2-11-13-13q11-2 13-13", GOLD)
    c.lit(
        "M175 330Q150 250 220 228Q330 190 405 222Q425 250 408 272Q290 270 175 330", (CORAL, RUST), GOLD, -3, 4
    )
    c.line("M180 300Q270 230 400 232M230 290Q310 245 408 254M190 265Q240 228 310 216", WINE, 2, 0.5)
    m.lantern(c, 95, 81, 9, GOLD)
    c.line(oval(180, 710, 52) + oval(180, 710, 52, 18) + oval(180, 710, 18, 52) + "M180 658 225 570", GOLD, 3)


def antlered_warden(c):
    backdrop(c, DEEP, TEAL, MINT)
    for x in (20, 75, 130, 470, 530, 585):
        m.pine(c, x, 760, c.between(260, 420), mix(TEAL, DEEP))
    hood(c, mix(TEAL, DEEP, 0.4), SEA)
    for side in c.both_sides(300):
        antler = (
            "M35 290Q70 220 130 200Q220 180 262 90Q215 150 180 160Q205 100 190 30Q180 120 140 172"
            "Q125 120 140 60 Q100 120 110 184Q80 180 58 130Q55 180 80 205Q40 230 18 280Z"
        )
        c.lit(antler, (RUST, WINE), GOLD, -3, 3)
        c.line("M205 160v85", WINE, 1.5)
        m.lantern(c, 205, 255, 9)
        bone = (CREAM, CREAM, ROSE) if side > 0 else (mix(CREAM, SEA, 0.3), mix(ROSE, TEAL, 0.4))
        c.fill("M-1 268Q60 262 88 320Q100 390 62 440Q40 490 32 545Q18 570-1 570Z", bone)
        c.fill("M22 385Q40 345 78 350Q72 392 22 385M6 520q16 6 12 26q-12-4-12-26", INK)
        c.glow(50, 370, 24, GOLD)
        c.line("M48 402 40 450M62 398 56 425M0 290 16 315 0 340", RUST, 4)
        for x, y in sorted(c.scatter(46, 30, 0, 250, 70), reverse=True):
            with c.at(x, 660 - x * 0.3 + y, 1, -x / 5 + c.between(-15, 15)):
                c.fill("M0-20Q24 10 0 50Q-24 10 0-20", c.pick(TEAL, SEA, DEEP, TEAL, CORAL))
                c.line("M0-10V36", DEEP, 1)
    m.sparks(c, 18, (20, 300, 580, 700))


def knight(c):
    backdrop(c, ROSE, PLUM, CREAM)
    c.lit(
        "M290 200C300 60 160 30 90 130C50 190 80 290 20 370Q90 350 110 290Q120 350 90 420"
        "C200 340 140 190 270 220Z",
        (RUST, WINE),
        CORAL,
        -3,
        6,
    )
    c.line("M280 170C220 60 110 110 100 250M260 180C190 120 150 190 140 290", CORAL, 2, 0.7)
    for side in c.both_sides(300):
        steel = (mix(MINT, DUSK, 0.3), DUSK, NIGHT) if side > 0 else (DUSK, NIGHT, INK)
        c.fill("M-1 500H85L100 590 220 640V810H-1Z", steel)
        for y in (730, 675, 620):
            c.lit(f"M125 {y - 20}Q250 {y - 50} 295 {y + 95}Q200 {y + 50} 140 {y + 70}Z", steel, GOLD, 0, -5)
        c.line("M0 610Q60 605 98 575M0 640Q70 635 112 598", GOLD, 3)
        c.fill("M-1 175Q105 200 115 320L122 480Q70 540-1 570Z", steel)
        c.fill("M-1 325 112 305V372L26 385 18 520-1 535Z", GOLD if side > 0 else CORAL)
        c.fill("M-1 345 100 326V354L12 368 7 505H-1Z", INK)
        c.fill(oval(52, 349, 11, 4), MINT)
        c.glow(52, 349, 30, MINT, 0.5)
        c.line("M48 420v64M70 414v56M92 408v46", INK, 6, dash="0 16")
        c.fill("M-1 160 12 180 7 325H-1Z", GOLD)
        c.line("M0 690 34 730 0 785M0 712 14 732 0 756", GOLD, 3)
    c.line("M345 230 372 290M360 240l-8 22", INK, 2, 0.6)
    for x, y in c.scatter(26, 0, 380, 600, 800):
        c.fill(f"M{x} {y}q5-10 15-5q-5 10-15 5", CREAM, 0.8)


def fox_thief(c):
    backdrop(c, NIGHT, PLUM, GOLD)
    m.street(c, -20, 640, 660, 70, PLUM, RUST)
    hood(c, NIGHT, MAUVE)
    with c.at(40, -28, 1, 6):
        for side in c.both_sides(300):
            fur = (CORAL, CORAL, RUST) if side > 0 else (RUST, mix(RUST, WINE, 0.3))
            c.fill("M-1 275 45 270Q80 190 135 150Q150 250 112 325L135 415Q60 460 22 540H-1Z", fur)
            c.fill("M68 275Q90 220 122 190Q126 250 102 300Z", WINE)
            c.fill(
                "M135 415Q60 380 26 420L10 520-1 560Q30 556 42 515Q70 460 135 415",
                CREAM if side > 0 else ROSE,
            )
            c.fill("M24 392Q48 350 98 346Q80 390 24 392", INK)
            c.fill(oval(56, 373, 9), GOLD)
            c.fill(oval(56, 373, 3, 8) + "M-1 518H20Q16 540-1 544Z", INK)
            c.line("M30 345Q45 325 70 322M0 295q14 20 0 44M62 436l34-14M54 454l26-8", GOLD, 4)
    c.lit(
        "M150 560Q300 660 450 555Q470 600 440 630Q520 620 595 540Q590 660 420 680Q250 720 140 620Z",
        (RUST, WINE),
        CORAL,
        0,
        5,
    )
    for x, turn in ((250, 14), (290, -2), (330, -18)):
        with c.at(x, 690, 1, turn):
            c.line(oval(0, 12, 12) + "M0 24V90h14M0 76h10", GOLD, 4.5)


def deep_one(c):
    backdrop(c, INK, DEEP, SEA)
    for side in c.both_sides(300):
        hide = (TEAL, DEEP) if side > 0 else (DEEP, INK)
        for turn in range(25, 130, 17):
            with c.at(70, 370, 1, turn):
                c.fill("M-14 0-34-170Q-8-160 0-228Q8-160 34-170L14 0Z", (CORAL, RUST, WINE, WINE))
                c.line("M0 0V-225", INK, 3)
        c.lit("M-1 500H130Q150 600 250 660Q300 720 310 810H-1Z", (DEEP, INK), SEA, -4, 3)
        for y in range(640, 810, 26):
            c.line(f"M0 {y}" + "q16 24 32 0" * int((y - 460) / 42), TEAL, 2)
        c.lit("M-1 190Q90 190 135 290Q185 380 172 480Q140 620-1 640Z", hide, MINT, -3, 0)
        c.fill("M-1 445Q100 440 152 510Q110 590-1 600Z", (INK, WINE, RUST))
        for x in range(10, 135, 21):
            c.fill(
                f"M{x - 8} {443 + x**3 / 62000}q0 30 6 {c.between(50, 90) - x / 4}"
                f"L{x + 8} {443 + (x + 14) ** 3 / 62000}Z",
                (CREAM, MINT),
            )
            c.fill(
                f"M{x} {601 - x**3 / 40000}l2 {x / 6 - c.between(45, 70)}"
                f"L{x + 14} {601 - (x + 14) ** 3 / 40000}Z",
                (CREAM, SEA),
            )
        for x, y, r in ((82, 350, 31), (42, 290, 15), (100, 285, 11), (135, 375, 9)):
            c.glow(x, y, r * 2.6, GOLD, 0.5)
            c.fill(oval(x, y, r + 4), INK)
            c.fill(oval(x, y, r), (CREAM, GOLD, CORAL))
            c.fill(oval(x, y, r * 0.2, r * 0.8), INK)
        c.fill("M36 362Q70 318 135 316Q100 296 56 318Z", INK)
        c.line("M12 400l8 16", INK, 6)
        for x, y, turn in ((125, 560, -22), (70, 605, -8), (22, 625, 0)):
            with c.at(x, y, 1, turn):
                c.lit("M-16 0C10 70-30 100-6 150Q10 180 32 165C-12 160 50 70 18-6Z", hide, SEA, -3, 0)
    c.line("M300 230C280 60 400 30 425 105", TEAL, 8)
    m.lantern(c, 427, 122, 20, GOLD)
    for x, y in c.scatter(26, 0, 0, 600, 800):
        c.line(oval(x, y, c.between(2, 7)), MINT, 1.2, 0.4)


PAINTINGS = (captain, sun_queen, stargazer, antlered_warden, knight, fox_thief, deep_one)
