"""What kind of source a result is, from the conventions that sites follow in their addresses and text.

The only sites named are the few that are household names for their kind.
"""

import re
from itertools import accumulate
from typing import NamedTuple

from sidelight.answer import Kind
from sidelight.clusters import limits
from sidelight.text.documents import Document


class Signs(NamedTuple):
    host: str  # A whole label of the host.
    path: str  # After a slash.
    text: str  # From the start of a word in the title or snippet, in lower case.


# The first kind that shows a sign in the address wins, and then the first that shows one in the text.
SIGNS: dict[Kind, Signs] = {
    "video": Signs(
        r"youtube|youtu|vimeo|dailymotion|tiktok|twitch|netflix|hulu|bilibili|videos?",
        r"(?:videos?|watch)(?:/|$)",
        r"[(\[]video[)\]]|^video:",
    ),
    "code": Signs(
        r"github|gitlab|bitbucket|codeberg|pypi|npmjs|rubygems|nuget|packagist|crates",
        r"(?:blob|tree)/(?:main|master)/",
        r"contribute to \S+ development",
    ),
    "forum": Signs(
        r"reddit|quora|stackoverflow|stackexchange|superuser|serverfault|askubuntu|ycombinator|answers"
        r"|forum|\w*forums|communit(?:y|ies)|discuss\w*|discourse|\w*boards|bbs|groups",
        r"(?:\w*forums?|threads?|discussions?|community/(?:topics|questions)|questions/\d+|issues/\d+|t5|td-p|m-p|t/[^/]+/\d+)(?:/|$)"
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
        r"wiki|wikipedia|\w+wiki|wiktionary|\w*encyclopedia|britannica|fandom|\w*dictionary\w*|thesaurus|merriam-webster",
        r"(?:wiki|dictionary|definition|define|encyclopedia|glossary|terms/\w)/",
        r"(?:definition (?:of|&|and)|definition$|meaning of|synonyms|encyclopedia)",
    ),
    "docs": Signs(
        r"docs?|documentation|readthedocs|support|help|developers?|manuals?|kb|learn",
        r"(?:docs?|documentation|manuals?|api|kb|knowledge-?base|hc|help|support|man|faqs?)(?:/|$)",
        r"(?:documentation$|user (?:guide|manual)|api reference)\b",
    ),
    "shop": Signs(
        r"amazon|ebay|etsy|walmart|bestbuy|costco|aliexpress|alibaba|shop|store",
        r"(?:shop|store(?!/apps)|(?<=^/)produ[ck]t(?:o|s(?=/[^/]+$))?|collections|dp|itm|buy|cart|catalog|listing)(?:/|$)",
        r"(?:free (?:shipping|delivery)|add to (?:cart|basket)|in stock|for sale"
        r"|(?:shop|buy|order) (?:now|online|for|our))\b"
        r"|^(?:buy|shop|order) ",
    ),
    "news": Signs(
        r"\w*news|(?:ny|la|the|\w{6,})?(?:times|post|tribune|herald|gazette|daily|journal|telegraph|chronicle)"
        r"|reuters|bbc|cnn|npr|theguardian|bloomberg|wsj|usatoday|msn|\w*newswire",
        r"(?:news|story|stories)/.*(?:\d{4}|(?:\w+-){5})|20\d\d[/-]\d\d?[/-]\d\d?\b",
        r"\((?:ap|reuters|afp|cnn)\)|(?:said|told|announced|reported)\b.{0,30}\b(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    ),
}
LONGEST_TEXT = 300  # As much as an engine shows.
BLOG = re.compile("blog|wordpress")
ISSUE_TRACKER = re.compile(r"/(?:issues|discussions)/\d")
GOVERNMENT = re.compile(
    r"(?:^|\.)(?:gov|mil|int|(?:gov|gouv|gob|govt|go|gv|gc|nhs)\.\w\w|europa\.eu|admin\.ch|bund\.de)$"
)
STANDARDS_BODIES = frozenset(
    {"iso.org", "iec.ch", "w3.org", "ietf.org", "rfc-editor.org", "unicode.org", "whatwg.org", "un.org"}
)
_HOSTS, _PATHS, _TEXTS = (
    re.compile(
        opening + "(?:" + "|".join(f"(?P<{kind}>{signs[part]})" for kind, signs in SIGNS.items()) + ")"
    )
    for part, opening in enumerate(["", "/", r"(?<!\w)"])
)


def kinds_of(documents: list[Document], ranks: list[int], query: str) -> list[Kind | None]:
    first_page = [each for each, rank in zip(documents, ranks, strict=True) if rank <= limits.FIRST_PAGE]
    own_sites = _own_sites(first_page, query)
    return [_kind_of(document, own_sites) for document in documents]


def _own_sites(first_page: list[Document], query: str) -> set[str]:
    """Sites named as the query's opening words, since a name mostly comes first: "delta dental login".

    Only those on the first page count. Further down, such a site is often an imitation.
    """
    names = set(accumulate(re.findall(r"[^\W_]+", query.lower())))
    sites = {document.address.site for document in first_page}
    return {site for site in sites if site and site.partition(".")[0].replace("-", "") in names}


def _kind_of(document: Document, own_sites: set[str]) -> Kind | None:
    host, path = document.address.host, document.address.path
    labels = host.split(".")[:-1]
    in_address = [*map(_HOSTS.fullmatch, labels), *_PATHS.finditer(path.lower())]
    found = {match.lastgroup for match in in_address if match}
    if BLOG.search(host + path):  # It dates its posts as a newspaper does.
        found.discard("news")
    if ISSUE_TRACKER.search(path):
        found.discard("code")
    # An official site's forum or manual is a forum or a manual. Its shop and its news are just official.
    site = document.address.site or ""
    is_official = site in own_sites or site in STANDARDS_BODIES or GOVERNMENT.search(site)
    if is_official and found <= {"shop", "news"}:
        return "official"
    if not found:
        found = {
            match.lastgroup for text in document[:2] for match in _TEXTS.finditer(text[:LONGEST_TEXT].lower())
        }
    return next((kind for kind in SIGNS if kind in found), None)
