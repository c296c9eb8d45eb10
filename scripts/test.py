#!/usr/bin/env python3
"""Runs the tests, after setting up all that they need.

python scripts/test.py [arguments of pytest]
"""

import os
import sys
from pathlib import Path

from bootstrap import ROOT, hand_over, prepare

if __name__ == "__main__":
    python = prepare("dev")
    if Path(ROOT) not in (Path.cwd(), *Path.cwd().parents):
        os.chdir(ROOT)
    hand_over([python, "-m", "pytest", *sys.argv[1:]])
