"""An application bundle whose program is a shell script that starts this copy."""

import os
import plistlib
import shlex
from pathlib import Path

from freecell import __version__
from freecell.languages.wording import Noun, tr
from freecell.launcher.program import LauncherError, icon

PLACE = Noun("the Applications folder in your home folder")


def entry() -> Path:
    return Path.home() / "Applications" / "FreeCell.app"


def files(command: list[str]) -> dict[Path, bytes]:
    # macOS runs a download from a temporary copy until the player has moved it.
    if "AppTranslocation" in Path(command[0]).parts:
        raise LauncherError(tr("Drag FreeCell to your Applications folder instead."))
    if Path(command[0]).is_relative_to(entry()):
        raise LauncherError(tr("FreeCell is already in {place}.", place=PLACE))
    properties = {
        "CFBundleName": "FreeCell",
        "CFBundleIdentifier": "freecell.launcher",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "FreeCell",
        "CFBundleIconFile": "icon.icns",
        "CFBundleShortVersionString": __version__,
        "LSApplicationCategoryType": "public.app-category.card-games",
        # A script has no architecture, so Apple silicon would otherwise ask for Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "NSHighResolutionCapable": True,
    }
    contents = entry() / "Contents"
    return {
        contents / "Info.plist": plistlib.dumps(properties),
        contents / "Resources" / "icon.icns": icon(".icns"),
        contents / "MacOS" / "FreeCell": os.fsencode(f"#!/bin/sh\nexec {shlex.join(command)}\n"),
    }
