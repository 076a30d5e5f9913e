"""The write-up's form, as a browser without scripts sends it."""

import html
import re

import pytest

MIRA = "character/mira-voss"


class Screen:
    """An open write-up, which sends the fields that it came with."""

    def __init__(self, person, **query):
        self.person = person
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', person.html("recap", **query))
        self.fields = {name: html.unescape(value) for name, value in hidden}

    def send(self, do="", **typed):
        self.fields |= typed
        data = self.fields | {"do": do}
        return self.person.client.post(f"{self.person.base}recap", data=data, headers=self.person.headers)


def drafts(person):
    return [each["notes"] for each in person.json("recap")["drafts"]]


def test_two_devices_never_overwrite_each_other(saltmarch):
    bo = saltmarch["Bo"]
    phone = Screen(bo)
    phone.send(notes="We sailed.")
    laptop = Screen(bo)

    laptop.send(notes="We sailed, and sank.")
    assert drafts(bo) == ["We sailed, and sank."]
    assert "data-overtaken" in phone.send("peek").text
    phone.send(notes="We sailed home.")
    reply = phone.send(notes="We sailed home again.")

    assert drafts(bo) == ["We sailed home again.", "We sailed, and sank."]
    assert "You have another draft: “We sailed, and sank.”" in reply.text


def test_a_draft_is_its_typists_alone_and_follows_their_name(saltmarch):
    gita, bo = saltmarch["Gita"], saltmarch["Bo"]
    theirs = Screen(gita)
    theirs.send(notes="The butler did it.")
    Screen(bo).send(notes="Mine.")

    Screen(bo).send("discard", draft=theirs.fields["request_id"])
    gita.do("rename-participant", name="Bo", to="Boaz")

    assert "butler" not in bo.html("recap", draft=theirs.fields["request_id"])
    assert (drafts(gita), drafts(bo)) == (["The butler did it."], ["Mine."])


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"date": "3/4/2026"}, "date", "could be 4 March 2026 or 3 April 2026"),
        ({"notes": "We met [[Hob]]. " + "la " * 90_000}, "notes", "250,000 characters"),
        (
            {
                "changes.0.action": "find-link",
                "changes.4.action": "raise-trait",
                "changes.4.character": "Mira",
                "changes.4.trait": "Navigation",
                "changes.4.to": "many",
            },
            "changes.4.to",
            "write a whole number",
        ),
    ],
    ids=["date", "notes", "change"],
)
@pytest.mark.slow
def test_a_refusal_stands_at_its_place_and_all_that_was_typed_stays(saltmarch, typed, field, message):
    typed = {"notes": "We met [[Hob]].", "title": "<b>Rope</b>", "names.Hob": "place", **typed}

    reply = Screen(saltmarch["Bo"]).send("publish", **typed)

    assert 400 <= reply.status_code < 500
    assert re.search(rf'data-wrong="{field}">[^<]*{message}', reply.text)
    for screen in (reply.text, saltmarch["Bo"].html("recap")):
        assert all(html.escape(value) in screen for value in typed.values())
        assert 'name="names.Hob" value="place" checked' in screen
    assert saltmarch.text("session/2") is None


def test_publishing_twice_makes_one_session_and_leaves_no_draft(saltmarch):
    screen = Screen(saltmarch["Bo"])

    replies = [screen.send("publish", notes="We sank.") for _ in range(2)]

    assert [each.location for each in replies] == ["/c/saltmarch/session/2"] * 2
    assert drafts(saltmarch["Bo"]) == []


def test_a_draft_that_another_screen_published_is_not_published_again_unawares(saltmarch):
    phone = Screen(saltmarch["Bo"])
    phone.send(notes="We sank.")
    Screen(saltmarch["Bo"]).send("publish", notes="We sank, sadly.")

    assert "published from another screen" in phone.send("publish").text
    assert saltmarch.text("session/3") is None
    assert phone.send("publish").location.endswith("session/3")


def test_a_story_that_somebody_rewrote_meanwhile_is_replaced_only_knowingly(saltmarch):
    saltmarch["Bo"].do("write-up", notes="We sailed.")
    screen = Screen(saltmarch["Bo"], session="session/2")
    saltmarch["Gita"].do("write-up", session="session/2", notes="We swam.")

    refused = screen.send("publish", notes="We sank.")

    assert "Somebody else wrote this session" in refused.text
    assert saltmarch.campaign.world.page("session/2").description == "We swam."
    assert Screen(saltmarch["Bo"], session="session/2").send("publish", notes="We sank.").status_code == 303
    assert saltmarch.campaign.world.page("session/2").description == "We sank."


def test_the_gm_overrules_one_change_where_it_was_refused(saltmarch):
    row = {"action": "raise-trait", "character": "Mira", "trait": "Navigation", "to": "70"}
    screen = Screen(saltmarch["Gita"])

    asked = screen.send(notes="A gift.", **{f"changes.0.{name}": value for name, value in row.items()})
    screen.send("publish", **{"changes.0.override": "The sea god's gift"})

    assert 'name="changes.0.override"' in asked.text
    mira = saltmarch.campaign.world.page(MIRA)
    assert (mira.rating("Navigation"), mira.rulings[0].reason) == (70, "The sea god's gift")


def test_a_mystery_is_solved_from_a_list(saltmarch, told):
    screen = Screen(saltmarch["Gita"])
    mystery = re.search(r'<option value="(\S+ \w+/[^"]+)"', screen.send("add solve-mystery").text)[1]

    row = {"action": "solve-mystery", "key": mystery, "answer": "The tide did."}
    screen.send("publish", **{f"changes.0.{name}": value for name, value in row.items()})

    assert "The tide did." in told(saltmarch, "session/2")["Mysteries solved"][0]


@pytest.mark.parametrize("action", ["write-up", "publish-session"])
def test_an_undone_correction_of_the_title_alone_opens_with_the_story(saltmarch, action):
    bo = saltmarch["Bo"]
    bo.do("write-up", notes="We sailed.")
    bo.do("undo", change=bo.do(action, session="session/2", title="Wet")["change"])

    screen = bo.html("recap", session="session/2")

    assert re.search(r'name="notes"[^>]*>\s*We sailed\.</textarea>', screen)
    assert 'value="Wet"' in screen
