"""Who is looking, and telling those who are not. Sending has its own thread, and holds no lock."""

import datetime
import hashlib
import logging
import threading
import time

from app.campaign.notices import addresses, book
from app.campaign.notices.addresses import Sent
from app.campaign.notices.book import Channel, Person
from app.campaign.notices.letters import Letter
from app.campaign.people.roster_edits import RosterEdit
from app.campaign.people.seats import Seats
from app.campaign.people.turns import Turns
from app.campaign.record import Record, Update
from app.campaign.storage.history import PUBLISH, WRITE_UP
from app.rules.game import Prompt
from app.rules.names import fold
from app.rules.record import START, Session

log = logging.getLogger(__name__)
LOOKING_SECONDS = 75
"""An open screen makes a request at least every 25 s."""
AWAY_SECONDS = 8 * 3600
RECALL_SECONDS = 3600
"""For this long after an absence, Home says what happened during it."""
SETTLING_SECONDS = 60
"""A publishing that is undone within this is never told."""
RETRY_SECONDS = 300
MOST_FAILURES = 3
_TICK_SECONDS = 5
_NOTING_SECONDS = 300
"""How often a seat that keeps looking is written down as such."""
_NEWS_SECONDS = 24 * 3600
_PUBLISHINGS = """SELECT page, at, before FROM changes JOIN revisions USING (page)
    WHERE change = id AND id > (SELECT max(id) - 1000 FROM changes)
    AND action IN (?, ?) AND outcome = '' AND private_to = '' ORDER BY id"""


