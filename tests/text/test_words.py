from unicodedata import normalize

import pytest

from sidelight.search import Result
from sidelight.text.analysis import analyse
from sidelight.text.tables import DATE, NUMBER, QUERY, STOP, WEB
from support.text import phrases, read, tokens_of, written


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C++, C# and C", "C++ C# and C"),
        ("ASP.NET or .NET Core on example.net", "ASP .NET or .NET Core on example"),
        ("1/2 cup, 20,000mAh, TCP/IP", "1/2 cup 20,000mAh TCP/IP"),
        ("Edit setup.py or README.md, not node.js", "Edit setup.py or README.md not node.js"),
        ("Galaxy S25 4K 3.5mm 1,000 1,2 9/11", "Galaxy S25 4K 3.5mm 1,000 1 2 9/11"),
        ("e-mail a B-52 post-war", "e-mail a B-52 post war"),
        ("the U.S. Army's jeep", "the U.S. Army jeep"),
        ("don't ask O'Brien’s dogs' vet", "don't ask O'Brien dogs vet"),
        ("l'école d'or dell'arte", "l' école d' or dell' arte"),
        ("İstanbul'dan Manisa'ya", "İstanbul Manisa"),
        ("комп'ютер", "комп'ютер"),
        ("cat😀dog \ud83d fox\U0010ffff", "cat dog fox"),
        ("\u202bשלום\u202c, עולם", "שלום\u202c עולם"),
        ("Tom &amp;amp; Jerry&#39;s <b>caf&eacute;</b> R&copy", "Tom Jerry café R copy"),
        ("New cars from <strong>Jaguar ...", "New cars from Jaguar"),
        ("Use the <b> tag &notice; this", "Use the b tag notice this"),
    ],
)
def test_words_are_cut_as_a_reader_would(text, words):
    assert written(read(text)) == words.split()


@pytest.mark.parametrize(
    ("context", "one", "other"),
    [
        ("the", "Running", "runs"),
        ("these are the best known", "defragmenters", "defragmenter"),
        ("the", "café", normalize("NFD", "café")),
        ("the", "café", "cafe"),
        ("the", "e-mail", "email"),
        ("the", "ＬＡＳＥＲ", "laser"),
        ("the", "hyphen\u00adation", "hyphenation"),
        ("the", "U.S.A.", "USA"),
        ("the", "colours", "color"),
        ("the", "organisation", "organization"),
        ("the", "centre", "centers"),
        ("the", "1,000mAh", "1000mah"),
        ("und die der", "Straße", "STRASSE"),
        ("ve bir için", "İLAÇ", "ilaç"),
        ("ve bir için", "IŞIK", "ışık"),
        ("ve bir için", "üretimi", "uretimi"),
        ("los del que", "información", "informacion"),
        ("في من على", "مَدْرَسَة", "مدرسة"),
        ("这是一个", "電腦", "电脑"),
        ("это не так", "drivers", "driver"),
    ],
)
def test_spellings_of_one_word_are_one_term(context, one, other):
    *_, first, second = read(f"{context} {one} {other}")
    assert first.term == second.term
    assert not first.kind & STOP


@pytest.mark.parametrize(
    "text",
    [
        "C++ C#",
        "C++ C",
        ".NET net",
        "S25 S24",
        "3.5 35",
        "1/2 12",
        "9/11 911",
        "setup.py setup",
        "của và má mã",
    ],
)
def test_different_words_stay_apart(text):
    *_, first, second = read(text)
    assert first.term != second.term


def test_kinds():
    tokens = read("Welcome to the official page of Acme Inc, since Monday 3rd March 1999: 250 lasers, 4K")
    assert written(tokens, kind=STOP) == ["to", "the", "of", "since"]
    assert written(tokens, kind=WEB) == ["Welcome", "official", "page", "Inc"]
    assert written(tokens, kind=DATE) == ["Monday", "March", "1999"]
    assert written(tokens, kind=NUMBER) == ["3rd", "1999", "250"]


@pytest.mark.parametrize(
    "text",
    [
        "the world system research computer fire bill amount interest",
        "der die und Zeit Menschen Recht Not",
        "los del que trabajo estado tiempo",
        "это не так жизнь война город",
    ],
)
def test_content_words_on_published_stop_lists_are_kept(text):
    tokens = read(text)
    assert tokens[0].kind & STOP
    assert written(tokens[3:], kind=STOP) == []


def test_capitals_make_an_acronym_only_among_ordinary_words():
    stop_words = written(read("The US told us that IT needs it, and vitamin D too"), kind=STOP)
    assert stop_words == ["The", "us", "that", "it", "and", "too"]
    assert written(read("PLEASE CONTACT US TODAY by post"), kind=STOP) == ["PLEASE", "US", "by"]


def test_rarity_is_that_of_the_stem_in_the_language_at_large():
    the, cat, ocelot, unknown = (token.rarity for token in read("the cat ocelot zxqwvtrp"))
    assert the == pytest.approx(1.3, abs=0.1)
    assert the < cat < ocelot < unknown == 8
    assert read("the cats")[1].rarity == cat


def test_punctuation_ends_a_phrase_but_a_name_s_initial_does_not():
    tokens = read(
        "Big cats hunt, mostly. John F. Kennedy had an iPod", title="Cats", url="http://a.org/b-c/def"
    )
    assert [t.written for t in tokens if not t.joined] == ["Cats", "Big", "mostly", "John", "b", "def"]


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("The hotels of Paris, 2024", "", ["hotels", "hotels of Paris", "Paris"]),
        ("Cats are hunters", "", ["Cats", "hunters"]),
        ("USS Coral Sea", "coral sea", ["USS", "USS Coral Sea"]),
        ("La Plata County", "la plata", ["La Plata County", "County"]),
        ("Amiga 500", "amiga", ["Amiga 500"]),
        ("Post-war jazz", "", ["Post", "Post-war", "Post-war jazz", "war", "war jazz", "jazz"]),
    ],
)
def test_phrases_are_whole_and_add_to_the_query(text, query, expected):
    assert phrases(text, query) == expected


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/wiki/Coral_Sea?from=search#top", "wiki Coral Sea"),
        ("/BigCats/XMLParser/iPhone.html", "Big Cats XML Parser iPhone"),
        ("/caf%C3%A9%20noir/index.php", "café noir"),
        ("/learn/C%2B%2B", "learn C++"),
        ("/page.cfm%3Fid%3D3", "page"),
        ("", ""),
    ],
)
def test_words_of_a_path(path, words):
    assert written(read(url=f"https://www.example.org{path}")) == words.split()


def test_query_words_are_marked_in_every_form_and_run_together():
    tokens = read("Battles in coral seas", "battle coral sea", url="http://a.org/coralsea/reef")
    assert written(tokens, kind=QUERY) == ["Battles", "coral", "seas", "coralsea"]
    assert written(read("Take vitamin D daily", "vitamin d"), kind=QUERY) == ["vitamin", "D"]


@pytest.mark.parametrize(
    ("query", "length", "marked"),
    [
        ("", 0, []),
        ("the jaguar of India: history", 3, ["jaguar", "India"]),
        ('jaguar -car -"car site" site:car.org', 1, ["jaguar"]),
        ("intitle:jaguar", 1, ["jaguar"]),
    ],
)
def test_operators_are_not_query_words(query, length, marked):
    analysis = analyse([Result(title="jaguar car site India")], query)
    assert len(analysis.vocabulary.query) == length
    assert written(tokens_of(analysis, 0), kind=QUERY) == marked
