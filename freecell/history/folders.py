"""Where the game writes. `FREECELL_DATA_DIR` replaces every user directory."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

_NAME = "freecell"
_SYSTEM: str = sys.platform


def _chosen_folder() -> Path | None:
    chosen = os.environ.get("FREECELL_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else None


def _lasting_folder() -> Path | None:
    """Under Python from the Microsoft Store, new files in AppData go when that Python does.

    So the game keeps them in the home folder, and any other Python then finds them there.
    """
    if _SYSTEM != "win32":
        return None
    folder = Path.home() / "Saved Games" / "FreeCell"
    if not folder.is_dir():
        if "PythonSoftwareFoundation." not in sys.base_prefix:
            return None
        with suppress(OSError):
            # This Python sees its own files and the real ones as one folder.
            scratch = folder.with_suffix(".part")
            shutil.rmtree(scratch, ignore_errors=True)
            shutil.copytree(
                _usual_folder(), scratch, ignore=shutil.ignore_patterns("locks", "*-shm")
            )
            scratch.rename(folder)
    return folder


def _usual_folder() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def data_folder() -> Path:
    return _chosen_folder() or _lasting_folder() or _usual_folder()


def stranded_histories(folder: Path) -> list[Path]:
    """Those that earlier releases, or other Pythons, kept for this data folder somewhere else."""
    if _SYSTEM != "win32" or _chosen_folder() or folder != data_folder():
        return []
    usual = _usual_folder()
    pattern = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{_NAME}"
    paths = (each / "history.sqlite" for each in (usual, *sorted(usual.parent.glob(pattern))))
    return [path for path in paths if path.parent != folder and path.is_file()]


def settings_folder() -> Path:
    chosen = _chosen_folder() or _lasting_folder()
    return chosen or platformdirs.user_config_path(_NAME, appauthor=False)


def log_folder() -> Path:
    return _chosen_folder() or platformdirs.user_log_path(_NAME, appauthor=False)


def cache_folder() -> Path:
    chosen = _chosen_folder()
    return chosen / "cache" if chosen else platformdirs.user_cache_path(_NAME, appauthor=False)


def export_folder() -> Path:
    documents = platformdirs.user_documents_path()
    return _chosen_folder() or (documents if documents.is_dir() else Path.home())
