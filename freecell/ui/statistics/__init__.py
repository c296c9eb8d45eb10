"""The statistics screen: figures, charts, the list of games, and history in and out."""

from freecell.ui.statistics.screen import StatisticsScreen
from freecell.ui.statistics.transfers import import_file

__all__ = ["StatisticsScreen", "import_file"]
