"""Free notes, and galleries of pictures."""

from collections.abc import Iterable, Iterator

from app.pages.common import layout
from app.pages.indexes import Entry, Index, linked
from app.pages.kind import Kind, passage_text
from app.pages.listing import Listing
from app.pages.phrase import Slot
from app.pages.shape import Shape
from app.pages.values import PICTURE, TEXT
from app.rules.gallery import Artwork, Gallery
from app.rules.record import Note
from app.rules.world import World
from search_index import Passage

NOTES = Index(90, "Notes", ("Note",))
ARTWORK = Shape(
    "picture",
    Artwork,
    lambda artwork: artwork.title or artwork.picture,
    lambda artwork: artwork.picture,
    columns=(
        Slot("Picture", "picture", PICTURE, ("Image",), required=True),
        Slot("Title", "title", TEXT),
        Slot("Artist", "artist", TEXT),
        Slot("Source", "source", TEXT),
    ),
)


class NoteKind(Kind[Note]):
    entity, plural, rank, indexes = Note, "Notes", 90, (NOTES,)

    def entries(self, world: World, page: Note) -> Iterator[tuple[Index, Entry]]:
        yield NOTES, linked(page)


class GalleryKind(Kind[Gallery]):
    entity, plural = Gallery, "Galleries"
    layout = layout(Listing("Pictures", "pictures", ARTWORK))

    def passages(self, page: Gallery) -> Iterable[Passage]:
        return (Passage("", passage_text([art.title, art.artist, art.source])) for art in page.pictures)

    def entries(self, world: World, page: Gallery) -> Iterator[tuple[Index, Entry]]:
        yield NOTES, linked(page)
