from app.campaign.people.founding import Founding
from tests.support.tables import Table


def test_an_unknown_input_in_a_row_is_told_the_rows_own_inputs(app, library):
    ann = Table(app, library.found(Founding(title="Fen", game="Any", gm="Gita", players="Ann")))["Ann"]
    refusal = ann.refused("create-character", name="Hob", traits=[{"name": "Eeling", "rating": 3}])
    assert refusal["message"] == "There is no input “name”. It takes: trait, rating."
