import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from sidelight.errors import SidelightError
from sidelight.folders import cache_folder
from sidelight.text import tables


@pytest.fixture(scope="module")
def packed():
    tables.word_tables()
    return tables.current_path(cache_folder() / "words").read_bytes()


@pytest.fixture
def builds(monkeypatch, packed):
    """Counts builds, and spares each one its seconds."""
    made = []
    monkeypatch.setattr(tables, "build", lambda: made.append(1) or packed)
    return made


def is_whole(loaded):
    right = tables.word_tables()
    return loaded.header == right.header and all(
        np.array_equal(ours, theirs)
        for name in ("evidence", "stems.en", "words.ja")
        for ours, theirs in zip(loaded.table(name), right.table(name), strict=True)
    )


def test_a_build_gives_the_same_bytes_for_everybody(packed):
    assert tables.build() == packed


def test_those_who_start_together_build_once(tmp_path, builds):
    with ThreadPoolExecutor(3) as pool:
        assert all(map(is_whole, pool.map(tables.load, [tmp_path / "words"] * 3)))
    assert len(builds) == 1


@pytest.mark.parametrize("kept", [0, 5, 1_000_000, -1])
def test_a_file_cut_short_is_built_again(tmp_path, builds, packed, kept):
    tables.current_path(tmp_path).write_bytes(packed[:kept])
    assert is_whole(tables.load(tmp_path))
    assert tables.current_path(tmp_path).read_bytes() == packed


@pytest.mark.parametrize("seed", range(4))
def test_one_wrong_bit_is_reported_and_mended(tmp_path, builds, packed, monkeypatch, seed):
    monkeypatch.setattr(tables, "cache_folder", lambda: tmp_path)
    damaged = bytearray(packed)
    damaged[random.Random(seed).randrange(len(packed))] ^= 1
    (tmp_path / "words").mkdir()
    tables.current_path(tmp_path / "words").write_bytes(damaged)
    assert "damaged" in tables.check()
    assert is_whole(tables.load(tmp_path / "words"))
    assert tables.check() is None


def test_a_folder_that_cannot_be_written_does_not_matter(tmp_path, builds):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert is_whole(tables.load(tmp_path / "cache" / "words"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_does_not_matter(tmp_path, builds):
    tables.current_path(tmp_path).symlink_to("/dev/full")
    assert is_whole(tables.load(tmp_path))


def test_old_versions_are_removed(tmp_path, builds):
    for age, name in enumerate(["newer.tables", "older.tables"], 1):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    tables.load(tmp_path)
    assert set(tmp_path.glob("*.*")) == {tmp_path / "newer.tables", tables.current_path(tmp_path)}


def test_a_failed_build_names_its_cause(tmp_path, monkeypatch):
    (tmp_path / "wordfreq.py").write_text("raise ImportError('the word lists are missing')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SidelightError, match="could not be built: ImportError: the word lists are missing"):
        tables.build()


def test_searching_imports_no_word_list(packed):
    program = """
import sys
from sidelight.search import Result
from sidelight.text.analysis import analyse
for title in ("寿司のレシピ 😀\\U0010ffff", "Der Hund und die Katzenklappen", "the cat"):
    analyse([Result(title=title, url="http://a.org/b")], "cat")
print(sorted({"wordfreq", "babel", "stopwordsiso"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
    assert done.stdout == "[]\n", done.stderr
