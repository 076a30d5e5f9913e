"""Play, edit by hand, restart the wiki and kill the server, all at once. Then check that nothing was lost.

Every action and hand edit leaves a word that no other does, or buys one point. So the pages can be searched
for what was lost or doubled, and the balances worked out, without the product's help.
"""

import random
import re
import threading
import time
from collections import Counter
from contextlib import suppress

import requests

from tests.hosting.servers import Servers
from tests.support.tables import sample_folder

OWNERS = {"character/mira-voss": "Ann", "character/old-harl": "Bo"}
GRANT = 5_000


class Soak:
    def __init__(self, wiki, name, folder, seed):
        self.wiki, self.name, self.folder = wiki, name, folder
        self.dice, self.hand_dice = random.Random(seed), random.Random(-seed)
        self.servers = Servers(folder)
        self.figures = Counter()
        self.pages = [*OWNERS, "element/tide-guild", "element/drowned-light", "start"]
        self.acknowledged, self.by_hand, self.notes = [], [], []
        self.spent, self.ratings = Counter(), dict.fromkeys(OWNERS, 5)
        self._wiki_is_up = threading.Lock()
        self._over = threading.Event()

    def run(self, actions):
        began = time.monotonic()
        try:
            self._begin()
            editor = threading.Thread(target=self._edit_all_evening)
            editor.start()
            try:
                self._play(actions)
            finally:
                self._over.set()
                editor.join()
            self._check()
        finally:
            self.servers.stop_all()
        return {**self.figures, "seconds": round(time.monotonic() - began)}

    def _begin(self):
        self._serve()
        self.call("/import", {"folder": str(sample_folder("saltmarch", self.folder, self.name))})
        self._connect()
        for character, name in OWNERS.items():
            self.do("Gita", "adjust-points", {"name": name, "points": GRANT, "reason": "the soak"})
            self.do(name, "add-trait", {"character": character, "trait": "Nerve", "rating": 5})
        self.opening = self.call(f"/c/{self.name}/status")["balances"]
        self._sync()

    def _serve(self):
        self.server = self.servers.start(requests_per_minute=1_000_000)

    def _connect(self):
        login = {"url": self.wiki.url, "user": self.wiki.user, "password": self.wiki.password}
        job = self.call("/connect", {"campaign": self.name, **login})
        while not job["finished"]:
            time.sleep(0.1)
            job = self.call(f"/jobs/{job['id']}")
        assert (job["error"], job["result"]["complete"]) == ("", True)

    def call(self, path, body=None, seat=""):
        method, headers = "GET" if body is None else "POST", {**self.server.as_host, "Tablekeep-Seat": seat}
        url = f"{self.server.url}/api{path}"
        reply = requests.request(method, url, json=body, headers=headers, timeout=120)
        assert reply.ok, reply.text
        return reply.json()

    def do(self, seat, action, inputs):
        return self.call(f"/c/{self.name}/actions/{action}", inputs, seat)

    def _play(self, actions):
        kills = set(self.dice.sample(range(actions), max(2, actions // 25)))
        outages = set(self.dice.sample(range(actions), max(1, actions // 100)))
        up_again = None
        for number in range(actions):
            if number in outages and up_again is None:
                self._wiki_is_up.acquire()
                self.wiki.stop()
                up_again = min(number + self.dice.randint(1, 8), actions - 1)
            seat, action, inputs = self._choose(f"app{number}x")
            inputs["request_id"] = f"request-{number}"
            if number in kills:
                self._do_through_a_kill(seat, action, inputs)
            try:
                self.do(seat, action, inputs)
                self.figures["actions"] += 1
                time.sleep(self.dice.uniform(0, 0.4))
            finally:
                if number == up_again:
                    self.wiki.start()
                    self._wiki_is_up.release()
                    self.figures["wiki restarts"] += 1
                    up_again = None

    def _choose(self, word):
        character, roll = self.dice.choice(list(OWNERS)), self.dice.random()
        owner = OWNERS[character]
        if roll < 0.25:
            step = {"from": self.ratings[character], "to": self.ratings[character] + 1}
            self.ratings[character] += 1
            self.spent[owner] += 1
            return owner, "raise-trait", {"character": character, "trait": "Nerve", **step}
        self.acknowledged.append(word)
        if roll < 0.5:
            self.spent[owner] += 1
            return owner, "add-trait", {"character": character, "trait": f"Knack {word}", "rating": 1}
        if roll < 0.65:
            self.spent[owner] -= 1
            return "Gita", "adjust-points", {"name": owner, "points": 1, "reason": word}
        if roll < 0.85:
            question = {"question": f"What of {word}?", "answer": "Nobody agrees.", "mystery": False}
            return "Dev", "ask", {"page": self.dice.choice(self.pages[2:4]), **question}
        self.notes.append(f"note/note-{len(self.acknowledged)}")
        if len(self.pages) < 12:
            self.pages.append(self.notes[-1])
        return owner, "write-note", {"title": f"Note {len(self.acknowledged)}", "text": word}

    def _do_through_a_kill(self, seat, action, inputs):
        """The kill lands before the commit, before the reply, or while the edit goes to the wiki."""
        killer = threading.Timer(self.dice.choice([0.002, 0.01, 0.03, 0.06, 0.15]), self.server.process.kill)
        killer.start()
        try:
            self.do(seat, action, inputs)
        except requests.RequestException:
            self.figures["replies lost"] += 1
        killer.join()
        self.server.process.wait()
        self.figures["kills"] += 1
        self._serve()

    def _edit_all_evening(self):
        while not self._over.wait(self.hand_dice.uniform(0, 1)):
            while not self._wiki_is_up.acquire(timeout=0.1):
                if self._over.is_set():
                    return
            with suppress(AssertionError):  # The app died holding DokuWiki's lock on the page.
                self._edit(self.hand_dice.choice(self.pages), f"hand{self.figures['forms opened']}x")
            self._wiki_is_up.release()

    def _edit(self, page_id, word):
        form = self.wiki.open_editor(self.name, page_id, patience=3)
        self.figures["forms opened"] += 1
        text = self.wiki.text(self.name, page_id)
        if not text:
            self.wiki.cancel_editor(form)
            return
        bullet = "  *" if self.wiki.kind == "dokuwiki" else "*"
        as_trait = page_id in OWNERS and self.hand_dice.random() < 0.6
        if as_trait:
            text = text.replace(f"{bullet} Navigation", f"{bullet} Habit {word} 1\n{bullet} Navigation", 1)
        else:
            title, _, rest = text.partition("\n")
            heading = re.search(r"^==", rest, re.MULTILINE)
            at = heading.start() if heading else len(rest)
            text = f"{title}\n{rest[:at].rstrip()}\n\nThey say {word} was here.\n\n{rest[at:]}"
        time.sleep(self.hand_dice.uniform(0, 0.8))
        if self.wiki.save_editor(form, text):
            self.by_hand.append((page_id, word, as_trait))
            self.figures["hand edits"] += 1
        else:
            self.wiki.cancel_editor(form)
            self.figures["hand edits that the wiki turned away"] += 1

    def _sync(self):
        for _ in range(5):
            synced = self.call(f"/c/{self.name}/sync", {})
            if synced["complete"]:
                return
        raise AssertionError(synced)

    def _check(self):
        self._sync()  # The two sides never change the same thing, so even a conflict would be a fault.
        report = self.call(f"/c/{self.name}/status")
        warned = {page_id for page_id, _, _ in self.call(f"/c/{self.name}/wiki")["notices"]}
        assert "Traceback" not in "".join(log.read_text() for log in self.folder.glob("*.log"))
        texts = (self.wiki.text(self.name, page_id) or "" for page_id in {*self.pages, *self.notes})
        words = Counter(re.findall(r"(?:app|hand)\d+x", "".join(texts)))
        assert {word: words[word] for word in self.acknowledged if words[word] != 1} == {}
        lost = [(page_id, word) for page_id, word, _ in self.by_hand if words[word] != 1]
        assert [(page_id, word) for page_id, word in lost if words[word] or page_id not in warned] == []
        self.figures["hand edits lost in the same second, and reported"] = len(lost)
        self.spent.update(OWNERS[page_id] for page_id, word, trait in self.by_hand if trait and words[word])
        assert {name: report["balances"][name] for name in OWNERS.values()} == {
            name: self.opening[name] - self.spent[name] for name in OWNERS.values()
        }
        self.server.stop()
        self.servers.data = self.folder / "from-the-wiki-alone"
        self._serve()
        self._connect()
        assert self.call(f"/c/{self.name}/status") == report
