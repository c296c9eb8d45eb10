"""A player's history: a growing set of facts, kept in a database and in a journal."""
