import pytest

from support.store import find, finder, keep, page


@pytest.fixture
def history(history, monkeypatch):
    """These tests are about words alone."""
    monkeypatch.setenv("SIDELIGHT_MODEL", "none")
    return history


def ranks(history, question):
    return [(summary.query, [match.rank for match in summary.matches]) for summary in find(history, question)]


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("", [("education", []), ("猫", []), ("desserts", [])]),
        ("CREME brul", [("desserts", [1])]),
        ("dessert caramel", [("desserts", [1])]),
        ("desserts", [("desserts", [])]),
        ("caramel lemon", []),
        ("lodz", [("desserts", [2])]),
        ("bakery.example pączki", [("desserts", [2])]),
        ("cat", []),
        ("飼い方", [("猫", [1])]),
        ("iphone", [("猫", [1])]),
        ("किताब", [("education", [2])]),
        ("ताब", []),
        ('"caramel" OR 1=1; --%', []),
        ("%", []),
        ("❤️", []),
    ],
)
def test_each_word_is_in_the_query_or_in_one_result(history, question, found):
    bakery = {"title": "Lemon buns of Łódź", "url": "https://bakery.example/p%C4%85czki"}
    keep(history, page("desserts", {"title": "Crème brûlée", "snippet": "With caramel."}, bakery))
    keep(history, page("猫", "子猫の飼い方をiPhoneで学ぶ"))
    keep(history, page("education", "Schools", "नई किताबें"))
    assert ranks(history, question) == found


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        (None, "Helicopter", "helicopters"),
        ("en", "study", "studies"),
        ("en", "hoping", "hope"),
        ("en", "Running", "runs"),
        ("de", "Häuser", "Hauses"),
        ("es", "canción", "canciones"),
        ("ru", "красный", "красная"),
        ("ja", "Cameras", "camera"),
    ],
)
def test_a_word_finds_its_other_forms(history, language, one, other):
    for written, typed in (one, other), (other, one):
        history.forget_all()
        keep(history, page("apache", "Student hop rung", written), language)
        (summary,) = find(history, f"apache {typed}")
        assert [(match.rank, match.terms) for match in summary.matches] == [(2, [written])]


@pytest.mark.parametrize(
    ("question", "found"), [("C++", [2, 5]), ("c#", [3]), ("c", [4, 6, 1, 2, 3, 5]), ("learn+c", [4, 2])]
)
def test_signs_are_part_of_a_name(history, question, found):
    with_address = {"title": "Reference", "url": "https://a.example/c%2B%2B17"}
    keep(history, page("q", "Cooking", "Learn C++.", "C# basics", "Learn C", with_address, "a+c+d"))
    assert sorted(ranks(history, question)[0][1]) == sorted(found)
    assert ranks(history, question)[0][1][0] == found[0]


@pytest.mark.parametrize(
    ("written", "typed", "terms"),
    [
        ("O'Reilly's Node.js guide", "oreilly", ["O'Reilly's"]),
        ("O’Reilly’s Node.js guide", "o'reilly nodejs", ["O", "Reilly", "Node.js"]),
        ("NodeJS guide", "node.js", ["NodeJS"]),
        ("Node JS guide", "node.js", ["Node", "JS"]),
        ("Wi-Fi at home", "wifi", ["Wi-Fi"]),
        ("WiFi at home", "wi-fi", ["WiFi"]),
        ("A kite in a box", "box-kites", ["kite", "box"]),
    ],
)
def test_punctuation_inside_a_word_does_not_count(history, written, typed, terms):
    keep(history, page("q", "A node of JSON", written))
    (found,) = find(history, typed)
    assert [(match.title, match.terms) for match in found.matches] == [(written, terms)]


@pytest.mark.parametrize(
    ("text", "site", "found"),
    [
        ("otters.org", "", [("holts", [2, 3]), ("otter", [2])]),
        ("https://www.Otters.org/diet", "", [("holts", [2])]),
        ("site:otters.org", "", [("holts", [2, 3])]),
        ("", "WWW.otters.org/", [("holts", [2, 3])]),
        ("pups", "otters.org", [("holts", [3])]),
        ("otter site:wiki.example", "", [("otter", [1, 2])]),
        ("holts", "wiki.example", []),
    ],
)
def test_a_site_finds_its_own_pages_first(history, text, site, found):
    elsewhere = {"title": "Pups", "url": "https://seaotters.org/otters"}
    own = {"title": "Diet", "url": "https://www.otters.org/diet"}, {"title": "Pups", "site": "a.otters.org"}
    keep(history, page("holts", elsewhere, *own), days=1)
    mention = {"title": "Links", "snippet": "See otters.org.", "url": "https://wiki.example/links"}
    keep(history, page("otter", {"title": "Otters, an org", "url": "https://wiki.example/Otter"}, mention))
    assert [(each.query, [m.rank for m in each.matches]) for each in find(history, text, site)] == found


def test_the_best_match_comes_first(history):
    mention = {"title": "Rivers", "snippet": "An otter swims by."}
    keep(history, page("otter", "Otter facts"), days=3)
    keep(history, page("animals", "Otterburn", mention, "Otters", "The otter"), days=2)
    keep(history, page("walks", mention), days=1)
    keep(history, page("hikes", mention))
    expected = [("otter", [1]), ("animals", [4, 3, 2, 1]), ("hikes", [1]), ("walks", [1])]
    assert ranks(history, "otter") == expected


def test_every_search_is_read_once(history, monkeypatch):
    monkeypatch.setattr("sidelight.store.finding.SEARCHES_PER_READ", 10)
    total = 25
    for number in range(total):
        keep(history, page(str(number), "odd" if number % 2 else "even"), minutes=number)
    found = find(history, "odd")
    assert [summary.query for summary in found] == [str(number) for number in range(1, total, 2)]
    assert find(history, "odd", before=found[9].time) == found[10:]
    assert find(history, "odd", since=found[9].time) == found[:10]


def test_other_searches_are_not_read_when_enough_queries_match(history, monkeypatch):
    keep(history, page("otter", "a"), days=1)
    keep(history, page("animals", "otter"))
    read, word_indexes = set(), history.word_indexes
    monkeypatch.setattr(history, "word_indexes", lambda ids: read.update(ids) or word_indexes(ids))
    (first,) = finder(history, "otter").searches(limit=1)
    assert (first.query, read) == ("otter", {first.search})
    assert [found.query for found in finder(history, "otter").searches(offset=1, limit=1)] == ["animals"]


def test_the_daemon_finds_in_the_search_s_language_and_gives_a_way_to_each_match(daemon):
    hidden = {
        "title": "Las canciones de la película",
        "link": "https://e.example/goto?1",
        "site": "a.example",
    }
    daemon.post_page("música", [hidden, {"title": "Los mejores discos que se han grabado en el año"}])
    daemon.post_page("letras", [{"title": "Letras", "snippet": "Otra canción para los niños de la casa"}])
    first, second = daemon.ask("GET", "/v1/searches?q=canciones")["searches"]
    assert first["matches"] == [hidden | {"rank": 1, "snippet": "", "url": None, "terms": ["canciones"]}]
    assert daemon.ask("GET", "/v1/searches?q=canciones&offset=1")["searches"] == [second]
    assert hidden["link"] in daemon.run("history", "--format", "list", "canciones").stdout
