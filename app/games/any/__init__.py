"""Any other game: the shared record, with no points and no turn order."""
