"""Wiki pages as the rules' entities, and back. One reader, patcher and merger serve every kind of page.

codec               read, write, merge and describe: all that the rest of the app uses
kinds, common, panorama, traits, byzantine      each kind of page, declared as a list of parts
part, outline       what a part is, and which of a page's blocks are whose
fields, prose, sections, listing        the parts: single values, free text, and sections of entries
shape, entries, entry_writer            what entries look like, reading them, and patching them
phrase, values, wording                 the slots of a line, their types, and its words
patch               changing some bytes of a page and no others

To add a field, add it to the entity and one `Field` to its kind.
"""

from app.pages.codec import Codec

__all__ = ["Codec"]
