#!/usr/bin/env python3
"""Checks the style, the types and the direction of imports, after setting up the tools.

python scripts/lint.py
"""

import subprocess
import sys

from bootstrap import ROOT, prepare

CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy", "--strict"],
    "lint-imports": ["-c", "from importlinter import cli; cli.lint_imports_command()"],
}


def main() -> int:
    python = prepare("dev")
    failed = []
    for name, arguments in CHECKS.items():
        print(f"== {name}", flush=True)
        if subprocess.call([python, *arguments], cwd=ROOT):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
