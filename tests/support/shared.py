"""Outside data, which lives beside the checkout and never in it."""

import json
from pathlib import Path

import pytest

from support import outside_data

ROOT = Path(__file__).parents[2]


def shared(name):
    path = outside_data.FOLDER / name
    if not path.exists():
        pytest.skip(outside_data.missing(name), allow_module_level=True)
    return path


def shared_searches(name):
    with shared(f"data/{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
