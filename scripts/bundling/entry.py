"""Where both programs of the standalone application start."""

import sys
from pathlib import Path

from freecell.cli import main, windowed
from freecell.launcher.program import BUNDLE_WINDOW

if __name__ == "__main__":
    # `freecell solve` may start this program again as a worker. Other starts skip the import.
    if sys.argv[1:2] == ["--multiprocessing-fork"] or "-c" in sys.argv:
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(windowed.main() if Path(sys.executable).stem == BUNDLE_WINDOW else main())
