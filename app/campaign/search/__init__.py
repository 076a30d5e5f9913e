"""A campaign's pages and secrets as search indexes."""
