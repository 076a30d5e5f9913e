-- What was last seen of the wiki, so that ids and links hold while it is down.
CREATE TABLE wiki_pages (title TEXT PRIMARY KEY, rev TEXT NOT NULL, facts TEXT NOT NULL);
CREATE TABLE wiki_layout (places TEXT NOT NULL, pinned TEXT NOT NULL, site TEXT NOT NULL);
