"""The plumbing under every screen: who is asking, guards, addresses, templates and errors."""
