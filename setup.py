"""Compiles the modules that have a `.pxd` file. Without a C compiler they stay Python.

With READABILITY_LOADERS_COMPILE=0 nothing is compiled, and the wheel runs anywhere.
"""

import os
import sys
from pathlib import Path

import lxml
import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

_ONLY_INLINED = {"buffers", "elements"}
# In an editable install, a compiled module would hide every later edit to its source.
_BY_DEFAULT = "0" if "editable_wheel" in sys.argv else "1"


def extensions() -> list[Extension]:
    sources = [
        Extension(
            ".".join(types.with_suffix("").parts),
            [str(types.with_suffix(".py"))],
            include_dirs=[*lxml.get_include(), numpy.get_include()],
            # A fused multiply-add rounds otherwise than numpy does.
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-w", "-ffp-contract=off"],
        )
        for types in sorted(Path("readability_loaders").rglob("*.pxd"))
        if types.stem not in _ONLY_INLINED
    ]
    # Types come from the .pxd files alone: Cython would hold `list` and `str` to their exact classes.
    compiled = cythonize(sources, build_dir="build/c", compiler_directives={"annotation_typing": False})
    for extension in compiled:
        extension.optional = True
    return compiled


setup(ext_modules=extensions() if os.environ.get("READABILITY_LOADERS_COMPILE", _BY_DEFAULT) != "0" else [])
