#!/usr/bin/env python3
"""Runs the tests, after setting up all that they need.

python scripts/test.py [arguments of pytest]

It uses every core, unless the arguments name files or tests, or give their own `-n`.
"""

import os
import sys
from pathlib import Path

from bootstrap import ROOT, hand_over, prepare

if __name__ == "__main__":
    python = prepare("dev")
    if Path(ROOT) not in (Path.cwd(), *Path.cwd().parents):
        os.chdir(ROOT)
    arguments = sys.argv[1:]
    # Starting the workers takes longer than a few tests do.
    if not any(os.path.exists(word.partition("::")[0]) for word in arguments):
        arguments = ["-n", "auto", "--dist", "worksteal", *arguments]
    hand_over([python, "-m", "pytest", *arguments])
