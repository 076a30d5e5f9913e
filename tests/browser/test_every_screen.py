"""Every kind of screen that the sample campaigns link to fits a phone and meets WCAG AA, light and dark."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from app.demo import open_samples
from tests.support.tables import Table

pytestmark = pytest.mark.browser
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
CONTRAST = {**WCAG_AA, "runOnly": ["color-contrast"]}


def sort_of(address):
    """Screens that differ only in what they are about count as one."""
    parts = urlsplit(address)
    path = parts.path.split("/")[3:]
    return tuple(path[:2]) if path[0] in ("do", "make") else (path[0], *sorted(parse_qs(parts.query)))


def screens(table):
    """One address of each sort that somebody can reach from their home, with who that is."""
    found = {}
    for name in reversed(table.campaign.start.named()):
        person, waiting = table[name], [table[name].base, f"{table[name].base}search?q=the"]
        found[name] = (name, person.base)
        seen = set()
        while waiting:
            address = waiting.pop()
            with person.client.get(address, headers=person.headers) as reply:
                assert reply.status_code == 200, f"{name} is offered {address}"
                if reply.mimetype != "text/html":
                    continue
                found.setdefault(sort_of(address), (name, address))
                links = map(html.unescape, re.findall(r'href="(/c/[^"#]*)', reply.text))
                fresh = {sort_of(link): link for link in links if sort_of(link) not in seen}
            seen |= fresh.keys()
            waiting += fresh.values()
    return sorted(found.values())


def faults(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "scrolls sideways"
    for scheme, rules in (("light", WCAG_AA), ("dark", CONTRAST)):
        page.emulate_media(color_scheme=scheme)
        for violation in Axe().run(page, options=rules).response["violations"]:
            yield f"{scheme}: {violation['id']}: {violation['nodes'][0]['html'][:160]}"


def test_faults_are_noticed(device):
    page = device("/health", bypass_csp=True)
    page.set_content('<input><p style="width: 900px; color: #ddd; background: white">Faint words</p>')
    found = " ".join(faults(page))
    assert all(fault in found for fault in ("scrolls sideways", "light: label", "dark: color-contrast"))


@pytest.mark.parametrize("game", ["Panorama", "Byzantine"])
def test_every_screen_of_a_campaign_fits_a_phone_and_is_accessible(app, library, sit, game):
    [table] = [Table(app, each) for each in open_samples(library) if each.game.name == game]
    phones, found, walked = {}, [], screens(table)
    for name, address in walked:
        phone = phones[name] = phones.get(name) or sit(table, name, reduced_motion="reduce")
        phone.goto(address)
        found += [f"{name} {address}: {fault}" for fault in faults(phone)]
    assert len(walked) > 25
    assert found == []


def test_the_hosts_screens_fit_a_phone_and_are_accessible(library, saltmarch, device):
    phone, found = device(f"/host/{library.key.token()}"), []
    for address in ("/", "/new", "/connect", "/c/saltmarch/", "/c/saltmarch/seats", "/c/saltmarch/nowhere"):
        phone.goto(address)
        found += [f"{address}: {fault}" for fault in faults(phone)]
    assert found == []
