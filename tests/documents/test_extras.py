import subprocess
import sys

import pytest


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extra", "module"),
    [("langchain", "langchain_core"), ("llamaindex", "llama_index"), ("llamaindex", "llama_index.core")],
)
def test_a_missing_extra_is_named(extra, module):
    result = run(f"import sys; sys.modules[{module!r}] = None; import readability_loaders.{extra}")
    assert f"pip install 'readability-loaders[{extra}]'" in result.stderr.splitlines()[-1]
