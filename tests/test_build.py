"""Runs the real setup.py and C compiler on a package of two tiny modules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")]

BUILD = "from setuptools import build_meta; build_meta.build_wheel('dist')"
COMPILER = """#!/bin/sh
case "$*" in *"$FAILS_ON"*) exit 1 ;; esac
exec cc "$@" -O0
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Shared, so a build also meets the modules that an earlier one left behind."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(Path(__file__).parents[1] / "setup.py", folder)
    (folder / "pyproject.toml").write_text('[project]\nname = "tiny"\nversion = "1"\n')
    (package := folder / "readability_loaders").mkdir()
    for name in ("__init__.py", "first.py", "first.pxd", "second.py", "second.pxd"):
        (package / name).write_text("")
    (folder / "compiler").write_text(COMPILER)
    (folder / "compiler").chmod(0o755)
    return folder


def compiled_modules(project, **environment):
    """None if the build fails."""
    for old in (*project.glob("dist/*"), *project.glob("build/lib*/*/second.*.so")):
        old.unlink()
    inherited = {name: value for name, value in os.environ.items() if name != "READABILITY_LOADERS_COMPILE"}
    environment = {**inherited, "CC": str(project / "compiler"), "FAILS_ON": "no file", **environment}
    if subprocess.run([sys.executable, "-c", BUILD], cwd=project, env=environment).returncode:
        return None
    with ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        names = [Path(name).name for name in wheel.namelist()]
    assert {"first.py", "second.py"} <= set(names)
    return sorted(name.partition(".")[0] for name in names if name.endswith(".so"))


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, ["first", "second"]),
        ({"FAILS_ON": "second.c"}, []),
        ({"CC": "/no/compiler"}, []),
        ({"CC": "/no/compiler", "READABILITY_LOADERS_COMPILE": "1"}, None),
        ({"READABILITY_LOADERS_COMPILE": "0"}, []),
    ],
)
def test_a_wheel_has_every_compiled_module_or_none(project, environment, expected):
    assert compiled_modules(project, **environment) == expected
