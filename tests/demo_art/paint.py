"""Paints the demo's pictures into app/demo/art: `python -m tests.demo_art.paint [NAME...]`.

Each picture is a function that draws SVG on a canvas seeded with its name. Chromium renders it.
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.demo_art import city, denizens, lands, nights, portraits, waters
from tests.demo_art.canvas import Canvas

ART = Path(__file__).parents[2] / "app" / "demo" / "art"
# Flatter than JPEG's usual tables, which band the skies and blur the edges at this file size.
QUANTISATION = [[8 + step * (row + column) for row in range(8) for column in range(8)] for step in (4, 6)]
PAINTINGS = {
    painting.__name__.replace("_", "-"): painting
    for module in (lands, waters, nights, city, portraits, denizens)
    for painting in module.PAINTINGS
}


def paint(page, name):
    painting = PAINTINGS[name]
    upright = painting in portraits.PAINTINGS + denizens.PAINTINGS
    canvas = Canvas(name, *((600, 800) if upright else (960, 640)))
    painting(canvas)
    width, height = (720, 960) if upright else (960, 640)
    # Rendered at twice the size, because the paper filter does not smooth the edges it moves.
    page.set_viewport_size({"width": width * 2, "height": height * 2})
    page.set_content(canvas.svg())
    picture = Image.open(io.BytesIO(page.screenshot(timeout=0))).convert("RGB")
    picture.reduce(2).save(ART / f"{name}.jpg", qtables=QUANTISATION, optimize=True, progressive=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page()
        for name in sys.argv[1:] or PAINTINGS:
            paint(page, name)
