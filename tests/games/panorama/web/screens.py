"""Reading Panorama's screens and sending their forms, as a browser without JavaScript does."""

import html
import re


def _main(page):
    return page.partition("<main")[2].partition("</main>")[0]


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", _main(page).partition(">")[2])).split())


def offered(page):
    """The actions that a screen has a form for, or links to."""
    return set(re.findall(r'(?:action|href)="[^"]*/do/([a-z-]+)', _main(page)))


def submit(person, action, **fields):
    return person.client.post(f"{person.base}do/{action}", data=fields, headers=person.headers)


def follow(person, path, action):
    """The path that a screen's link to an action leads to."""
    return html.unescape(re.search(f'href="{person.base}(do/{action}\\?[^"]*)"', person.html(path))[1])


def send(person, path, action, **chosen):
    """Send a screen's form for an action as it is filled in, apart from what is chosen."""
    form = re.search(f'data-action="{action}".*?</form>', person.html(path), re.DOTALL)[0]
    tags = [dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag)) for tag in re.findall("<input[^>]*>", form)]
    filled = (tag for tag in tags if tag.get("type") == "hidden" or "checked" in tag)
    reply = submit(person, action, **{tag["name"]: html.unescape(tag["value"]) for tag in filled} | chosen)
    assert reply.status_code == 303, words(reply.text)
