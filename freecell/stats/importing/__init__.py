"""Games from files: exports, players' own sheets, other programs' records, and backups."""

from freecell.stats.importing.dates import DateOrder
from freecell.stats.importing.merging import Report, import_file, import_stream, looks_like_history

__all__ = ["DateOrder", "Report", "import_file", "import_stream", "looks_like_history"]
