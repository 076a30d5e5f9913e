"""What the server does with a form that was drawn before somebody else's move. No script is involved."""

import html
import re

import pytest

from app.campaign.actions import registry
from app.web.http.controls import controls_of
from tests.support.tables import picture

MIRA, HARL, GUILD = "character/mira-voss", "character/old-harl", "element/tide-guild"


class Form:
    """A form as a screen drew it, to be sent later. A refusal brings the next one."""

    def __init__(self, person, action, path):
        self.person, self.action = person, action
        self._read(person.html(path))

    def _read(self, screen):
        self.text = html.unescape(screen)
        form = re.search(f'data-action="{self.action}".*?</form>', screen, re.DOTALL)
        self.fields = []
        for tag in re.findall("<input[^>]*>", form[0] if form else ""):
            given = dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag))
            if "value" in given and ("checked" in given or given.get("type") not in ("checkbox", "radio")):
                self.fields.append((given["name"], html.unescape(given["value"])))
        for name, words in re.findall(r'<textarea name="([^"]+)"[^>]*>\n([^<]*)', form[0] if form else ""):
            self.fields.append((name, html.unescape(words)))

    def send(self, **typed):
        data = {}
        for name, value in self.fields:
            data.setdefault(name, []).append(value)
        url = f"{self.person.base}do/{self.action}"
        reply = self.person.client.post(url, data=data | typed, headers=self.person.headers)
        if reply.status_code != 303:
            self._read(reply.text)
        return reply.status_code


def test_a_field_changed_meanwhile_is_replaced_only_once_that_has_been_told(saltmarch):
    form = Form(saltmarch["Ann"], "edit-page", f"edit?page={GUILD}")
    newer = saltmarch["Bo"].upload(picture(1))
    saltmarch["Bo"].do("set-picture", page=GUILD, picture=newer)
    assert form.send(picture=saltmarch["Ann"].upload(picture(2)), credit="By Turner") == 409
    assert "Bo gave The Tide Guild a new picture." in form.text
    assert newer in saltmarch.text(GUILD)
    assert form.send() == 303
    assert "By Turner" in saltmarch.text(GUILD)


def test_a_refusal_for_a_slip_does_not_count_as_having_been_told(saltmarch):
    form = Form(saltmarch["Ann"], "edit-page", f"edit?page={GUILD}")
    saltmarch["Bo"].do("set-picture", page=GUILD, picture="guild.jpg", credit="By Bo")
    assert form.send(credit="x" * 3000) == 422
    assert form.send(credit="By Turner") == 409


@pytest.mark.parametrize(("action", "field"), [("rename", "title"), ("describe", "text")])
def test_an_expectation_is_renewed_by_its_refusal(saltmarch, action, field):
    saltmarch["Bo"].do(action, page=GUILD, **{field: "At first"})
    form = Form(saltmarch["Ann"], "edit-page", f"edit?page={GUILD}")
    saltmarch["Bo"].do(action, page=GUILD, **{field: "By Bo"})
    assert [form.send(**{field: "By Ann"}), form.send()] == [409, 303]
    assert "By Ann" in saltmarch.text(GUILD)


def test_moves_on_different_parts_of_a_page_do_not_refuse_each_other(saltmarch):
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    forms = [Form(saltmarch[name], "vote", "") for name in ("Ann", "Dev", "Gita")]
    saltmarch["Bo"].do("rename", page=HARL, title="Harl")
    assert [form.send(yes="true") for form in forms] == [303, 303, 303]


def test_a_vote_does_not_land_on_a_later_proposal(saltmarch):
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    form = Form(saltmarch["Dev"], "vote", "")
    saltmarch["Bo"].do("withdraw-proposal", character=HARL)
    saltmarch["Ann"].do("propose-adoption", character=HARL)
    assert form.send(yes="true") == 409
    assert "Dev votes" not in saltmarch.text(HARL)


def test_a_count_keeps_its_ticks_and_a_vote_that_changed_meanwhile(saltmarch):
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    saltmarch["Ann"].do("vote", character=HARL, yes=True)
    form = Form(saltmarch["Bo"], "close-vote", f"do/close-vote?character={HARL}")
    saltmarch["Ann"].do("vote", character=HARL, yes=False)
    assert [form.send(**{"no[]": "Dev"}), form.send()] == [409, 303]
    assert re.findall(r"(\w+) votes (\w+)", saltmarch.text(HARL)) == [("Ann", "no"), ("Dev", "no")]


def test_ending_the_scene_does_not_end_the_next_one(saltmarch):
    saltmarch["Gita"].do("open-scene", name="The quay", cast=[MIRA])
    form = Form(saltmarch["Gita"], "end-scene", "do/end-scene")
    saltmarch["Gita"].do("open-scene", name="The inn", cast=[MIRA])
    assert form.send() == 409
    assert "The inn has changed meanwhile." in form.text


