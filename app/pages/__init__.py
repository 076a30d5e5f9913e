"""Wiki pages as the rules' entities, and back. One reader, patcher and merger serve every kind of page.

codec                           read, write, merge and describe: all that the rest of the app uses
kind, kinds, common             what a kind of page declares, the shared kinds, and parts that several have
telling, indexes                what a kind's recap lines and index entries are made of
traits                          the trait line
part, layout, outline           what a part is, and which of a page's blocks are whose
fields, prose, sections         the parts that hold a single value or free text
listing, shape                  the part that holds entries, and what those look like
entries, entry_writer           reading entries, and patching them
phrase, values, wording         the slots of a line, their types, and its words
patch                           changing some bytes of a page and no others

To add a field, add it to the entity and one `Field` to its kind.
"""

from app.pages.codec import Codec, codec_for

__all__ = ["Codec", "codec_for"]
