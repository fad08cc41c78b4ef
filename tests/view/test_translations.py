"""Every language has every string, and the pages speak it."""

import json
import re

import pytest
from babel import Locale
from playwright.sync_api import expect

from support.browser import EXTENSION, close

LOCALES = {
    path.parent.name: {key: entry["message"] for key, entry in json.loads(path.read_bytes()).items()}
    for path in sorted(EXTENSION.glob("_locales/*/messages.json"))
}
ENGLISH = LOCALES["en"]
each_language = pytest.mark.parametrize("language", ["de", "es", "fr", "ja", "pt"])


def fixed_parts(message):
    """Placeholders, code in backticks, and the line breaks between steps."""
    return sorted(re.findall(r"`[^`]*`|\$.|\n", message))


@each_language
def test_it_has_every_key_and_no_other(language):
    has_singular = "one" in Locale(language).plural_form.tags
    needed = {key for key in ENGLISH if has_singular or not key.endswith("_one")}
    assert LOCALES[language].keys() == needed, f"update extension/_locales/{language}/messages.json"
    assert LOCALES[language]["language"] == language


@each_language
def test_it_keeps_every_placeholder_and_command(language):
    strings = LOCALES[language]
    assert [key for key, text in strings.items() if fixed_parts(text) != fixed_parts(ENGLISH[key])] == []


@each_language
def test_no_sentence_is_left_in_english(language):
    assert [
        key for key, text in LOCALES[language].items() if text.count(" ") > 2 and text == ENGLISH[key]
    ] == []


def test_descriptions_fit_the_chrome_web_store():
    assert max(len(strings["extensionDescription"]) for strings in LOCALES.values()) <= 132


@pytest.mark.parametrize(
    ("preferred", "language", "written"),
    [
        (["de-AT", "en"], "de", ["1 Ergebnis", "12\u00a0000 Ergebnisse", "4. März 2024"]),
        (["it", "pt-BR"], "pt", ["1 resultado", "12.000 resultados", "4 de mar. de 2024"]),
        (["ja"], "ja", ["1 件", "12,000 件", "2024年3月4日"]),
        (["it", "en-US@posix"], "en", ["1 result", "12,000 results", "Mar 4, 2024"]),
    ],
)
def test_the_workbench_takes_the_first_language_that_it_has(browser, daemon, preferred, language, written):
    page = browser.new_page()
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: {json.dumps(preferred)}}})")
    page.goto(daemon.workbench_url())
    expect(page.get_by_role("link", name=LOCALES[language]["workbenchHistory"])).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", language)
    formatted = page.evaluate("""async () => {
        const { counted } = await import("/extension/view/strings.js");
        const { shownDate } = await import("/extension/view/dates.js");
        return [counted("results", 1), counted("results", 12000), shownDate("2024-03-04")];
    }""")
    close(page)
    assert formatted == written
