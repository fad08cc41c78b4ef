"""Searches written for the tests."""

import json
import random

from support.shared import ROOT

SAMPLE = json.loads((ROOT / "daemon/sidelight/server/workbench/sample.json").read_text(encoding="utf-8"))
SOURDOUGH = json.loads((ROOT / "scripts/screenshots.json").read_text(encoding="utf-8"))

VOCABULARIES = [
    "planet orbit crater telescope probe atmosphere solar spacecraft astronomers surface",
    "poisoning thermometer toxic vapour metal fish contamination liquid exposure element",
    "outboard motor boat horsepower propeller marine dealer engine throttle fuel",
    "singer band album concert vocals ballad lyrics tour stage biography",
]
FILLERS = (
    "amber birch canyon dune ember fjord glacier harbour island juniper kettle lantern meadow nectar orchard "
    "pebble quarry ribbon saddle timber umbrella velvet walnut yacht zephyr anvil barley cobalt dagger easel"
)


def ambiguous_results(seed, count, meanings=4):
    """Results for "mercury". Result i has meaning i % meanings, and a site of its own."""
    chance = random.Random(seed)
    results = []
    for index in range(count):
        words = chance.sample(VOCABULARIES[index % meanings].split(), 4)
        noise = [f"{chance.choice(FILLERS.split())}{chance.choice(FILLERS.split())}" for _ in range(3)]
        results.append(
            {
                "title": f"Mercury {words[0]}",
                "snippet": f"The {words[1]} and the {words[2]}, with {words[3]}. See {', '.join(noise)}.",
                "url": f"https://site{index}.example/",
            }
        )
    return results


# A title in a file, and how it reads.
ESCAPED_TITLES = {
    "Salsa &amp; Jazz &gt; &quot;Caf&eacute;&quot;": 'Salsa & Jazz > "Café"',
    "Otter&#39;s&#x20;holt": "Otter's holt",
    "&lt;img src=x&gt; &lt;b&gt;bold": "<img src=x> <b>bold",
    "Escaped twice: &amp;lt;": "Escaped twice: &lt;",
    "No such &notice; here": "No such &notice; here",
    "Write &amp; for &": "Write &amp; for &",
    "Write &lt; for <": "Write &lt; for <",
    "R&copy AT&T": "R&copy AT&T",
}


def result(title, snippet, site):
    return {"title": title, "snippet": snippet, "url": f"https://{site}/page"}


def own_words(index, count=4):
    """Words that no other result has."""
    return " ".join(f"{word}{index}" for word in FILLERS.split()[:count])


def indexes(cluster):
    return [member.index for member in cluster.members]