class Notices:
    """The campaign's lock guards the book."""

    def __init__(self, record: Record, seats: Seats, turns: Turns) -> None:
        self._record, self._seats, self._turns = record, seats, turns
        self._path = book.path_for(record.folder)
        self.book = book.read(self._path)
        self._written, self._writing = self.book.model_dump_json(), threading.Lock()
        self._roster = record.world.start
        self._looked: dict[str, float] = {}
        self._waiting_since: dict[tuple[str, str], float] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="notices", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        try:
            self.save()
        except OSError as error:
            log.warning("Could not save the notices of %s: %s", self._record.name, error.strerror)

    def follow(self, update: Update) -> None:
        """An address follows its owner through a rename, and never passes to a namesake."""
        start = self._record.world.start
        if START not in update.pages or not start.participants:
            return
        edit, self._roster = RosterEdit.between(self._roster, start), start
        people = {fold(edit.renamed.get(name, name)): each for name, each in self.book.people.items()}
        self.book.people = {name: each for name, each in people.items() if name not in map(fold, edit.left)}

    def person(self, name: str) -> Person:
        return self.book.people.setdefault(fold(name), Person())

    def look(self, name: str, now: float | None = None) -> None:
        """Note a request from somebody who has the screen before them."""
        now = now or time.time()
        with self._record.lock:
            person, self._looked[fold(name)] = self.person(name), now
            if person.looked and now - person.looked > AWAY_SECONDS:
                person.left, person.back = person.looked, now
            if now - person.looked > _NOTING_SECONDS:
                person.looked = now

    def away_since(self, name: str) -> datetime.datetime | None:
        """When somebody who has just come back was last here."""
        person = self.person(name)
        recent = time.time() - person.back < RECALL_SECONDS
        return datetime.datetime.fromtimestamp(person.left, datetime.UTC) if recent else None

    def channel(self, name: str) -> Channel | None:
        """A participant's own, or with no name the group's."""
        if not name:
            return self.book.group
        channel = self.person(name).channel
        ended = channel and channel.links and not set(channel.links) & set(self._seats.links(name))
        return None if ended else channel

    def set_address(self, name: str, typed: str, *, trusted: bool) -> None:
        """An empty one ends the notices."""
        address = typed.strip() and addresses.checked(typed, trusted=trusted)
        service = address and addresses.service_name(address)
        with self._record.lock:
            channel = Channel(address=address, service=service, since=time.time()) if address else None
            if name:
                self.person(name).channel = channel
                if channel and not trusted:
                    channel.links = self._seats.links(name)
            else:
                self.book.group = channel
        self.save()

    def send_test(self, channel: Channel) -> bool:
        sent = addresses.send(channel.address, self._title(), "Notices from Tablekeep will arrive here.")
        channel.failures = 0 if sent is Sent.TAKEN else channel.failures + 1
        return sent is Sent.TAKEN

    def send_due(self, now: float) -> None:
        with self._record.lock:
            if self._stopping.is_set():
                return
            letters, title = self._due(now), self._title()
            for letter in letters:
                letter.mark(sent=True)
                letter.channel.tried = now
        self.save()  # Before it goes, so that no crash can have it sent twice.
        for letter in letters:
            sent = addresses.send(letter.channel.address, title, letter.body(self.book.home))
            with self._record.lock:
                letter.channel.failures = 0 if sent is Sent.TAKEN else letter.channel.failures + 1
                if sent is Sent.REFUSED and letter.channel.failures % MOST_FAILURES:
                    letter.mark(sent=False)
            if sent is not Sent.TAKEN:
                log.warning("%s did not take a notice of %s.", letter.channel.service, self._record.name)
        self.save()

    def save(self) -> None:
        with self._writing:
            with self._record.lock:
                text = self.book.model_dump_json()
            if text != self._written:
                book.write(self._path, text)
                self._written = text

    def _title(self) -> str:
        with self._record.lock:
            return addresses.harmless(self._record.world.start.name)

    def _due(self, now: float) -> list[Letter]:
        names = self._record.world.start.named()
        letters = {name: Letter(channel) for name in ("", *names) if (channel := self.channel(name))}
        if not letters:
            return []
        patience, ripe = self.book.minutes * 60, set()
        waiting = {(fold(each.who), _key(each)): each for each in self._turns.waiting()}
        self._waiting_since = {each: self._waiting_since.get(each, now) for each in waiting}
        for name in names:
            person, letter = self.person(name), letters.get(name) or letters.get("")
            person.told[:] = [key for key in person.told if (fold(name), key) in waiting]
            if not letter or now - self._looked.get(fold(name), 0) < LOOKING_SECONDS:
                continue
            for (who, key), prompt in waiting.items():
                if who == fold(name) and key not in person.told:
                    letter.moves.append((person, key, prompt))
                    if now - self._waiting_since[who, key] >= patience:
                        ripe.add(id(letter))
        published = self._published(now)
        for letter in letters.values():
            channel = letter.channel
            letter.sessions = [
                s for s, at in published if at >= int(channel.since) and s.id not in channel.sessions
            ]
        return [
            each
            for each in letters.values()
            if (each.sessions or id(each) in ripe)
            and now - each.channel.tried >= max(patience, RETRY_SECONDS if each.channel.failures else 0)
        ]

    def _published(self, now: float) -> list[tuple[Session, float]]:
        found = {}
        for page, moment, before in self._record.database.run(_PUBLISHINGS, PUBLISH, WRITE_UP):
            at = datetime.datetime.fromisoformat(moment).timestamp()
            session = self._record.world.find(page, Session)
            if session and SETTLING_SECONDS <= now - at < _NEWS_SECONDS:
                was = self._record.read(page, before)
                if not isinstance(was, Session) or was.in_play:  # Or else it was only corrected.
                    found[session.id] = session, at
        return list(found.values())

    def _run(self) -> None:
        while not self._stopping.wait(_TICK_SECONDS):
            try:
                self.send_due(time.time())
            except Exception as error:  # The thread must go on, and the error's words may hold an address.
                log.error("The notices of %s failed with %s.", self._record.name, type(error).__name__)


def _key(prompt: Prompt) -> str:
    """Its wording may change while the same move waits."""
    move = prompt.page, prompt.action, sorted(prompt.given.items())
    return hashlib.sha256(repr(move).encode()).hexdigest()[:12]
