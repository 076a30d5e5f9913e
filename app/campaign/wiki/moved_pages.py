"""When pages get new ids, the links to them and their hidden records follow."""

from collections.abc import Collection, Mapping

from app.campaign.record import Record, Update
from app.pages.relinking import relinked
from app.rules.vault import Vault
from app.rules.withheld import ClosedPage


def relinked_texts(record: Record, moves: Mapping[str, str], sources: Collection[str]) -> dict[str, str]:
    """Links are rewritten, rather than remembered here, so that the wiki alone still tells the same story."""
    texts = {source: record.store.text(source) for source in sources}
    return {
        source: relinked(record.markup, source, _past_redirects(record, text, moves), moves)
        for source, text in texts.items()
        if text
    }


def _past_redirects(record: Record, text: str, moves: Mapping[str, str]) -> str:
    """A link to the redirect that a move left reads as one to the new id, until that is written over."""
    naming = record.markup.naming
    for old_id, new_id in moves.items():
        if naming.page_id(former := naming.titles.in_folder(old_id)) == new_id:
            text = text.replace(f"[[{former}|", f"[[{naming.title(new_id)}|")
    return text


def linking_to(record: Record, page_ids: Collection[str]) -> list[str]:
    # Backlinks would leave out index pages and merged duplicates.
    return [page.id for page in record.backstage.world if any(link in page_ids for link in page.links)]


def moved_secrets(vault: Vault, moves: Mapping[str, str]) -> Update:
    """One that has a namesake at the new id stays, unless that one is leaving too."""
    moving = [
        each
        for each in vault
        if not isinstance(each, ClosedPage)  # The wiki is asked afresh about the new id.
        if (moved := each.moved(moves)) != each
        if not (namesake := vault.get(type(each), moved.page, moved.key)) or namesake.moved(moves) != namesake
    ]
    return Update(hidden=[each.moved(moves) for each in moving], discarded=moving)
