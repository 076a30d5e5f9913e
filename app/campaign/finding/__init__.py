"""What there is to find in a campaign: its search indexes, its web of links, and where each page turns up."""
