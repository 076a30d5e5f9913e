"""Connecting a wiki, as the host does it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_testing_the_account_keeps_the_password_for_connecting(
    import_sample, library, wiki, campaign_name, device
):
    table = import_sample("saltmarch", campaign_name)
    host = device(f"/host/{library.key.token()}")
    host.goto(f"/connect?campaign={table.name}")
    for name in ("url", "user", "password"):
        host.locator(f"[name={name}]").fill(getattr(wiki, name))

    host.get_by_role("button", name="Test it first").click()
    expect(host.get_by_text("Works")).to_have_count(5)
    host.get_by_role("button", name="Connect").click()

    link = host.get_by_role("link", name="See it on the wiki")
    expect(link).to_be_visible(timeout=90_000)
    assert link.get_attribute("href") == table.campaign.wiki.url("start")


def test_a_test_that_the_server_refuses_says_why(library, device):
    host = device(f"/host/{library.key.token()}")
    host.goto("/connect")
    for name in ("campaign", "url", "user", "password"):
        host.locator(f"[name={name}]").fill("anything")
    host.context.clear_cookies()

    with host.expect_navigation() as refused:
        host.get_by_role("button", name="Test it first").click()

    assert 400 <= refused.value.status < 500
