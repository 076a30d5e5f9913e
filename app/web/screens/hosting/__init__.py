"""Looking after campaigns: founding them, their seats, their wikis and their backups."""
