"""Every action's form is typed into while another seat changes its subject, then reloaded, left and sent.

The forms come from the list of actions, so an action that is added later is tried without a word here.
"""

import html
import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from app.campaign.actions import registry
from app.campaign.people.founding import Founding
from app.demo import open_samples
from app.rules.games import known_games
from tests.support.tables import Table

pytestmark = pytest.mark.browser
FORM = re.compile(r'<form id="([^"]+)"[^>]* data-action="([^"]+)"(.*?)</form>', re.DOTALL)
SETTLED = re.compile(r'data-settled name="[^"]*" value="([^"]*)"')
FILL = """(form, words) => {
    for (let fold = form; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    form.noValidate = true;
    const free = [...form.elements]
        .filter((each) => each.checkVisibility() && !each.closest("[data-unkept]"));
    for (const each of free.filter((each) => each.required && !each.validity.valid)) {
        if (each.type === "radio") each.checked = true;
        if (each.type === "number") each.value = 1;
        if (each.matches("select")) each.selectedIndex = 1;
    }
    const boxes = free.filter((each) => each.matches("textarea, input:not([type], [inputmode])"));
    const box = boxes.find((each) => !each.closest("[data-module=picker]")) ?? boxes[0];
    if (!box) return null;
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    document.execCommand("insertText", false, box.value ? ` ${words}` : words);
    return box.closest("[data-module=picker]") ? "a page" : "words";
}"""
ON_SCREEN = """(words) => [...document.querySelectorAll("main :is(input:not([type=hidden]), textarea)")]
    .some((each) => each.value.includes(words))
    || document.getElementById("left-overs").textContent.includes(words)"""
CATCH_UP = "async () => (await import(new URL('live.js', document.scripts[0].src))).refresh()"
SEND = """(form) => {
    form.noValidate = true;
    form.requestSubmit(form.querySelector("button:not([type=button], [form])"));
}"""


def forms_on_offer(table):
    """For each action: who is offered its form, where, and about which pages. One about something is best."""
    found = {}
    for name in table.campaign.start.named():
        person, seen = table[name], set()
        waiting = [person.base]
        while waiting:
            address = waiting.pop(0)
            with person.client.get(address, headers=person.headers) as reply:
                text = reply.text if reply.mimetype == "text/html" else ""
            for form_id, action, inside in FORM.findall(text):
                pages = [each for each in map(html.unescape, SETTLED.findall(inside)) if table.text(each)]
                if action not in found or (pages and not found[action][3]):
                    found[action] = (name, address, form_id, pages)
            for link in map(html.unescape, re.findall(r'href="(/c/[^"#]*)', text)):
                path = urlsplit(link).path.split("/")[3:]
                sort = tuple(path[:2] if path[0] in ("do", "make", "conflict") else path[:1])
                if sort not in seen and "." not in path[-1]:
                    seen.add(sort)
                    waiting.append(link)
    return found


def kept(table):
    with table.campaign.lock:
        hidden = table.campaign.database.run("SELECT after FROM hidden_revisions")
        deleted = table.campaign.database.run(  # Knowingly, and it can be brought back.
            "SELECT before FROM revisions JOIN changes ON id = change"
            " WHERE action IN ('delete-page', 'discard-denizen')"
        )
        return repr([*table.campaign.store.texts().values(), *map(tuple, [*hidden, *deleted])])


def try_form(table, page, form, subject, number):
    """Returns how it ended. At no point are the words lost, or what the other seat did."""
    mine, theirs = f"Mine{number}x", f"Theirs{number}x"
    address, typed = page.url, form.evaluate(FILL, mine)

    def still_here():
        if typed:
            page.wait_for_function(ON_SCREEN, arg=mine)

    table.host.do("describe", page=subject, text=theirs, as_=table.campaign.start.gm)
    page.evaluate(CATCH_UP)
    still_here()
    if typed:
        page.reload()
        expect(page.get_by_text("Your unsent draft is restored.")).to_be_visible()
        still_here()
    with page.expect_response(lambda reply: reply.request.method == "POST" and "/do/" in reply.url) as sent:
        form.evaluate(SEND)
    accepted = sent.value.ok
    expect(
        page.locator(".toast") if accepted else page.get_by_role("alert").or_(page.locator(".toast"))
    ).to_be_visible()
    assert theirs in kept(table)
    if not typed:
        return "tapped"
    assert mine in kept(table) or not (accepted and typed == "words")
    if page.url == address:
        page.goto("/health")
    page.go_back()
    if not accepted:
        still_here()
        return "refused"
    page.wait_for_selector("#left-overs", state="attached")
    expect(page.locator(".draft-note")).to_have_count(0)
    return "accepted"


def table_of(game, app, library):
    if game != "Any":
        return next(Table(app, each) for each in open_samples(library) if each.game.name == game)
    return Table(app, library.found(Founding(title="Fen", game=game, gm="Gita", players="Ann, Bo")))


def first_met_in(game):
    """An action that several games share unchanged is tried in the first of them."""
    games = [each.name for each in known_games().values()]
    actions = [registry.actions(each) for each in known_games().values()][: games.index(game) + 1]
    earlier = {action for each in actions[:-1] for action in each.values()}
    return [name for name, action in actions[-1].items() if action not in earlier]


@pytest.mark.parametrize("game", [each.name for each in known_games().values()])
def test_no_form_loses_its_words_or_another_seats_change(app, library, sit, game):
    table = table_of(game, app, library)
    offered, start, phones, ends = forms_on_offer(table), table.campaign.start, {}, Counter()
    for number, name in enumerate(first_met_in(game)):
        plain = (start.gm, f"{table.host.base}do/{name}", None, [])
        who, address, form_id, pages = offered.get(name, plain)
        page = phones[who] = phones.get(who) or sit(table, who, reduced_motion="reduce")
        page.goto(address)
        form = page.locator(f"main form[id='{form_id}']").first
        if not form.count():  # An earlier move could not be taken back, and has ended this one.
            page.goto(plain[1])
            form = page.locator(f"main form[data-action='{name}']").first
        page.wait_for_selector("#left-overs", state="attached")
        try:
            ends[try_form(table, page, form, next(iter(pages), "start"), number)] += 1
        except Exception as error:
            error.add_note(f"In {who}'s form of {name}, at {address}")
            raise
        page.evaluate("localStorage.clear()")
        take_back(table, who, name)
    assert ends["accepted"] >= ends.total() // 10, ends


def take_back(table, who, action):
    """So that the next form finds the evening as it was."""
    [(change, taken)] = table.campaign.database.run("SELECT id, action FROM changes ORDER BY id DESC LIMIT 1")
    if taken == action:
        table[who].attempt("undo", change=change)
