import os
import random
import shutil
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidelight.errors import SidelightError
from sidelight.store import history as history_module
from sidelight.store import in_memory, queries
from sidelight.store.history import History, UnknownSearchError
from sidelight.store.pages import PagedSearch, StoredPage
from support.store import choice, find, keep, keep_for, on_disk, page, sql, stored


@pytest.fixture
def expire_in(history, monkeypatch):
    """Runs expiry with the clock so many days on."""

    def expire(days):
        class Shifted(datetime):
            @classmethod
            def now(cls, zone):
                return datetime.now(zone) + timedelta(days)

        monkeypatch.setattr(history_module, "datetime", Shifted)
        history.expire()
        return stored(history)

    return expire


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(("hours", "pages"), [(23.9, [1, 2]), (24.1, [2])])
def test_pages_join_for_a_day(history, private, hours, pages):
    keep(history, page("q", "a", private=private), hours=hours)
    assert sorted(history.draft(page("q", "b", number=2, private=private)).pages) == pages


def test_the_cache_outlives_the_process_but_not_the_day_or_damage(home, history):
    keep(history, page("new", "a"))
    keep(history, page("old", "a"), days=2)
    history.expire()
    history.close()
    assert sql(home, "PRAGMA journal_mode") == [("wal",)]
    assert sql(home, "SELECT cache FROM caches") == [(b"cache of new",)]
    assert history.draft(page("new")).cache == b"cache of new"
    sql(home, "UPDATE caches SET cache = x'00'")
    assert history.draft(page("new")).cache is None


def test_searches_expire_after_thirty_days_or_as_chosen(home, history):
    for days in (31, 29, 3):
        keep(history, page(f"aged{days}", f"title{days}"), days=days)
    history.expire()
    assert stored(history) == ["aged29", "aged3"]
    assert b"aged31" not in on_disk(home) and b"title31" not in on_disk(home)
    keep_for(history, 7)
    assert stored(history) == ["aged3"] and b"aged29" not in on_disk(home)


@pytest.mark.parametrize("opening", ["history", "serve"])
def test_expiry_runs_when_the_store_opens(sidelight, history, opening):
    keep(history, page("ancient", "a"), days=31)
    history.close()
    if opening == "history":
        assert sidelight.history() == []
    else:
        assert sidelight.serve().ask("GET", "/v1/searches") == {"searches": []}
    assert sidelight.files_holding("ancient") == []


def test_forgetting_leaves_no_byte_however_rows_have_moved(home, history):
    """With this seed, traces stay behind without the padding, and without the rewriting of `searches`."""
    chance, searches, words = random.Random(5), {}, [f"word{n:03}x" for n in range(300)]
    for _ in range(8):
        for word in chance.choices(words, k=300):
            titles = [f"{word} " * chance.choice([1, 3, 10, 30, 300])] * chance.randrange(1, 3)
            draft = history.draft(page(word, *titles, number=chance.randrange(1, 4)))
            draft.cache = word.encode() * chance.choice([1, 10, 200])
            history.keep(draft)
            searches[word] = draft
        for word in chance.sample(sorted(searches), 25):
            search = searches.pop(word)
            traces, before = (word.encode(), search.id.encode(), search.key), on_disk(home)
            history.forget(search.id)
            after = on_disk(home)
            assert [(trace in before, trace in after) for trace in traces] == [(True, False)] * 3
    assert {search.query: search.pages for search in history.oldest_first()} == {
        word: search.pages for word, search in searches.items()
    }


def test_forgetting_one_search_leaves_the_text_of_the_others_where_it_is(home, history):
    """So its time does not grow with their text."""
    searches = [keep(history, page(f"q{n}", f"text{n}x")) for n in range(50)]
    history.forget(searches[1].id)
    place = home.database.read_bytes().index(b"text49x")
    history.forget(searches[0].id)
    assert home.database.read_bytes().index(b"text49x") == place


def test_the_file_shrinks_when_most_of_it_expires(home, history):
    for days in [20] * 30 + [1]:
        keep(history, page(os.urandom(4).hex(), "long " * 4000), days=days)
    history.close()
    size = home.database.stat().st_size
    keep_for(history, 7)
    assert len(stored(history)) == 1 and home.database.stat().st_size < size / 10


def test_forgetting_that_was_cut_short_is_finished_at_the_next_opening(home, history, monkeypatch):
    search = keep(history, page("halfway", "a"))
    with monkeypatch.context() as patch:
        patch.setattr(queries, "scrub", lambda db: None)
        history.forget(search.id)
    assert b"halfway" in on_disk(home)
    with closing(History(home)) as reopened:
        reopened.expire()
        assert b"halfway" not in on_disk(home)


@pytest.mark.parametrize("private", [False, True])
def test_a_search_forgotten_while_a_page_is_clustered_stays_forgotten(home, history, private):
    search = keep(history, page("racing", "a", private=private))
    draft = history.draft(page("racing", "b", number=2, private=private))
    history.forget(search.id)
    assert not history.keep(draft)
    assert b"racing" not in on_disk(home)
    with pytest.raises(UnknownSearchError):
        history.get(search.id)


def test_a_search_stored_while_the_clock_was_years_fast_expires(home, history, expire_in):
    for query in ("future", "also future"):
        keep(history, page(query, "a"), days=-2_000)
    private = keep(history, page("private", "a", private=True), days=-2_000)
    assert expire_in(0) == expire_in(29) == ["future", "also future"]
    with pytest.raises(UnknownSearchError):
        history.get(private.id)
    assert expire_in(31) == [] and b"future" not in on_disk(home)


def test_a_clock_that_is_years_slow_for_a_while_costs_nothing(history, expire_in):
    search = keep(history, page("kept", "a"), days=3)
    assert expire_in(-9_000) == expire_in(0) == ["kept"]
    assert history.get(search.id).started == search.started


