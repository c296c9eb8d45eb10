"""Building with and without a compiler, on a stand-in project that needs no download."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from scripts.build_kernel import flags_for_windows

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
PROJECT = f"""
[project]
name = "game"
version = "1"
[tool.setuptools]
packages = []
cmdclass.build_ext = "{SETTINGS["cmdclass"]["build_ext"]}"
ext-modules = [{{ name = "kernel", sources = ["kernel.pyx"], optional = true }}]
"""
# It notes where it was put, and passes for a compiler by writing its arguments as the output.
ZIG = '#!/bin/sh\necho "$0" >"$ZIG_PLACE"\nfor output; do :; done\necho "$@" >"$output"\n'
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs /bin/sh, and CC to be obeyed")


def offer_zig(folder, program=ZIG):
    version = re.search(r"ziglang==([\d.]+)", (ROOT / "scripts/build_kernel.py").read_text())[1]
    about = f"ziglang-{version}.dist-info"
    with ZipFile(folder / f"ziglang-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in {
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: ziglang\nVersion: {version}\n",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/RECORD": "",
            "ziglang/zig": program,
        }.items():
            wheel.writestr(path, text)
            wheel.getinfo(path).external_attr = 0o100755 << 16


def built_kernel(folder, **variables):
    """From the wheel that is built from the sdist. None if the wheel has none."""
    project = folder / "project"
    (project / "scripts").mkdir(parents=True)
    shutil.copy(ROOT / "scripts" / "build_kernel.py", project / "scripts")
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "kernel.pyx").touch()
    index = {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": str(folder)}
    usual = {"FREECELL_DOWNLOAD_COMPILER": "", "ZIG_PLACE": str(folder / "place"), "CFLAGS": "-O0"}
    command = [sys.executable, "-m", "build", "--no-isolation"]
    subprocess.run(command, cwd=project, env=os.environ | index | usual | variables, check=True)
    with ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        return next((wheel.read(name) for name in wheel.namelist() if "kernel" in name), None)


@needs_a_shell
@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"])
def test_without_a_working_compiler_one_is_borrowed_and_removed(tmp_path, compiler):
    offer_zig(tmp_path)
    assert b" kernel.c " in built_kernel(tmp_path, CC=compiler)
    assert not Path((tmp_path / "place").read_text().strip()).exists()


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@needs_a_shell
def test_with_a_compiler_none_is_borrowed(tmp_path):
    offer_zig(tmp_path)
    assert built_kernel(tmp_path, CC="cc")
    assert not (tmp_path / "place").exists()


@needs_a_shell
@pytest.mark.parametrize(
    ("zig", "wanted"),
    [(None, ""), ("#!/bin/sh\nexit 1\n", ""), ("not a program", ""), (ZIG, "no")],
    ids=["not to be had", "fails", "does not start", "declined"],
)
def test_if_none_can_be_borrowed_the_build_goes_on_without_the_kernel(tmp_path, zig, wanted):
    if zig:
        offer_zig(tmp_path, zig)
    assert built_kernel(tmp_path, CC="false", FREECELL_DOWNLOAD_COMPILER=wanted) is None


@pytest.mark.parametrize(
    ("platform", "target"), [("win_amd64", "x86_64"), ("win_arm64", "aarch64"), ("win32", "x86")]
)
def test_on_windows_the_kernel_is_built_for_the_python_that_will_load_it(platform, target):
    flags = flags_for_windows(Path("Python"), f".cp312-{platform}.pyd")
    assert {f"{target}-windows-gnu", str(Path("Python/libs/python312.lib"))} <= set(flags)
    assert ("-DMS_WIN64=" in flags) == (platform != "win32")
