-- What was typed for a write-up, as JSON. It is a draft while `change`, its publishing, is null or undone.
CREATE TABLE write_ups (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    typed TEXT NOT NULL,
    stamp TEXT NOT NULL,
    change INTEGER
);
CREATE INDEX write_ups_by_owner ON write_ups (owner);
-- The write-ups of another evening than the one played through the app, which still waits for its own.
CREATE TABLE write_ups_apart (change INTEGER PRIMARY KEY);