@pytest.mark.parametrize("settings", ['{"retention_days": 0}', "{"])
def test_a_page_that_came_while_nothing_was_kept_stays_off_the_disk(home, history, settings):
    def post(title, number):
        draft = history.draft(page("q", title, number=number))
        draft.cache = repr(draft.pages).encode()
        return history.keep(draft), [result.title for result in draft.results()]

    home.secure()
    home.preferences.write_text(settings)
    with suppress(SidelightError):
        post("unkept", 1)
    keep_for(history, 30)
    assert post("later", 2) == (True, ["unkept", "later"])
    assert post("changed", 1) == (False, ["changed", "unkept", "later"])
    assert b"later" in on_disk(home) and b"unkept" not in on_disk(home)


def test_a_newer_database_is_refused_untouched(home, history):
    search = keep(history, page("q", "a"), days=99)
    history.close()
    sql(home, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('sidelight', 'from_the_future')")
    before = home.database.read_bytes()
    for work in (
        history.expire,
        history.forget_all,
        lambda: history.forget(search.id),
        lambda: stored(history),
    ):
        with pytest.raises(SidelightError, match="newer Sidelight"):
            work()
    with pytest.raises(SidelightError, match="newer Sidelight"):
        keep(history, page("other", "a"))
    assert home.database.read_bytes() == before


def test_a_database_deleted_by_hand_is_made_again(home, history):
    keep(history, page("first", "a"))
    home.database.unlink()
    keep(history, page("second", "a"))
    assert sql(home, "SELECT query FROM searches") == [("second",)]


def test_unreadable_settings_neither_save_nor_delete(home, history):
    keep(history, page("old", "a"), days=99)
    home.preferences.write_text("{")
    for work in (history.expire, lambda: keep(history, page("new", "a"))):
        with pytest.raises(SidelightError, match="sidelight retention"):
            work()
    assert stored(history) == ["old"]


@pytest.mark.parametrize(
    "fixture", sorted(Path(__file__).with_name("databases").glob("*.sqlite3")), ids=lambda path: path.stem
)
def test_the_database_of_each_release_still_reads(home, history, fixture):
    home.secure()
    shutil.copy(fixture, home.database)
    home.preferences.write_text('{"retention_days":36500}')  # As both releases wrote it.
    history.expire()
    kite, tide = history.oldest_first()
    assert (kite.query, kite.engine, sorted(kite.pages)) == ("kite", "duckduckgo", [1, 2])
    assert [result.rank for result in kite.results()] == [1, 2, 3, 4]
    assert (tide.query, tide.results()[0].title) == ("潮汐", "今日の満潮と干潮")
    assert [match.title for match in find(history, "bamboo")[0].matches] == ["Build a box kite"]
    assert [found.query for found in find(history, site="birds.example")] == ["kite"]
    assert [found.query for found in find(history, "満潮")] == ["潮汐"]
    assert history.star(choice(kite, "Red kite")) and history.note_opened(choice(tide, "今日の満潮と干潮"))
    keep(history, page("today", "a"))
    assert stored(history) == ["kite", "潮汐", "today"] and history.damage() is None
    history.forget(kite.id)
    assert b"kite" not in on_disk(home).lower()


def test_a_first_page_with_other_results_starts_a_search_of_its_own_and_loses_nothing(history):
    def titles(search):
        return [result.title for result in history.get(search.id).results()]

    for private in (False, True):
        keep(history, page("q", *"abcdefghij", private=private))
        first = keep(history, page("q", *"klm", number=2, private=private))
        assert history.draft(page("q", *"abklUVWXYZ", private=private)).id == first.id
        second = keep(history, page("q", *"abkTUVWXYZ", private=private))
        keep(history, page("q", "next", number=2, private=private))
        assert titles(first) == list("abcdefghijklm") and titles(second) == [*"abkTUVWXYZ", "next"]
    assert stored(history) == ["q", "q"]


@given(st.lists(st.tuples(st.integers(1, 4), st.text("abcdefghijkl", max_size=5)), min_size=1, max_size=7))
def test_however_pages_are_posted_each_result_has_one_rank_and_a_new_first_page_moves_no_later_one(posts):
    def ranks(search):
        return {result.title: result.rank for result in search.results()}

    search = PagedSearch.begun_by(page("q"))
    for number, titles in posts:
        search = search.with_page(page("q", *titles, number=number))
    before = ranks(search)
    assert sorted(result.title for result in search.results()) == sorted({*"".join(t for _, t in posts)})
    assert list(before.values()) == sorted(before.values())
    listed = {result.title for stored in search.pages.values() for result in stored.listed}
    assert len({before[title] for title in listed}) == len(listed)
    assert ranks(search.with_page(page("q", *titles, number=number))) == before
    first = [result.title for result in search.pages.get(1, StoredPage()).listed]
    later = {result.title for n, stored in search.pages.items() if n > 1 for result in stored.listed}
    after = ranks(search.with_page(page("q", *"VWXYZ"[: len(first)])))
    assert all(after[title] == before[title] for title in later - set(first))


def test_memory_holds_a_bounded_number_of_searches(history, monkeypatch):
    searches = [keep(history, page(str(n), "a", private=True)) for n in range(in_memory.MAX_SEARCHES + 1)]
    assert history.get(searches[1].id)
    with pytest.raises(UnknownSearchError):
        history.get(searches[0].id)
    monkeypatch.setattr(in_memory, "MAX_BYTES", 2**15)
    huge = keep(history, page("huge", *["x" * 2**14] * 2, private=True))
    assert history.get(huge.id)
    with pytest.raises(UnknownSearchError):
        history.get(searches[-1].id)
