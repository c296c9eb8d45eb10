"""The history to and from files: exports, players' own sheets and other programs' records."""
