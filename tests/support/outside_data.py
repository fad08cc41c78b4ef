"""Where tests and benchmarks find the data sets that are not part of the project."""

import os
from pathlib import Path

SETTING = "SIDELIGHT_TEST_DATA"
FOLDER = Path(os.environ.get(SETTING) or Path(__file__).parents[3] / "shared").expanduser().absolute()


def missing(name):
    return f"needs {FOLDER / name}, which is not part of the project; {SETTING} names the folder"
