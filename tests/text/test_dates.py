import pytest

from sidelight.search import Result
from sidelight.text.analysis import analyse
from support.text import tokens_of, written


def split(snippet):
    analysis = analyse([Result(snippet=snippet)], "")
    return analysis.documents[0].date, analysis.documents[0].summary


@pytest.mark.parametrize(
    "lead",
    [
        "17 Sept 2025 — ",
        "Sep 17, 2025 ... ",
        "September 17th, 2025 - ",
        "Sep 17, 2025 · ",
        "Sep 17, 2025",
        "2025-09-17 — ",
        "17.09.2025 ... ",
        "9/17/2025 — ",
        "17/09/2025 — ",
        "17. Sept. 2025 — ",
        "17 de set. de 2025 — ",
        "17 wrz 2025 — ",
        "17 сент. 2025\u202fг. — ",
        "17 Eyl 2025 — ",
        "2025. szept. 17. — ",
        "17 thg 9, 2025 — ",
        "2025年9月17日 — ",
        "2025年9月17日",
        "2025. 9. 17. — ",
        "١٧\u200f/٠٩\u200f/٢٠٢٥ — ",
    ],
)
def test_a_leading_date_becomes_a_field(lead):
    assert split(f"{lead}Cats hunt.") == ("2025-09-17", "Cats hunt.")


@pytest.mark.parametrize(
    "date",
    ["1 day ago", "3 weeks ago", "vor 3 Tagen", "il y a 2 jours", "há 7 dias", "5 дней назад", "3/4/2024"],
)
def test_an_age_or_an_ambiguous_date_stays_as_written(date):
    assert split(f"{date} — Cats hunt.") == (date, "Cats hunt.")


def test_other_leads():
    assert split("2 days agoCats hunt.") == ("2 days ago", "Cats hunt.")
    assert split("3天前猫在夜里捕食") == ("3天前", "猫在夜里捕食")
    assert split("by AB Longer-Name · 2019 · Cited by 45 — Cats hunt.") == ("2019", "Cats hunt.")


@pytest.mark.parametrize(
    "snippet",
    [
        "July 4, 1776 was a Thursday.",
        "September 11, 2001 Attacks",
        "20 jobs available — apply now",
        "Top 10 — the best cats",
        "Version 1.2.3 — notes",
        "31 Feb 2024 — no such day",
        "2023年1月5日に放送開始",
        "1955–2011 ... a life",
        "Why children should read more",
        "Why Children Should Read More",
    ],
)
def test_a_page_s_own_words_stay(snippet):
    assert split(snippet) == (None, snippet)


@pytest.mark.parametrize("ending", [" Read more", "Read more", " Weiterlesen", " 続きを読む"])
def test_neither_date_nor_read_more_is_content(ending):
    analysis = analyse([Result(snippet=f"4 Nov 2025 — Cats hunt ...{ending}")], "")
    assert analysis.documents[0].summary == "Cats hunt ..."
    assert written(tokens_of(analysis, 0)) == ["Cats", "hunt"]


def test_a_title_keeps_its_own_read_more():
    assert (
        analyse([Result(title="Ten ways to... Read more")], "").documents[0].title
        == "Ten ways to... Read more"
    )
