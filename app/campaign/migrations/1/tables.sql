CREATE TABLE changes (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, action TEXT NOT NULL, actor TEXT NOT NULL, typist TEXT NOT NULL,
    summary TEXT NOT NULL, page TEXT NOT NULL, session TEXT NOT NULL, private_to TEXT NOT NULL,
    undoable INTEGER NOT NULL, outcome TEXT NOT NULL DEFAULT '', request TEXT UNIQUE
);
CREATE INDEX changes_by_action ON changes (action, outcome);
CREATE INDEX changes_by_session ON changes (session);
CREATE TABLE revisions (change INTEGER NOT NULL, page TEXT NOT NULL, before TEXT, after TEXT);
CREATE INDEX revisions_by_change ON revisions (change);
CREATE INDEX revisions_by_page ON revisions (page);
CREATE TABLE hidden_revisions (change INTEGER NOT NULL, kind TEXT NOT NULL, before TEXT, after TEXT);
CREATE INDEX hidden_revisions_by_change ON hidden_revisions (change);

CREATE TABLE hidden (
    kind TEXT NOT NULL, page TEXT NOT NULL, key TEXT NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (kind, page, key)
);

CREATE TABLE tokens (
    digest TEXT PRIMARY KEY, name TEXT NOT NULL, gm INTEGER NOT NULL, keeper INTEGER NOT NULL
);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
