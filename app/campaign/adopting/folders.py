"""A folder of DokuWiki text that somebody brings, to check or to import."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from app.campaign.storage.data_folder import CannotOpen
from app.pages import codec_for
from app.pages.kinds import kinds
from app.rules.names import slug
from app.rules.record import START, Finding, Page, Start
from app.rules.world import World
from wiki_sync.backends.folder import Folder


def is_ours(path: Path) -> bool:
    return any(file.name.lower() == f"{START}.txt" for file in path.glob("*.[tT][xX][tT]"))


@dataclass(frozen=True)
class BroughtFolder:
    name: str
    texts: dict[str, str]
    unreadable: dict[str, str]
    """Why, for each page whose file is not text."""

    @classmethod
    def read(cls, path: Path) -> "BroughtFolder":
        texts, unreadable = Folder(path).texts() if path.is_dir() else ({}, {})
        if START not in texts and START not in unreadable:
            raise CannotOpen(f"{path} is not a campaign's folder: it has no start.txt.")
        name = slug(path.resolve().name) or "campaign"
        return cls(name, _under_name(name, texts), unreadable)

    def world(self) -> World:
        codec = codec_for("dokuwiki", self.name)
        pages: list[Page] = [codec.read(page_id, text) for page_id, text in self.texts.items()]
        for page_id, reason in self.unreadable.items():
            # A bare start page, under another id, carries the finding and plays no part.
            pages.append(Start(id=page_id, problems=(Finding("error", "unreadable", page_id, 1, reason),)))
        return World(pages)


def _under_name(name: str, texts: dict[str, str]) -> dict[str, str]:
    """A copied or renamed folder's links still name the old campaign. Point them at this one."""
    own_link = re.compile(rf"(?:\[\[|\{{\{{) *:?([a-z0-9_-]+)(?=:(?:art|{'|'.join(kinds())}):)", re.I)
    used = Counter(match[1].lower() for text in texts.values() for match in own_link.finditer(text))
    if not used or name in used:
        return texts
    [(former, _)] = used.most_common(1)
    link = re.compile(rf"((?:\[\[|\{{\{{) *:?){re.escape(former)}(?=:)", re.I)
    return {page_id: link.sub(rf"\g<1>{name}", text) for page_id, text in texts.items()}
