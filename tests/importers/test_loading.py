"""A program may load any one format first. An import cycle shows only in a new interpreter."""

import subprocess
import sys

import pytest

from turnto.importers import FORMATS


@pytest.mark.parametrize("module", FORMATS.values())
def test_a_format_loads_on_its_own(module):
    code = f"from turnto.importers.{module} import read"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
