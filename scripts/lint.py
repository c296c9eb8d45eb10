#!/usr/bin/env python3
"""Checks the style, the types and the direction of imports, after setting up the tools.

python scripts/lint.py
"""

import subprocess
import sys
from pathlib import Path

from bootstrap import ROOT, prepare

CHECKS = ("ruff check .", "ruff format --check .", "mypy --strict", "lint-imports")


def main() -> int:
    tools = Path(prepare("dev")).parent
    failed = []
    for check in CHECKS:
        print(f"== {check}", flush=True)
        tool, *arguments = check.split()
        if subprocess.call([tools / tool, *arguments], cwd=ROOT):
            failed.append(check)
    print(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
