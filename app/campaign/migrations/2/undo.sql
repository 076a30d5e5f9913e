-- What each change leaned on without changing it: a page, or a record in the vault.
CREATE TABLE readings (change INTEGER NOT NULL, page TEXT NOT NULL, PRIMARY KEY (page, change)) WITHOUT ROWID;
