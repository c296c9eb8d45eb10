"""The store of games, the figures drawn from it, and import and export."""
