"""A damaged database gives up all that can be read, and the user is told what could not."""

import json
import random
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sidelight.errors import SidelightError
from sidelight.store import queries
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.schema import PAGE_SIZE
from support.daemon import Sidelight, bound_by_rights
from support.store import choice, finder, flip_bit, keep, keep_for, on_disk, overwrite, page, sql, stored

RELEASED = Path(__file__).with_name("databases") / "0.1.0.sqlite3"
QUERIES = [f"query {number}" for number in range(200)]


def contents(history):
    return {(s.id, s.query, s.engine, s.started): s.pages for s in history.oldest_first()}


def counts(history):
    damage = history.damage()
    return damage and (damage.recovered, damage.lost_searches, damage.lost_pages)


def break_root(home, name):
    ((root,),) = sql(home, "SELECT rootpage FROM sqlite_schema WHERE name = ?", name)
    overwrite(home.database, (root - 1) * PAGE_SIZE, bytes(PAGE_SIZE))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A file of 200 searches, of which the first has a second page; and what it holds."""
    home = Home(tmp_path_factory.mktemp("sound"))
    with closing(History(home)) as history:
        for number, query in enumerate(QUERIES):
            keep(history, page(query, f"Title{number}x", "Long " * 3 * number), minutes=200 - number)
        keep(history, page(QUERIES[0], "Second page", number=2))
        return home.database, contents(history)


@pytest.fixture
def whole(home, sound):
    home.secure()
    shutil.copy(sound[0], home.database)
    return sound[1]


@pytest.mark.parametrize("bit", [0, 7], ids=["another letter", "no letter"])
def test_one_bit_in_a_title_costs_its_page(home, history, whole, bit):
    flip_bit(home.database, b"Title100x", bit)
    assert contents(history) == {head: pages for head, pages in whole.items() if head[1] != "query 100"}
    assert counts(history) == (199, 1, 1)
    assert "Recovered: 199 searches. Lost: at least 1 page" in history.damage().message()


def test_a_search_keeps_its_other_pages_and_the_new_one(home, history, whole):
    flip_bit(home.database, b"Title0x")
    assert sorted(keep(history, page(QUERIES[0], "Third page", number=3)).pages) == [2, 3]
    assert stored(history) == QUERIES and counts(history) == (200, 0, 1)


@pytest.mark.parametrize("name", ["searches_by_start", "sqlite_autoindex_pages_1", "caches"])
def test_a_broken_index_or_cache_costs_nothing(home, history, whole, name):
    break_root(home, name)
    history.check()
    assert contents(history) == whole and counts(history) == (200, 0, 0)
    assert [path.name for path in home.path.iterdir() if path.is_dir()] == []


def test_pages_outlive_their_search_s_own_row(home, history, whole):
    overwrite(home.database, home.database.read_bytes().index(b"equery 100") // PAGE_SIZE * PAGE_SIZE, b"\0")
    history.check()
    assert sorted(map(repr, contents(history).values())) == sorted(map(repr, whole.values()))
    assert 0 < stored(history).count("") < 20
    assert "Part of it could not be read" in history.damage().message()


def test_one_bad_star_costs_only_itself(home, history):
    search = keep(history, page("q", "a"))
    for title in ("First star", "Unlucky", "Last star"):
        history.star(choice(search, title))
    history.note_opened(choice(search, "Opened"))
    history.close()
    flip_bit(home.database, b"Unlucky")
    assert [page.title for page in finder(history).pages()] == ["Opened", "Last star", "First star"]
    assert "Lost: at least 1 opened or starred page." in history.damage().message()


def test_a_file_that_was_cut_short_gives_up_its_beginning(home, history, whole):
    data = home.database.read_bytes()
    home.database.write_bytes(data[: data.index(b"Title150x")])
    assert 100 < len(stored(history)) == history.damage().recovered <= 150
    assert stored(history) == QUERIES[: len(stored(history))]


def test_a_file_that_sqlite_cannot_read_is_kept_whole_and_named(home, history, whole):
    overwrite(home.database, 0, b"This is no database. " * 5)
    damaged = home.database.read_bytes()
    assert stored(history) == []
    (named,) = re.findall(r'`sqlite3 "(.*)" \.recover`', history.damage().message())
    assert Path(named).read_bytes() == damaged
    history.forget(keep(history, page("new", "a")).id)
    assert b"Title100x" not in on_disk(home) and "sqlite3" not in history.damage().message()


def test_a_file_that_was_emptied_is_not_taken_for_a_new_one(home, history, whole):
    home.database.write_bytes(b"")
    assert stored(history) == [] and "Nothing in it could be read" in history.damage().message()


def test_whatever_block_is_hit_no_page_goes_or_changes_unannounced(tmp_path):
    chance, home = random.Random(1), Home(tmp_path)
    with closing(History(home)) as history:
        pages = [keep(history, page(f"q{n}", f"Title {n} " * 20 * n)).pages for n in range(14)]
    data, losses = home.database.read_bytes(), []
    for block in range(0, len(data), PAGE_SIZE):
        home.database.write_bytes(data)
        overwrite(home.database, block + chance.choice([0, 3, 8, 500, 1000]), chance.randbytes(24))
        with closing(History(home)) as history:
            history.check()
            left = [search.pages for search in history.oldest_first()]
            losses.append(len(pages) - len(left))
            assert all(each in pages for each in left)
            damage = history.damage()
            # Where the file's header or schema is hit, SQLite reads nothing, so nothing can be counted.
            assert losses[-1] == (damage.lost_pages if damage else 0) or (not left and damage.copy)
            assert history.keep(history.draft(page("new", "a")))
            history.forget_all()
    assert 0 < sorted(losses)[len(losses) * 3 // 4] <= 1


def test_what_is_only_in_the_wal_is_recovered_and_nothing_forgotten_is(home, history, tmp_path):
    searches = [keep(history, page(query, "Title " * 300)) for query in QUERIES[:40]]
    for search in searches[5:35]:
        history.forget(search.id)
    keep(history, page("latest", "a"))
    killed = Home(shutil.copytree(home.path, tmp_path / "killed"))
    unread = killed.path / "history.unread-by-a-crash"
    unread.mkdir()
    for file in list(killed.path.glob("history.sqlite3*")):
        file.rename(unread / file.name)
    assert b"latest" not in (unread / "history.sqlite3").read_bytes()
    with closing(History(killed)) as reopened:
        assert contents(reopened) == contents(history)


def test_a_salvage_that_fails_is_done_again(home, history, whole, monkeypatch):
    def no_room(db, damage):
        raise OSError(28, "No space left on device")

    break_root(home, "searches_by_key")
    with monkeypatch.context() as patch, pytest.raises(SidelightError, match="No space"):
        patch.setattr(queries, "note_damage", no_room)
        keep(history, page("new", "a"))
    assert contents(history) == whole and counts(history) == (200, 0, 0)


def test_several_openers_salvage_once(home, history):
    def open_and_keep(number):
        with closing(History(home)) as own:
            keep(own, page(str(number), "a"))

    keep(history, page("before", "a"))
    history.close()
    break_root(home, "searches_by_key")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(open_and_keep, range(6)))
    assert len(stored(history)) == 7 and sql(home, "SELECT count(*) FROM damage") == [(1,)]


@pytest.mark.parametrize(
    "end",
    [
        lambda history, search: history.forget(search.id),
        lambda history, search: history.forget_all(),
        lambda history, search: keep_for(history, 9),
        lambda history, search: keep_for(history, 0),
    ],
    ids=["forget", "forget all", "expire", "keep nothing"],
)
def test_the_copy_with_a_lost_page_goes_with_any_search_and_the_user_s_own_files_stay(home, history, end):
    names = ["damaged/photo.jpg", "damaged/2020-01-01-holidays/history.sqlite3", "history.sqlite3.bak"]
    theirs = [home.path / name for name in [*names, "damaged/2020-01-01-holidays/notes.txt"]]
    for file in theirs:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("Mine")
    search = keep(history, page("sound", "a"), days=10)
    keep(history, page("broken", "Unlucky"))
    history.close()
    flip_bit(home.database, b"Unlucky")
    assert stored(history) == ["sound"]
    history.expire()
    assert b"broken" in on_disk(home)
    end(history, search)
    assert b"broken" not in on_disk(home) and b"sound" not in on_disk(home)
    assert [file.read_text() for file in theirs] == ["Mine"] * 4


def test_a_copy_that_the_first_release_set_aside_comes_back(home, history):
    keep_for(history, 36_500)
    keep(history, page("today", "a"))
    history.close()
    folder = home.path / "damaged/2027-01-02-k3_x9abc"
    folder.mkdir(parents=True)
    shutil.copy(RELEASED, folder / "history.sqlite3")
    assert sorted(stored(history)) == ["kite", "today", "潮汐"] and not folder.parent.exists()


def test_the_command_and_the_daemon_tell_of_the_loss_until_it_is_dismissed(daemon, whole, home):
    flip_bit(home.database, b"Title100x")
    shutil.copy(home.database, daemon.data)
    listed = daemon.ask("GET", "/v1/searches?limit=1000")
    assert len(listed["searches"]) == listed["damage"]["recovered"] == 199
    exported = daemon.run("history")
    assert len(exported.stdout.splitlines()) == 199 and exported.stderr == f"{listed['warning']}\n"
    daemon.ask("DELETE", "/v1/damage")
    assert list(daemon.ask("GET", "/v1/searches")) == ["searches"]


@pytest.mark.parametrize("state", ["of the first release", "with a WAL", "damaged"])
def test_the_history_is_exported_from_a_read_only_disk(tmp_path, state):
    written, disk = Home(tmp_path / "written"), tmp_path / "data"
    written.secure()
    shutil.copy(RELEASED, written.database)
    with closing(History(written)) as history:
        if state == "with a WAL":
            keep(history, page("today", "a"))
        shutil.copytree(written.path, disk)
    if state == "damaged":
        flip_bit(disk / "history.sqlite3", '今日の満潮と干潮"'.encode(), 7)
    for path in [*disk.iterdir(), disk]:
        path.chmod(0o500)
    before = on_disk(Home(disk))
    done = Sidelight(tmp_path, [*bound_by_rights(), sys.executable]).run("history")
    queries = {"with a WAL": {"kite", "潮汐", "today"}, "damaged": {"kite"}}.get(state, {"kite", "潮汐"})
    assert {json.loads(line)["query"] for line in done.stdout.splitlines()} == queries
    assert ("Lost: at least 1 page" in done.stderr) == (state == "damaged")
    assert on_disk(Home(disk)) == before


def test_a_history_that_cannot_be_opened_is_called_neither_empty_nor_damaged(tmp_path):
    written, disk = Home(tmp_path / "written"), tmp_path / "data"
    with closing(History(written)) as history:
        keep(history, page("today", "a"))
        shutil.copytree(written.path, disk, ignore=shutil.ignore_patterns("*-shm"))
    for path in [*disk.iterdir(), disk]:
        path.chmod(0o500)
    done = Sidelight(tmp_path, [*bound_by_rights(), sys.executable]).run("history", check=False)
    assert done.returncode and "cannot be used" in done.stderr.splitlines()[-1]
    assert "damaged" not in done.stderr
