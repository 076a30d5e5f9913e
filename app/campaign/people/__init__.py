"""Who may come in: the host's key, the seats, and the table that a campaign is founded with."""
