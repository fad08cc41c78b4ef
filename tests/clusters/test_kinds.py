import pytest

import sidelight


@pytest.mark.parametrize(
    ("address", "title", "kind"),
    [
        ("forums.bikes.example/threads/squeaky-brakes.81", "Squeaky brakes", "forum"),
        ("bikes.example/viewtopic.php?t=4", "Squeaky brakes", "forum"),
        ("bikes.example/a", "Re: Squeaky brakes", "forum"),
        ("docs.brakes.example/install", "Installing", "docs"),
        ("brakes.example/en/manual/pads", "Pads", "docs"),
        ("words.example/dictionary/brake", "Brake", "reference"),
        ("valleynews.example/brakes-recalled", "Brakes recalled", "news"),
        ("valley.example/2025/03/04/brakes-recalled", "Brakes recalled", "news"),
        ("blog.ann.example/2025/03/04/my-brakes", "My brakes", None),
        ("parts.example/products/pads", "Pads", "shop"),
        ("parts.example/a", "Brake pads, in stock", "shop"),
        ("clips.example/watch?v=1", "Changing pads", "video"),
        ("press.example/doi/10.1000/182", "Wear of pads", "paper"),
        ("bikes.example/how-brakes-work", "How brakes work", None),
        ("forums.bikes.example/t/1", "Brake pads for sale", "forum"),
        ("transport.example.gov/rules/brakes", "Rules on brakes", "official"),
        ("www.transport.gov.uk/2025/03/04/recall", "A recall", "official"),
        ("github.com/ann/brake-model", "ann/brake-model", "code"),
        ("github.com/ann/brake-model/issues/12", "Wrong friction", "forum"),
        ("git.ann.example/brakes/blob/main/pads.py", "pads.py", "code"),
    ],
)
def test_the_kind_of_source(words_alone, address, title, kind):
    assert sidelight.cluster([{"title": title, "url": f"https://{address}"}]).results[0].kind == kind


def test_the_shown_host_serves_where_the_address_is_hidden(words_alone):
    assert (
        sidelight.cluster([{"title": "Brakes", "site": "community.bikes.example"}]).results[0].kind == "forum"
    )


@pytest.mark.parametrize(
    ("address", "kind"),
    [
        ("www.harbourcycles.com/", "official"),
        ("shop.harbour-cycles.co.uk/products/pads", "official"),
        ("support.harbourcycles.com/pads", "docs"),
        ("harbourcycles.reviews-of-all.com/", None),
        ("cycles.com/", None),
    ],
)
def test_the_subject_s_own_site_is_official(words_alone, address, kind):
    answer = sidelight.cluster([{"title": "Pads", "url": f"https://{address}"}], "Harbour Cycles brake pads")
    assert answer.results[0].kind == kind


def test_a_buried_site_of_the_same_name_is_not_official(words_alone):
    sites = [
        "harbourcycles.com",
        *(f"shop{n}.example" for n in range(9)),
        "harbourcycles.biz",
        "harbourcycles.com",
    ]
    results = [{"title": f"Page {n}", "url": f"https://{site}/{n}"} for n, site in enumerate(sites)]
    assert [each.kind for each in sidelight.cluster(results, "harbour cycles").results[10:]] == [
        None,
        "official",
    ]
