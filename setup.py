"""Compiles the modules that have a `.pxd` file: all of them or, if the C compiler fails on any, none.

With READABILITY_LOADERS_COMPILE=0 nothing is compiled, and the wheel runs anywhere. With =1 a failure to
compile fails the build.
"""

import os
import sys
from pathlib import Path

import lxml
import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

_ONLY_INLINED = {"buffers", "elements"}
# In an editable install, a compiled module would hide every later edit to its source.
_COMPILE = os.environ.get("READABILITY_LOADERS_COMPILE", "0" if "editable_wheel" in sys.argv else "")


class AllOrNothing(build_ext):
    """A build in which only some modules are compiled is several times slower than pure Python."""

    def build_extensions(self) -> None:
        try:
            super().build_extensions()
        except (CCompilerError, ExecError, PlatformError) as error:
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            if _COMPILE == "1":
                raise
            self.extensions = []
            self.warn(f"compiling failed, so the package stays pure Python: {error}")


def extensions() -> list[Extension]:
    sources = [
        Extension(
            ".".join(types.with_suffix("").parts),
            [str(types.with_suffix(".py"))],
            include_dirs=[*lxml.get_include(), numpy.get_include()],
            # A fused multiply-add would round differently from numpy.
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-w", "-ffp-contract=off"],
        )
        for types in sorted(Path("readability_loaders").rglob("*.pxd"))
        if types.stem not in _ONLY_INLINED
    ]
    # Types come from the .pxd files alone: Cython would hold `list` and `str` to their exact classes.
    return cythonize(sources, build_dir="build/c", compiler_directives={"annotation_typing": False})


setup(ext_modules=[] if _COMPILE == "0" else extensions(), cmdclass={"build_ext": AllOrNothing})
