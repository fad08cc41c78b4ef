import json


def listed(daemon, *words):
    return daemon.run("history", "--format", "list", *words)


def test_words_find_a_page_and_show_its_address(daemon):
    holt = {"title": "Life in a \x1b[2Jholt", "snippet": "By the Rivière", "url": "https://wild.example/holt"}
    daemon.post_page("otter", [{"title": "Otter facts"}, holt])
    daemon.post_page("heron", [{"title": "Grey heron"}])
    daemon.post_page("rivers", [{"snippet": f"Riviere {n}"} for n in range(7)])

    search, *matches = listed(daemon, "OTTER", "riviere").stdout.splitlines()
    assert search.endswith("otter")
    assert matches == ["    #2 Life in a [2Jholt", "        https://wild.example/holt"]
    assert "    #5 Riviere 4\n    … 2 more\n" in listed(daemon, "riviere").stdout

    exported = map(json.loads, daemon.run("history", "riviere").stdout.splitlines())
    assert [(found["query"], len(found["results"])) for found in exported] == [("rivers", 7), ("otter", 2)]


def test_an_empty_list_says_why(daemon):
    assert listed(daemon).stderr == "No searches are stored.\n"
    daemon.post_page("otter", [{"title": "Otter facts"}])
    missed = listed(daemon, "heron")
    assert (missed.stdout, missed.stderr) == ("", "Nothing stored matches that.\n")
