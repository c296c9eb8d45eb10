"""`freecell-gui`: the `freecell` command for a double-click, where there is no console."""

import os
import sys
from collections.abc import Sequence

from freecell.cli.arguments import UsageError
from freecell.cli.main import run


def main(argv: Sequence[str] | None = None) -> int:
    for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream) is None:
            nowhere = open(os.devnull, mode, encoding="utf-8", errors="replace")  # noqa: SIM115
            setattr(sys, stream, nowhere)
    try:
        return run(list(sys.argv[1:] if argv is None else argv))
    except UsageError as error:
        from freecell.ui.run import show_error

        show_error(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
