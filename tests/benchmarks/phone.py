"""What a phone downloads on its first visit, as Chromium counts it."""

import re
import shutil

from playwright.sync_api import sync_playwright

from tests.benchmarks.campaigns import PLAYERS
from tests.benchmarks.rig import Result
from tests.support.browser import _FLAGS, PHONE

_DENSITY = 2
_LOADED = """performance.getEntries().filter(each => "transferSize" in each)
    .map(each => [each.name, each.transferSize])"""
_BELOW_THE_FOLD = """[...document.images].filter(each => each.getBoundingClientRect().top > innerHeight)
    .map(each => each.loading)"""


def phone(rig):
    link = rig.tablekeep.call(f"/c/{rig.name}/invite", {"name": PLAYERS[0]})["url"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        page = browser.new_page(viewport=PHONE, device_scale_factor=_DENSITY)

        def visit(url):
            """The bytes of each picture, and of all the rest."""
            page.goto(url)
            page.wait_for_timeout(1000)  # The held request keeps the network from ever being idle.
            loaded = dict(page.evaluate(_LOADED))
            pictures = {name: size for name, size in loaded.items() if "/pictures/" in name}
            return pictures, sum(loaded.values()) - sum(pictures.values())

        _, first = visit(link)
        gallery = f"{page.url}gallery"
        pictures, _ = visit(gallery)
        eager = page.evaluate(_BELOW_THE_FOLD).count("auto")
        again, _ = visit(gallery)
        browser.close()
    yield Result("First visit on a phone", f"{first / 1000:.0f} KB", "", "100 KB", 0 < first < 100_000)
    widest = max(int(re.search(r"/pictures/(\d+)", name)[1]) for name in pictures)
    refetched = sum(again.get(name, 0) for name in pictures)
    ours = f"{widest} px at most, {eager} not lazy, {refetched} bytes fetched again"
    met = widest <= PHONE["width"] * _DENSITY and not eager and not refetched
    yield Result("The gallery's pictures", ours, "", "sized, lazy, cached", met)
