"""How setuptools compiles the kernel: with the system's C compiler, or else with a borrowed one.

pyproject.toml names `BuildKernel`, so pip, pipx and scripts/play.py all come through here.
Zig's compiler is fetched here, and is not declared as a build requirement, because an installer
gives up when it cannot get one of those. Without the kernel the game still works.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

_ZIG = "ziglang==0.17.1"
_ON_WINDOWS = sys.platform == "win32"


class BuildKernel(build_ext):
    def build_extension(self, ext: Extension) -> None:
        try:
            # This turns the sources into C before it looks for a compiler.
            super().build_extension(ext)
        except (BaseError, CCompilerError) as error:
            is_declined = os.environ.get("FREECELL_DOWNLOAD_COMPILER", "").lower() == "no"
            if is_declined or not Path(sysconfig.get_path("include"), "Python.h").exists():
                raise
            self.warn(f"no working C compiler ({error}), so borrowing {_ZIG}")
            kernel = Path(self.get_ext_fullpath(ext.name))
            try:
                compile_with_zig(ext.sources, _flags_for_this_python(), kernel)
            except (subprocess.CalledProcessError, OSError) as failure:
                # setuptools carries on after this kind of error, since the kernel is optional.
                raise CompileError(failure) from failure

    def get_source_files(self) -> list[str]:
        """What goes into the sdist."""
        return [*super().get_source_files(), "scripts/build_kernel.py"]


def compile_with_zig(sources: list[str], flags: list[str], kernel: Path) -> None:
    """The compiler is removed afterwards. Raises CalledProcessError or OSError."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        options = ["--retries=2", "--no-input", "--no-user", "--no-compile", "--only-binary=:all:"]
        subprocess.run([*_pip(scratch), "install", *options, "--target", scratch, _ZIG], check=True)
        zig = scratch / "ziglang" / ("zig.exe" if _ON_WINDOWS else "zig")
        # Zig would otherwise build for this very processor, and a checkout can be copied.
        common = ["-shared", "-s", "-O3", "-DNDEBUG", "-fwrapv", "-mcpu=baseline"]
        caches = {f"ZIG_{kind}_CACHE_DIR": str(scratch / "cache") for kind in ("GLOBAL", "LOCAL")}
        command = [zig, "cc", *common, *sources, *flags, "-o", scratch / kernel.name]
        subprocess.run(command, env={**os.environ, **caches}, check=True)
        kernel.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / kernel.name, kernel)


def flags_for_windows(python_folder: Path, suffix: str) -> list[str]:
    """The suffix names the version and the processor, as in `.cp312-win_amd64.pyd`."""
    version, _, platform = suffix.removeprefix(".cp").removesuffix(".pyd").partition("-")
    processor = {"win32": "x86", "win_arm64": "aarch64"}.get(platform, "x86_64")
    library = python_folder / "libs" / f"python{version}.lib"
    flags = ["-target", f"{processor}-windows-gnu", f"-I{python_folder / 'include'}", str(library)]
    # Some of Python's headers set this only for Microsoft's compiler, and Cython checks it.
    return flags + ["-DMS_WIN64="] * (platform != "win32")


def _flags_for_this_python() -> list[str]:
    if _ON_WINDOWS:
        return flags_for_windows(Path(sys.base_prefix), sysconfig.get_config_var("EXT_SUFFIX"))
    flags = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    return flags + ["-undefined", "dynamic_lookup"] * (sys.platform == "darwin")


def _pip(scratch: Path) -> list[str]:
    # pip hides itself from a build through PYTHONPATH, which -I ignores.
    # Without UTF-8, it fails on Windows when it logs a path outside the code page.
    pip = ["-I", "-X", "utf8", "-m", "pip", "--disable-pip-version-check"]
    if subprocess.run([sys.executable, *pip, "--version"], capture_output=True).returncode == 0:
        return [sys.executable, *pip]
    # uv builds in an environment that has no pip.
    subprocess.run([sys.executable, "-I", "-m", "venv", scratch / "env"], check=True)
    return [str(scratch / "env" / ("Scripts/python.exe" if _ON_WINDOWS else "bin/python")), *pip]
