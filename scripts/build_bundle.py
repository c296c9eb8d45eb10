#!/usr/bin/env python3
"""Builds the standalone application for this system, as an archive in dist/.

python scripts/build_bundle.py [--output FOLDER]
"""

import argparse
from pathlib import Path

from bootstrap import ROOT, enter

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=Path(ROOT, "dist"), metavar="FOLDER")
    output = parser.parse_args().output.absolute()
    enter("bundle")

    from bundling.build import build

    build(output)
