"""The palette, and a canvas that collects brush strokes as SVG. Shapes are SVG path data."""

import random
from contextlib import contextmanager

INK, NIGHT, DUSK = "#14172b", "#1e2a4f", "#46558a"
DEEP, TEAL, SEA, MINT = "#10343f", "#1d5f6b", "#57a09f", "#c4e4d4"
CREAM, GOLD, CORAL, RUST = "#fdf0d0", "#f5ba62", "#e87d58", "#a93c36"
WINE, PLUM, MAUVE, ROSE = "#38203c", "#63395b", "#927096", "#e3a08f"

# Slightly ragged edges, blotches and tooth, as of gouache on rough paper.
PAPER = """<filter id="paper" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
<feTurbulence type="fractalNoise" baseFrequency=".07" numOctaves="2"/>
<feDisplacementMap in="SourceGraphic" scale="1.2" xChannelSelector="R" yChannelSelector="G" result="paint"/>
<feTurbulence type="fractalNoise" baseFrequency=".012 .02" numOctaves="7"/>
<feColorMatrix values="1 0 0 0 0  1 0 0 0 0  1 0 0 0 0  0 0 0 0 .34"/>
<feBlend in2="paint" mode="soft-light" result="wash"/>
<feTurbulence type="fractalNoise" baseFrequency=".45"/>
<feColorMatrix values="1 0 0 0 0  1 0 0 0 0  1 0 0 0 0  0 0 0 0 .07"/>
<feBlend in2="wash" mode="soft-light"/></filter>
<filter id="ripple" color-interpolation-filters="sRGB">
<feTurbulence type="fractalNoise" baseFrequency=".008 .16" numOctaves="2"/>
<feColorMatrix values="1 0 0 0 0  0 0 0 0 .5  0 0 0 0 0  0 0 0 0 1"/>
<feDisplacementMap in="SourceGraphic" scale="46" xChannelSelector="R" yChannelSelector="G"/></filter>"""


def mix(one, other, share=0.5):
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def through(points):
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def oval(x, y, r, tall=None):
    return f"M{x - r} {y}a{r} {tall or r} 0 1 1 {2 * r} 0a{r} {tall or r} 0 1 1 {-2 * r} 0Z"


def box(x, y, width, height):
    return f"M{x} {y}h{width}v{height}h{-width}Z"


def arch(x, foot, width, height):
    return f"M{x - width / 2} {foot}v{width / 2 - height}a1 1 0 0 1 {width} 0V{foot}Z"


class Canvas:
    def __init__(self, seed, width, height):
        self.width, self.height = width, height
        self.between = random.Random(seed).uniform
        self.strokes = []

    def pick(self, *choices):
        return choices[int(self.between(0, len(choices)))]

    def scatter(self, count, left, top, right, bottom):
        return [(self.between(left, right), self.between(top, bottom)) for _ in range(count)]

    def _define(self, tag, attributes, content):
        name = f"d{len(self.strokes)}"
        self.strokes.append(f'<{tag} id="{name}" {attributes}>{content}</{tag}>')
        return f"url(#{name})"

    def fade(self, *colours, across=False):
        """Paint that passes through the colours from top to bottom, or from left to right."""
        return self._define("linearGradient", "" if across else 'x2="0" y2="1"', _stops(colours))

    def fill(self, shape, paint, opacity=1, blur=0):
        """A tuple of colours fades from top to bottom."""
        paint = self.fade(*paint) if isinstance(paint, tuple) else paint
        style = f'style="filter:blur({blur}px)"' if blur else ""
        self.strokes.append(f'<path d="{shape}" fill="{paint}" opacity="{opacity}" {style}/>')

    def line(self, shape, colour, width=1, opacity=1, dash="none"):
        self.strokes.append(
            f'<path d="{shape}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}" '
            f'stroke-dasharray="{dash}" stroke-linecap="round" stroke-linejoin="round"/>'
        )

    def glow(self, x, y, r, colour, opacity=1, tall=None):
        stops = _stops([colour + alpha for alpha in ("ff", "99", "4c", "1c", "00")])
        self.fill(oval(x, y, r, tall), self._define("radialGradient", "", stops), opacity)

    def lit(self, shape, paint, light, dx=3, dy=3):
        """A shape whose edge catches the light; the shadow falls towards (dx, dy)."""
        self.fill(shape, light)
        with self.inside(shape), self.at(dx, dy):
            self.fill(shape, paint)

    @contextmanager
    def group(self, attributes):
        self.strokes.append(f"<g {attributes}>")
        yield
        self.strokes.append("</g>")

    def at(self, x, y, scale=1, turn=0, flip=1):
        return self.group(f'transform="translate({x} {y}) rotate({turn}) scale({scale * flip} {scale})"')

    def inside(self, shape):
        clip = self._define("clipPath", "", f'<path d="{shape}"/>')
        return self.group(f'clip-path="{clip}"')

    def both_sides(self, x):
        """Loop over this to paint something and its mirror image, measuring from x."""
        for flip in (1, -1):
            with self.at(x, 0, flip=flip):
                yield flip

    def reflect(self, y, tint):
        """Still water from y down, mirroring all that has been painted."""
        above, water = "".join(self.strokes), box(-20, y, self.width + 40, self.height - y + 20)
        with self.inside(water), self.group('filter="url(#ripple)"'):
            self.strokes.append(f'{above}<g transform="translate(0 {2 * y}) scale(1 -1)">{above}</g>')
        self.fill(water, (tint + "30", tint + "d0"))

    def svg(self):
        # The frame is a little inside the painting, which hides the edge that the paper filter frays.
        frame = f"3 3 {self.width - 6} {self.height - 6}"
        return (
            f'<svg viewBox="{frame}" preserveAspectRatio="none" style="position:fixed;inset:0;width:100%;'
            f'height:100%">{PAPER}<g filter="url(#paper)"><svg width="{self.width}" height="{self.height}">'
            f"{''.join(self.strokes)}</svg></g></svg>"
        )


def _stops(colours):
    last = len(colours) - 1
    return "".join(f'<stop offset="{at / last}" stop-color="{colour}"/>' for at, colour in enumerate(colours))
