-- A move's inputs as JSON, so that it can be tried again without an earlier one. Format 1 kept none.
ALTER TABLE changes ADD COLUMN inputs TEXT;
-- The changes that each undo took back. A redo takes back an undo.
CREATE TABLE undoings (change INTEGER NOT NULL, undone INTEGER NOT NULL, PRIMARY KEY (change, undone));
CREATE INDEX undoings_by_undone ON undoings (undone);
-- Participants' new names, as JSON by the folded old ones. The texts of changes up to `latest` have the old.
CREATE TABLE renames (latest INTEGER NOT NULL, names TEXT NOT NULL);
