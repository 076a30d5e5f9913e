"""Actions as the campaign takes them: their list, their envelope, and those that work on text or history."""
