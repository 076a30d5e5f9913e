"""A seat's home, and the forms of actions."""