def test_a_secret_that_was_rewritten_elsewhere_is_not_overwritten_or_dropped(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("keep-secret", page=GUILD, text="They are broke.")
    change, drop, elsewhere = (
        Form(gita, each, GUILD) for each in ("keep-secret", "drop-secret", "keep-secret")
    )
    assert [elsewhere.send(text="They are rich."), change.send(text="Poor."), drop.send()] == [303, 409, 409]


def test_an_answer_follows_its_question_when_that_moves(saltmarch):
    saltmarch["Bo"].do("ask", page=GUILD, question="Who leads it?")
    saltmarch["Dev"].do("ask", page=GUILD, question="What does it fear?")
    form = Form(saltmarch["Ann"], "answer", f"do/answer?page={GUILD}&number=2")
    saltmarch.sync()
    saltmarch.edit_by_hand(
        GUILD, "  * **Bo asks:** What", "  * **Dev asks:** Is it old?\n  * **Bo asks:** What"
    )
    assert form.send(answer="A pilot") == 303
    assert "Who leads it?\n    * **Ann answers:** A pilot" in saltmarch.text(GUILD)
    saltmarch["Ann"].do("answer", page=GUILD, number=4, answer="The ebb")
    assert "What does it fear?\n    * **Ann answers:** The ebb" in saltmarch.text(GUILD)


def test_words_are_shown_when_the_move_has_become_anothers(saltmarch):
    saltmarch["Dev"].do("ask", page=GUILD, question="Who leads it?")
    form = Form(saltmarch["Ann"], "answer", "")
    saltmarch["Gita"].do("rule-expert", element=GUILD, character=HARL, trait="Tide lore")
    assert form.send(answer="A <blind> pilot") == 422
    assert "<blockquote>A <blind> pilot</blockquote>" in form.text


def test_every_refused_form_comes_back_with_its_words(saltmarch, great_city):
    for table in (saltmarch, great_city):
        for name, action in registry.actions(table.campaign.game).items():
            kinds = ("text", "line", "prose", "source")
            typed = {key: f"My {key}" for key, each in controls_of(action).items() if each.kind in kinds}
            gita = table["Gita"]
            reply = gita.client.post(
                f"{gita.base}do/{name}", data=typed | {"slip": "1"}, headers=gita.headers
            )
            assert reply.status_code == 422, name
            assert [words for words in typed.values() if words not in reply.text] == [], name


def test_a_form_that_opens_blank_clears_nothing(great_city):
    gita, zoe = great_city["Gita"], "denizen/zoe"
    assert (
        Form(gita, "set-concept", f"do/set-concept?denizen={zoe}").send(concept="A smuggler", stratum="")
        == 303
    )
    assert "Roof" in great_city.text(zoe).partition("=====\n\n")[2].partition("=====")[0]


def test_a_form_that_changes_nothing_is_no_move(saltmarch):
    before = saltmarch["Ann"].json("changes")
    assert Form(saltmarch["Ann"], "edit-page", f"edit?page={GUILD}").send() == 303
    assert saltmarch["Ann"].json("changes") == before


def test_a_credit_is_cleared_only_by_correcting_it_and_the_message_says_so(saltmarch):
    ann = saltmarch["Ann"]
    art = ann.upload(picture(2))
    ann.do("add-art", pictures=[{"picture": art, "artist": "Turner"}])
    blank = [{"picture": art, "artist": ""}]
    assert ann.do("add-art", pictures=blank)["summary"] == "Nothing in the art set was changed."
    told = ann.do("add-art", pictures=blank, correcting=True)
    assert told["summary"] == "Ann corrected the details of 1 picture in the art set."
    assert "Turner" not in saltmarch.text(told["page"])


def test_the_second_bringer_of_a_seed_keeps_their_words(saltmarch):
    saltmarch.edit_by_hand("start", "Scene play", "Setup")
    art = saltmarch["Ann"].upload(picture(3))
    saltmarch["Ann"].do(
        "bring-seed", picture=art, name="The Eye", credit="By Turner", description="It weeps."
    )
    told = saltmarch["Bo"].do(
        "bring-seed", picture=art, name="The Pit", credit="Tate", description="It hums."
    )
    text = saltmarch.text(told["page"])
    assert all(
        words in text for words in ("The Eye", "By Turner", "It weeps.", "The Pit", "Tate", "It hums.")
    )


@pytest.mark.parametrize(
    ("action", "inputs", "message"),
    [
        ("bid-fate", {"conflict": "x"}, "Choose how many points to bid. 0 is a bid too."),
        ("name-witnesses", {"conflict": "x", "witnesses": []}, "Give at least one of the witnesses."),
        ("write-note", {"title": " "}, "Fill in “Title” first."),
        ("bid-fate", {"conflict": "x", "points": -1}, "“Points” cannot be less than 0."),
    ],
)
def test_a_slip_is_told_in_a_sentence(saltmarch, action, inputs, message):
    assert saltmarch["Gita"].refused(action, **inputs)["message"] == message
