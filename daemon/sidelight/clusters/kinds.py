"""What kind of source a result is, from the conventions that sites follow in their addresses and text.

The only sites named are the few that are household names for their kind.
"""

import re
from typing import NamedTuple

from sidelight.answer import Kind
from sidelight.text.documents import Document


class Signs(NamedTuple):
    host: str  # A whole label of the host.
    path: str  # After a slash.
    text: str  # From the start of a word in the title or snippet, in lower case.


# The first kind that shows a sign in the address wins, and then the first that shows one in the text.
SIGNS: dict[Kind, Signs] = {
    "video": Signs(
        r"youtube|youtu|vimeo|dailymotion|tiktok|twitch|bilibili|videos?",
        r"(?:videos?|watch)(?:/|$)",
        r"[(\[]video[)\]]|^video:",
    ),
    "forum": Signs(
        r"reddit|quora|stackoverflow|stackexchange|superuser|serverfault|askubuntu|ycombinator|answers"
        r"|forum|\w*forums|communit(?:y|ies)|discuss\w*|discourse|\w*boards|bbs|groups",
        r"(?:\w*forums?|threads?|discussions?|boards|community/(?:topics|questions)|questions/\d+|issues/\d+|t5|td-p|m-p|t/[^/]+/\d+)(?:/|$)"
        r"|viewtopic|showthread",
        r"^(?:re|solved): |\[solved\]|\d+ (?:replies|answers|posts) ·",
    ),
    "paper": Signs(
        r"arxiv|\w*rxiv|doi|pubmed|ncbi|sciencedirect|springer|researchgate|jstor|ieeexplore|ssrn"
        r"|semanticscholar|citeseerx?|journals?|scholar",
        r"(?:doi|abs|abstract|papers?|journals?|proceedings)/|10\.\d{4}",
        r"(?:this (?:paper|study|thesis)|we propose|et al\.|cited by \d)|^abstract\b",
    ),
    "reference": Signs(
        r"\w*wiki\w*|wiktionary|\w*encyclopedia|britannica|fandom|imdb|\w*dictionary\w*|thesaurus|merriam-webster",
        r"(?:wiki|dictionary|definition|define|encyclopedia|glossary|terms/\w)/",
        r"(?:definition (?:of|&|and)|definition$|meaning of|synonyms|encyclopedia)",
    ),
    "docs": Signs(
        r"docs?|documentation|readthedocs|support|help|developers?|manuals?|kb|learn",
        r"(?:docs?|documentation|manuals?|api|kb|knowledge-?base|hc|help|support|man|faqs?)(?:/|$)",
        r"(?:documentation$|user (?:guide|manual)|api reference)\b",
    ),
    "shop": Signs(
        r"amazon|ebay|etsy|walmart|aliexpress|alibaba|\w*shop|\w*store",
        r"(?:shop|store|produ[ck]t(?:o|s(?=/[^/]+$))?|collections|dp|itm|buy|cart|catalog|listing)(?:/|$)",
        r"(?:free (?:shipping|delivery)|add to (?:cart|basket)|in stock|for sale"
        r"|(?:shop|buy|order) (?:now|online|for|our))\b"
        r"|^(?:buy|shop|order) ",
    ),
    "news": Signs(
        r"\w*news|\w*(?:times|post|tribune|herald|gazette|daily|journal|telegraph|chronicle)"
        r"|reuters|bbc|cnn|cnbc|npr|theguardian|bloomberg|forbes|wsj|usatoday",
        r"(?:news|story|stories)/.*\d{4}|20\d\d[/-]\d\d?[/-]\d\d?\b",
        r"\((?:ap|reuters|afp|cnn)\)|(?:said|told|announced|reported)\b.{0,30}\b(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    ),
}
LONGEST_TEXT = 300  # As much as an engine shows.
BLOG = re.compile("blog|wordpress")
_HOSTS, _PATHS, _TEXTS = (
    re.compile(
        opening + "(?:" + "|".join(f"(?P<{kind}>{signs[part]})" for kind, signs in SIGNS.items()) + ")"
    )
    for part, opening in enumerate(["", "/", r"(?<!\w)"])
)


def kind_of(document: Document) -> Kind | None:
    host, path = document.address.host, document.address.path
    labels = host.split(".")[:-1]
    in_address = [*map(_HOSTS.fullmatch, labels), *_PATHS.finditer(path.lower())]
    found = {match.lastgroup for match in in_address if match}
    if BLOG.search(host + path):  # It dates its posts as a newspaper does.
        found.discard("news")
    if not found:
        found = {
            match.lastgroup for text in document[:2] for match in _TEXTS.finditer(text[:LONGEST_TEXT].lower())
        }
    return next((kind for kind in SIGNS if kind in found), None)
