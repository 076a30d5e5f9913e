"""What a campaign keeps on the disk: the data folder, the database, the history and the hidden records."""
