"""Commands that look after the data and the wiki."""
