from app.campaign.people.founding import Founding
from tests.support.tables import Table


def test_any_has_no_points_and_no_turns(app, library):
    table = Table(app, library.found(Founding(title="Fen", game="Any", gm="Gita", players="Ann, Bo")))
    ann, hob = table["Ann"], "character/hob"
    ann.do("create-character", name="Hob", traits=[{"trait": "Eeling", "rating": 900}])
    ann.do("play-character", character=hob)
    assert table["Bo"].refused("set-trait", character=hob, trait="Eeling", rating=1)["rule"] == "who-rates"
    assert table["Bo"].refused("play-character", character=hob)["rule"] == "who-plays"
    table["Bo"].do("ask", page=hob, question="Why eels?")
    assert [prompt["action"] for prompt, *_ in ann.json()["mine"]] == ["answer"]
    ann.do("answer", page=hob, mystery=True)
    assert "Why eels?" in table["Bo"].html()
    table["Gita"].do("solve-mystery", page=hob, answer="He is one.")
    assert table.report() == {"findings": []}
    assert "Eeling 900" in table.text(hob)
