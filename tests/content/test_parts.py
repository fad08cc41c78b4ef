"""The content script's parts on their own: the page list, the session, and when to read deeper."""

import random

import pytest

from support.reader import open_reader

# A session over a daemon that holds pages in a set, and that a scenario can break or hold up.
WITH_SESSION = """async ({Session}) => {
  const {PageList} = await import("/content/pages.js");
  const pages = new PageList();
  const read = (page, name = "a") =>
    pages.set(page, [{title: name, snippet: "", url: `https://${name}.example/${page}`}], page);
  const daemon = {
    held: new Set(), calls: [], broken: false, forgotten: false, gate: null,
    async call(name) {
      this.calls.push(name);
      await this.gate;
      if (this.broken) throw new Error("down");
    },
    async arrive() {},
    async post(page) {
      await this.call(page);
      return {search: "id", pages: [...this.held.add(page)]};
    },
    async wasForgotten() { return this.forgotten; },
    forget(search) { return this.call(`forget ${search}`); },
    forgetAll() { return this.call("forget all"); },
  };
  const session = new Session(pages, daemon, () => {});
  const states = [];
  const note = () => states.push(session.state + (session.problem ? "!" : ""));
  const nextTask = () => new Promise((resolve) => setTimeout(resolve));
  SCENARIO
  note();
  return {states, calls: daemon.calls, pages: session.answer?.pages ?? null};
}"""

CALM = {
    "choice": "needed",
    "resting": False,
    "running": None,
    "possible": True,
    "unsure": False,
    "failing": False,
    "needsMore": False,
    "readBefore": False,
    "pages": 1,
    "results": 10,
}


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    with open_reader(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def session_after(script, scenario):
    return script.call("content/session.js", WITH_SESSION.replace("SCENARIO", scenario))


def test_a_page_is_kept_whole_with_its_ranks_and_is_unsent_only_when_it_changes(script):
    steps = """({PageList}) => {
        const pages = new PageList();
        const set = (page, titles, rank) => pages.set(page, [...titles].map((title) => ({title})), rank);
        set(1, "abc", 1);
        set(2, "bcd", 4);
        pages.markSent(1);
        pages.markSent(2);
        set(1, "abc", 1);
        const afterSame = pages.nextUnsent ?? null;
        set(1, "xab", 1);
        return [afterSame, pages.nextUnsent, pages.results.map(({rank, title}) => rank + title).join(" ")];
    }"""
    assert script.call("content/pages.js", steps) == [None, 1, "1x 2a 3b 4b 5c 6d"]


@pytest.mark.parametrize(
    ("paging", "address", "page", "length", "rank"),
    [
        ({"offset": True}, "", 1, 8, 1),
        ({"offset": True}, "", 3, 8, 21),
        ({"offset": True, "firstSize": 10, "size": 15}, "", 3, 15, 26),
        ({"offset": True, "sizeParameter": "num"}, "num=20", 2, 20, 21),
        ({}, "", 2, 20, 21),
    ],
)
def test_the_first_rank_of_a_page(script, paging, address, page, length, rank):
    call = (
        "({firstRankOf}, [paging, text, ...rest]) => firstRankOf(paging, new URLSearchParams(text), ...rest)"
    )
    assert script.call("content/pages.js", call, [paging, address, page, length]) == rank


def test_a_session_waits_and_is_answered(script):
    scenario = "note(); read(1); read(2); const sent = session.send(); await null; note(); await sent;"
    assert session_after(script, scenario) == {
        "states": ["idle", "waiting", "answered"],
        "calls": [1, 2],
        "pages": [1, 2],
    }


def test_a_failed_session_keeps_its_answer_and_sends_the_page_on_retry(script):
    scenario = """read(1); await session.send();
        daemon.broken = true; read(2); await session.send(); note();
        states.push(`${session.answer.pages}`);
        daemon.broken = false; await session.retry();"""
    outcome = session_after(script, scenario)
    assert (outcome["states"], outcome["pages"]) == (["failed!", "1", "answered"], [1, 2])


def test_a_page_that_changes_while_it_is_posted_is_posted_again(script):
    scenario = """const gate = Promise.withResolvers(); daemon.gate = gate.promise;
        read(1); const sent = session.send(); await nextTask(); read(1, "b"); gate.resolve(); await sent;"""
    assert session_after(script, scenario)["calls"] == [1, 1]


def test_pages_that_the_daemon_no_longer_holds_are_posted_again(script):
    scenario = "read(1); read(2); await session.send(); daemon.held.clear(); read(3); await session.send();"
    assert session_after(script, scenario)["pages"] == [3, 1, 2]


def test_forgetting_waits_for_the_first_answer_and_ends_all_posting(script):
    scenario = """const gate = Promise.withResolvers(); daemon.gate = gate.promise;
        read(1); read(2); session.send(); await nextTask();
        const forgotten = session.forget("one"); note(); gate.resolve(); await forgotten;
        read(3); await session.refresh();"""
    assert session_after(script, scenario) == {
        "states": ["forgetting", "forgotten"],
        "calls": [1, "forget id"],
        "pages": None,
    }


def test_retry_after_a_failure_to_forget_forgets(script):
    scenario = """read(1); await session.send(); daemon.broken = true; await session.forget("all"); note();
        daemon.broken = false; await session.retry();"""
    outcome = session_after(script, scenario)
    assert outcome["states"] == ["forgetting!", "forgotten"]
    assert outcome["calls"] == [1, "forget all", "forget all"]


def test_a_search_forgotten_elsewhere_is_not_posted_again(script):
    scenario = "read(1); await session.send(); daemon.forgotten = true; read(2); await session.send();"
    assert session_after(script, scenario) == {"states": ["forgotten"], "calls": [1], "pages": None}


def automatic_steps(script, situations):
    return script.call(
        "content/when-deeper.js", "({automaticStep}, all) => all.map(automaticStep)", situations
    )


@pytest.mark.parametrize(
    ("changes", "step"),
    [
        ({}, None),
        ({"needsMore": True}, "start"),
        ({"needsMore": True, "pages": 2, "results": 20}, "start"),
        ({"needsMore": True, "results": 45}, None),
        ({"needsMore": True, "readBefore": True}, None),
        ({"needsMore": True, "failing": True}, None),
        ({"choice": "always"}, "start"),
        ({"choice": "always", "pages": 2, "results": 20}, None),
        ({"running": "automatic"}, None),
        ({"running": "automatic", "choice": "pressed"}, "stop"),
        ({"running": "automatic", "resting": True}, "stop"),
        ({"running": "asked", "choice": "pressed", "resting": True}, None),
    ],
)
def test_when_to_read_deeper(script, changes, step):
    assert automatic_steps(script, [CALM | changes]) == [step]


def test_nothing_is_ever_read_without_consent_or_during_a_rest(script):
    chance = random.Random(19)
    flags = [name for name, value in CALM.items() if isinstance(value, bool)]
    situations = [
        CALM
        | {name: chance.random() < 0.4 for name in flags}
        | {"choice": chance.choice(["unasked", "pressed", "needed", "always"])}
        for _ in range(500)
    ]
    steps = automatic_steps(script, situations)
    started = [situation for situation, step in zip(situations, steps, strict=True) if step == "start"]
    assert {(s["choice"], s["resting"], s["unsure"]) for s in started} == {
        ("needed", False, False),
        ("always", False, False),
    }


def test_each_press_reads_to_the_next_hundred(script):
    goals = "({goalOf}) => [10, 94, 95, 100].map((results) => goalOf('asked', results))"
    assert script.call("content/when-deeper.js", goals) == [100, 100, 200, 200]
