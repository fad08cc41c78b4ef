"""The date that an engine puts before a snippet."""

import datetime
import re

import msgspec

OPENING = r"\D{0,16}+\d"
EARLY_DIGIT = re.compile(OPENING)
# A few words with a digit in them, then the engine's dash, bullet or ellipsis.
DELIMITED = re.compile(
    rf"({OPENING}[^—·•…|]{{1,26}}?)"
    r"[\s\u200e\u200f]*(?:[—·•…|]|\.\.\.(?!\.)|\s[-–]\s)\s*"
)
# Some pages mark the date only by colour, so no separator follows: "2 days agoThe", "2026年2月4日As".
# If kana or punctuation follows, the date is part of the page's own sentence.
UNDELIMITED = re.compile(
    r"(\d{4}年\d\d?月\d\d?日(?=\s|[^\Wぁ-ゖ至起])|\d+\s?(?:天|小时|分钟)前"
    rf"|{OPENING}[\w ,./-]{{0,16}}?(?:\b\d{{4}}| ago)(?=[^\W\da-z年]))\s*"
)
# Google's line before a paper: "by A Author · 2019 · Cited by 45 — ".
BYLINE = re.compile(r"[^·—]{3,50} · ((?:19|20)\d\d) (?:· [^·—]{3,30})?— ")
PART = re.compile(r"\d+|[^\d\s.,/\-\u200e\u200f،]+")
DIGITS = re.compile(r"\d+")
FILLER = 0
YEARS = range(1900, 2100)


class Calendar(msgspec.Struct):
    """How dates are written, in all languages at once: an engine's need not be that of its results."""

    words: dict[str, int]  # A month's number, FILLER ("de", "г", "年"), or -1 where languages disagree.
    ages: frozenset[str]  # As `age_shape` gives them: "# days ago".


def age_shape(text: str) -> str:
    return " ".join(DIGITS.sub("#", text).lower().split())


def split_date(snippet: str, calendar: Calendar) -> tuple[str | None, str]:
    """The date and the rest, or None and the whole snippet."""
    if not (EARLY_DIGIT.match(snippet) or "·" in snippet):
        return None, snippet
    if byline := BYLINE.match(snippet):
        return byline[1], snippet[byline.end() :]
    for pattern in (DELIMITED, UNDELIMITED):
        if lead := pattern.match(snippet):
            written = lead[1].strip()
            if date := calendar_date(written, calendar.words):
                return date, snippet[lead.end() :]
            if age_shape(written) in calendar.ages:
                return written, snippet[lead.end() :]
    return None, snippet


def calendar_date(written: str, words: dict[str, int]) -> str | None:
    """In ISO 8601, or as written where day and month cannot be told."""
    numbers = []
    month = FILLER
    for part in PART.findall(written.lower()):
        if part.isdecimal():
            numbers.append(int(part))
        elif part in words:
            month = month or words[part]
        else:
            return None
    if len(numbers) != (2 if month else 3):
        return None
    if numbers[0] in YEARS:
        return iso_date(numbers[0], month or numbers[1], numbers[-1], written)
    if numbers[-1] not in YEARS:
        return None
    if month:
        return iso_date(numbers[1], month, numbers[0], written)
    day, month, year = numbers
    if month > 12:
        day, month = month, day
    elif day <= 12 and day != month and "/" in written:
        month = -1  # 3/4/2024 is in March or in April, depending on the country.
    return iso_date(year, month, day, written)


def iso_date(year: int, month: int, day: int, written: str) -> str | None:
    try:
        return written if month < 0 and day <= 31 else datetime.date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        return None
