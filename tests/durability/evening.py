"""A random evening at one table, played over HTTP alone, so that it can be played against any release.

Every text that anybody submits holds a word that occurs nowhere else. `check` looks for them all.
"""

import html
import io
import itertools
import random
import re
import shutil
from collections import Counter

import requests

from tests.support.tables import picture, sample_folder

WORD = re.compile(r"\b(?:said|secret)\d+x")
PAGES = ["character/mira-voss", "character/old-harl", "element/tide-guild", "element/drowned-light"]
MAP = "map/coast"
MAY_REMOVE_WORDS = {"undo", "redo", "send_form", "settle", "restore_app", "restore_wiki", "sync"}


class Evening:
    def __init__(self, server, data, scratch, seed, game="Panorama"):
        self.server, self.scratch, self.name = server, scratch, f"{game.lower()}-{seed}"
        self.random, self.numbers = random.Random(seed), itertools.count(1)
        self.http, self.gm = requests.Session(), None
        self.http.trust_env = False
        self.folder = data / "campaigns" / self.name / "pages"
        self.has_points = game == "Panorama"
        if self.has_points:
            sample = sample_folder("saltmarch", scratch, self.name)
            self.call(None, "POST", "/api/import", json={"folder": str(sample)})
        else:
            founding = {
                "title": self.name,
                "game": game,
                "gm": "Gita",
                "players": "Ann, Bo, Dev",
                "you": "Bo",
            }
            self.call(None, "POST", "/api/campaigns", json=founding)
        self.tokens, self.ended = {}, []
        for name in ("Ann", "Bo", "Gita", "Dev"):
            self.invite(name)
        self.gm = self.tokens["Gita"]
        self.pages, self.changes, self.undone, self.forms = [*PAGES], [], [], []
        self.submitted, self.shown, self.errors = set(), set(), set()
        self.told = {}
        """The words on each change's own screen, which never changes."""
        self.last_request = self.app_backup = self.wiki_backup = None
        self.log, self.done = [], Counter()
        self.picture = self.api(self.gm, "pictures", files={"file": picture()}).json()["picture"]
        if not self.has_points:
            for kind, name in (page.split("/") for page in PAGES):
                assert self.do(
                    self.gm, "create-character" if kind == "character" else "introduce-element", name=name
                )
            assert self.do(self.gm, "make-map", name="Coast", picture=self.picture)
            self.changes = []
        self.sync()

    # Requests

    def call(self, token, method, path, **options):
        headers = {"Authorization": f"Bearer {token or self.server.token}"}
        reply = self.http.request(
            method, self.server.url + path, headers=headers, allow_redirects=False, timeout=60, **options
        )
        assert reply.status_code < 500, f"A fault at {path}"
        if token not in (None, self.gm):
            assert not re.search(r"secret\d+x", reply.text), f"A secret reached a player at {path}"
        return reply

    def api(self, token, path, **body):
        return self.call(token, "POST", f"/api/c/{self.name}/{path}", **body)

    def get(self, token, path, **query):
        return self.call(token, "GET", f"/api/c/{self.name}/{path}", params=query)

    def do(self, token, action, **inputs):
        request = (token, action, {**inputs, "request_id": f"r{next(self.numbers)}"})
        reply = self.api(token, f"actions/{action}", json=request[2])
        self.log.append(f"  {action} {inputs}: {reply.text[:200]}")
        if not reply.ok:
            return None
        self.last_request = (*request, reply.json()["change"])
        self.done[action] += 1
        self.submitted |= set(WORD.findall(str(inputs)))
        self.changes.append(reply.json()["change"])
        if (page := reply.json()["page"]) not in (*self.pages, "start"):
            self.pages.append(page)
        return reply.json()

    def word(self, kind="said"):
        return f"{kind}{next(self.numbers)}x"

    def somebody(self):
        return self.tokens[self.random.choice(sorted(self.tokens))]

    def page(self, kind=""):
        return self.random.choice([each for each in self.pages if each.startswith(kind)])

    def invite(self, name, **options):
        reply = self.api(None, "invite", json={"name": name, **options})
        if reply.ok:
            self.tokens[name] = reply.json()["token"]
        return reply.ok

    def files(self):
        return sorted(
            path for path in self.folder.glob("*/*.txt") if path.parent.name in ("character", "element")
        )

    def id_of(self, path):
        return f"{path.parent.name}/{path.stem}"

    def on_the_wiki(self):
        return set(WORD.findall("".join(path.read_text() for path in self.folder.rglob("*.txt"))))

    # Steps

    def create(self):
        word, traits = self.word(), [{"trait": "Sly", "rating": self.random.randint(1, 9)}]
        name = self.random.choice(["Kit", "Wren", "Moss"])
        self.do(
            self.somebody(),
            "create-character",
            name=name,
            picture=self.picture,
            description=word,
            traits=traits,
        )

    def buy(self):
        trait = self.random.choice(["Archery", "Stealth", "Charm", "Rowing"])
        rating = self.random.randint(1, 20)
        action = "add-trait" if self.has_points else "set-trait"
        self.do(self.somebody(), action, character=self.page("character"), trait=trait, rating=rating)

    def award(self):
        name = self.random.choice(sorted(self.tokens))
        self.do(self.gm, "adjust-points", name=name, points=self.random.randint(1, 9), reason=self.word())

    def ask(self):
        page = self.page()
        if self.do(self.somebody(), "ask", page=page, question=f"{self.word()}?"):
            for token in list(self.tokens.values()):
                if self.random.random() < 0.7 and self.do(token, "answer", page=page, answer=self.word()):
                    break

    def pin(self):
        spot = {"across": self.random.randint(0, 100), "down": self.random.randint(0, 100)}
        if self.random.random() < 0.3:
            self.do(self.gm, "hide-pin", map=MAP, page=self.page(), note=self.word("secret"), **spot)
        else:  # The GM would reveal a hidden one.
            players = [token for name, token in sorted(self.tokens.items()) if name != "Gita"]
            self.do(self.random.choice(players or [None]), "pin-page", map=MAP, page=self.page(), **spot)

    def link(self):
        self.do(self.somebody(), "find-link", one=self.page(), other=self.page(), description=self.word())

    def draft(self):
        name, secret = f"Lair {next(self.numbers)}", self.word("secret")
        self.do(self.gm, "write-note", title=name, text=f"[{secret}]({self.page()})", hidden=True)

    def keep_secret(self):
        self.do(self.gm, "keep-secret", page=self.page(), text=self.word("secret"))

    def merge(self):
        kind = self.random.choice(["character", "character", "element"])
        self.do(self.gm, "merge-pages", duplicate=self.page(kind), into=self.page(kind))

    def undo(self):
        if self.changes:
            change, token = (
                self.random.choice(self.changes[-8:]),
                self.random.choice([self.gm, self.somebody()]),
            )
            shown = self.get(token, f"changes/{change}")
            along = [each["id"] for each in shown.json()["along"]] if shown.ok else []
            done = self.do(token, "undo", change=change, **({"along": along} if along else {}))
            if shown.ok and shown.json()["target"] == change:
                assert bool(done) == bool(shown.json()["offer"]), (
                    "Undo was offered and refused, or the reverse"
                )
            self.undone += [change] if done else []

    def redo(self):
        if self.undone:
            self.do(self.gm, "redo", change=self.undone.pop())

    def repeat(self):
        if self.last_request:
            token, action, inputs, change = self.last_request
            reply = self.api(token, f"actions/{action}", json=inputs)
            assert not reply.ok or reply.json()["change"] == change, "A repeat was taken for a second move"

    def open_form(self):
        token, page = self.somebody(), self.page()
        screen = self.call(token, "GET", f"/c/{self.name}/edit", params={"page": page}).text
        if form := re.search(r'data-action="describe".*?</form>', screen, re.S):
            hidden = re.findall(r'<input type="hidden"[^>]* name="([^"]+)" value="([^"]*)"', form[0])
            text = re.search(r"<textarea[^>]*>(.*?)</textarea>", form[0], re.S)[1]
            self.forms.append(
                (token, {name: html.unescape(value) for name, value in [*hidden, ("text", text)]})
            )

    def send_form(self):
        """Its user adds to what they saw, so whatever was written meanwhile must stay."""
        if not self.forms:
            self.open_form()
            return
        (token, fields), word = self.forms.pop(0), self.word()
        data = fields | {"text": f"{fields['text']}\n\n{word}"}
        reply = self.call(token, "POST", f"/c/{self.name}/do/describe", data=data)
        if reply.status_code == 303:
            self.done["send_form"] += 1
            self.submitted.add(word)
            assert self.shown <= self.visible(), "A stale form removed words that its user never saw"
        else:
            assert reply.status_code == 401 or word in reply.text, "A refused form lost its words"

    def rename(self):
        name, new = (
            self.random.choice(sorted(self.tokens.keys() - {"Gita"}) or ["Nobody"]),
            f"P{next(self.numbers)}",
        )
        worked = name in self.tokens and self.get(self.tokens[name], "status").ok
        if self.do(self.gm, "rename-participant", name=name, to=new):
            self.tokens[new] = self.tokens.pop(name)
            assert not worked or self.get(self.tokens[new], "status").ok, "A rename locked somebody out"

    def leave_or_join(self):
        name = self.random.choice(["Dev", "Ann", "Cy"])
        if name not in self.tokens:
            if self.do(self.gm, "add-participant", name=name):
                self.invite(name)
        elif self.do(self.gm, "remove-participant", name=name):
            self.ended.append(self.tokens.pop(name))

    def replace_link(self):
        name = self.random.choice(sorted(self.tokens.keys() - {"Gita"}) or ["Nobody"])
        old = self.tokens.get(name)
        if self.invite(name, replace=True):
            self.ended.append(old)
            self.done["replace_link"] += 1

    def sync(self):
        self.api(None, "sync")

    def edit_by_hand(self):
        """It may clash with a move that has not been sent."""
        path, word = self.random.choice(self.files()), self.word()
        addition = self.random.choice([f"\n\n  * **Seen {word[4:-1]}:** {word}\n", f"\n\n{word}\n"])
        title, _, rest = path.read_text().partition("\n")
        path.write_text(f"{title}{addition}{rest}")
        self.submitted.add(word)
        self.sync()

    def move_page(self):
        self.sync()
        path = self.random.choice(self.files())
        moved = path.rename(path.with_stem(f"moved-{next(self.numbers)}"))
        self.pages.append(self.id_of(moved))
        self.sync()

    def settle(self):
        if self.api(None, "sync").json()["trouble"] and not (
            self.random.random() < 0.5 and self.do(self.gm, "put-all-back")
        ):
            self.api(None, "sync?accept_vanishing")
        for waiting in self.api(None, "sync").json()["waiting"]:
            if waiting["status"] == "conflict":
                self.do(
                    self.gm,
                    "settle-conflict",
                    page=waiting["page"],
                    keep=self.random.choice(["ours", "theirs"]),
                )
            elif waiting["status"] == "vanished":
                self.do(self.gm, "put-back", page=waiting["page"])

    def restore_wiki(self):
        self.sync()
        if not self.wiki_backup:
            self.wiki_backup = shutil.copytree(
                self.folder, self.scratch / f"wiki-{self.name}-{next(self.numbers)}"
            )
            return
        self.submitted -= self.on_the_wiki() - self.visible() - self.in_the_past()  # The app never saw them.
        shutil.copytree(self.wiki_backup, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.wiki_backup = None
        self.done["restore_wiki"] += 1
        self.settle()

    def restore_app(self):
        """The wiki goes on as it is. What never reached it, and came after the backup, is set aside."""
        self.sync()
        if not self.app_backup:
            self.app_backup = (self.call(None, "POST", "/backups/download").content, set(self.submitted))
            return
        (file, known), self.app_backup = self.app_backup, None
        wiki = shutil.copytree(self.folder, self.scratch / f"wiki-{self.name}-{next(self.numbers)}")
        self.submitted &= known | self.on_the_wiki()
        reply = self.call(
            None, "POST", "/backups/restore", files={"file": io.BytesIO(file)}, data={"replace": "on"}
        )
        assert reply.ok, reply.text
        for path in self.folder.rglob("*.txt"):
            if not (wiki / path.relative_to(self.folder)).exists():
                path.unlink()
        shutil.copytree(wiki, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.changes, self.undone, self.forms, self.told, self.last_request = [], [], [], {}, None
        self.done["restore_app"] += 1
        self.sync()

    # What must hold

    def visible(self):
        """The words on the pages in play, and among the GM's secrets."""
        words = set()
        for page in self.pages:
            source = self.get(self.gm, "source", page=page)
            if source.ok and not source.json()["page"]["merged_into"]:
                words |= set(WORD.findall(source.json()["text"] + self.get(self.gm, page).text))
        return words | set(WORD.findall(self.get(self.gm, "source", page="start").text))

    def in_the_past(self):
        for page in itertools.count(1):
            listed = self.get(self.gm, "changes", page=page).json()["changes"]
            for number in (row["change"]["id"] for row in listed["entries"]):
                if number not in self.told:
                    self.told[number] = set(WORD.findall(self.get(self.gm, f"changes/{number}").text))
            if page >= listed["pages"]:
                break
        wiki = self.get(self.gm, "wiki").json()
        clashes = "".join(
            self.get(self.gm, "versions", page=each["page"]).text for each in wiki["waiting"]["entries"]
        )
        for each in wiki["set_aside"]["entries"] if "set_aside" in wiki else ():
            clashes += self.get(self.gm, "set-aside", page=each["page"], change=each["change"]).text
        return set(WORD.findall(clashes)).union(*self.told.values())

    def check(self, step):
        before, self.shown = self.shown, self.visible()
        if step not in MAY_REMOVE_WORDS:
            assert before <= self.shown, f"{step} took {sorted(before - self.shown)} off the pages"
        if missing := self.submitted - self.shown - set().union(*self.told.values()):
            lost = missing - self.in_the_past() - self.on_the_wiki()
            assert not lost, f"{sorted(lost)} are beyond reach"

        findings = self.get(self.gm, "status").json()["findings"]
        errors = {
            (each["rule"], each["page"]): each["message"] for each in findings if each["severity"] == "error"
        }
        if step not in ("edit_by_hand", "move_page", "restore_app", "restore_wiki", "sync", "settle"):
            new = [errors[key] for key in errors.keys() - self.errors]
            assert not new, f"{step} left errors: {new}"
        self.errors |= errors.keys()

        seated = {each["name"] for each in self.get(None, "seats").json()["seats"]}
        for name in self.tokens.keys() - seated:  # An undo or a restore took their row, or their new name.
            del self.tokens[name]
        for name in sorted(seated - self.tokens.keys()):
            self.invite(name)
        assert not any(self.get(token, "changes").ok for token in self.ended), "An ended link works"
        assert not any(word.startswith("secret") for word in self.on_the_wiki()), "A secret is on the wiki"
        for path in ("", "changes", self.page(), *(f"changes/{each}" for each in self.changes[-1:])):
            self.get(self.somebody(), path)

    def play(self, steps):
        weights = {
            **dict.fromkeys(
                ["create", "buy", "ask", "merge", "redo", "open_form", "send_form", "edit_by_hand"], 2
            ),
            **dict.fromkeys(["award", "keep_secret", "repeat", "rename", "leave_or_join", "replace_link"], 1),
            **dict.fromkeys(["sync", "move_page", "settle", "restore_wiki", "restore_app"], 1),
            "undo": 4,
        }
        if not self.has_points:
            weights |= {"award": 0, "pin": 4, "link": 1, "draft": 1}
        for step in self.random.choices(list(weights), list(weights.values()), k=steps):
            self.log.append(step)
            try:
                getattr(self, step)()
                self.check(step)
            except AssertionError as failure:
                failure.add_note("\n".join(self.log[-25:]))
                raise
