"""How a name is written in the sidebar."""

from collections import Counter

# In these, a form without an ending is no base form. English plurals are the better headings, and a Slavic
# stem alone is often a genitive plural.
KEEPS_ENDINGS = frozenset({"en", "bg", "cs", "mk", "pl", "ru", "sh", "sk", "sl", "uk"})


def usual_spelling(spellings: list[str], language: str) -> str:
    """The commonest form, or its base form if that is used too, with the fewest capitals that are usual."""
    forms = Counter(map(str.lower, spellings))
    ((form, _),) = forms.most_common(1)
    if language not in KEEPS_ENDINGS:
        form = min((other for other in forms if form.startswith(other)), key=len)
    counts = Counter(spelling for spelling in spellings if spelling.lower() == form)
    usual = [spelling for spelling in counts if 3 * counts[spelling] > max(counts.values())]
    return min(usual, key=lambda spelling: sum(map(str.isupper, spelling)))


def heading(text: str, language: str) -> str:
    """With a capital, unless its first word has a spelling of its own, as "iPhone" and "setup.py" do."""
    first = text.split()[0]
    if not first.islower() or "." in first:
        return text
    return ("İ" if language == "tr" and text[0] == "i" else text[0].title()) + text[1:]
