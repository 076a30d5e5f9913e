"""A merge is seen before it counts."""

from tests.campaign.test_merging import MIRA, TWIN, merge, twins  # noqa: F401


def test_the_preview_says_what_the_merge_then_does_points_included(twins):  # noqa: F811
    before = twins.campaign.store.texts()
    shown = twins["Bo"].json("merge", duplicate=TWIN, into=MIRA)["result"]
    assert "go from 45 to 63" in twins["Bo"].html("merge", duplicate=TWIN, into=MIRA)
    assert twins.campaign.store.texts() == before
    assert merge(twins)["summary"] == shown["summary"]
    assert shown["points"] == [{"name": "Ann", "before": 45, "after": twins.report()["balances"]["Ann"]}]


def test_only_other_pages_of_its_kind_are_offered(saltmarch):
    saltmarch["Bo"].json("search", q="Harl", wait=1)
    for query in ("", "Mira", "Harl"):
        offered = [each["id"] for each in saltmarch["Bo"].json("merge", duplicate=MIRA, q=query)["offered"]]
        assert offered == ([] if query == "Mira" else ["character/old-harl"])
