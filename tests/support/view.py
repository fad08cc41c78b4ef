"""For tests of what is drawn: an answer whose groups are known, and the sidebar's page on its own."""

import json
import re
from urllib.parse import urlsplit

import msgspec
from axe_playwright_python.sync_playwright import Axe

from sidelight.answer import Answer, Cluster, Find, Member, Mention, ShownResult, Subtopic
from support.browser import background
from support.engine import JAGUAR

CLUSTERS = {
    "Big cat": (["cat", "cats", "habitat", "prey", "species"], ["Mexico", "prey", "rainforest"]),
    "Cars": (["car", "cars", "engine", "saloon"], ["E-Type", "electric", "used"]),
    "Jacksonville Jaguars": (["Jacksonville", "NFL"], ["roster"]),
    "Fender guitar": (["Fender", "guitar"], []),
    "Atari console": (["Atari", "console"], ["games"]),
}
DATES = {7: "2024-03-04", 10: "2024-01-18", 14: "2025-08-28", 15: "2024-06-11", 23: "2023-09-09"}
KINDS = {8: "shop", 12: "forum", 21: "forum", 45: "forum", 33: "video"}
REPEATS = {18: 14, 24: 14}

UNASKED = ("paint", "keep", "check", "linkPressed", "countStars")

# Stands in for the background: the test sends states, and reads the actions.
BACKGROUND = """
export * from "./messages.js?real";
export function connectSidebar(onState) {
  Object.assign(window, { send: onState, actions: [] });
  return (action) => window.actions.push(action);
}
export const ask = async (type, argument) => window.askDaemon(type, argument);"""


def jaguar_answer(ranks=range(1, 61)):
    """The sample's results of these ranks, grouped by the words above."""
    index_of = {rank: index for index, rank in enumerate(ranks)}
    results = [
        ShownResult(
            **JAGUAR[rank - 1],
            link=None,
            site=urlsplit(JAGUAR[rank - 1]["url"]).hostname,
            host=urlsplit(JAGUAR[rank - 1]["url"]).hostname,
            date=DATES.get(rank),
            summary=JAGUAR[rank - 1]["snippet"].split(" — ")[-1],
            repeat_of=index_of.get(REPEATS.get(rank)),
            kind=KINDS.get(rank),
        )
        for rank in ranks
    ]

    def having(*words):
        texts = (re.findall(r"[\w-]+", f"{result.title} {result.snippet}") for result in results)
        found = ([word for word in words if word in text] for text in texts)
        return {index: terms for index, terms in enumerate(found) if terms}

    def mentions(*labels):
        return [Mention(label, len(having(label)), list(having(label))) for label in labels if having(label)]

    clusters = [
        Cluster(
            id=label.lower(),
            label=label,
            members=[
                Member(index, len(terms) / len(words), terms) for index, terms in having(*words).items()
            ],
            concepts=[
                Subtopic(part, [part], [i for i in having(part) if i in having(*words)]) for part in parts
            ],
        )
        for label, (words, parts) in CLUSTERS.items()
        if len(having(*words)) > 1
    ]
    grouped = {member.index for cluster in clusters for member in cluster.members}
    finds = [(58, 1, ["Panthera", "onca"], "Big cat"), (60, None, ["workshop"], "E-Type repairs")]
    answer = Answer(
        id=None,
        query="jaguar",
        language="en",
        exact=True,
        clusters=clusters,
        other=[index for index in range(len(results)) if index not in grouped],
        finds=[
            Find(index=index_of[low], like=index_of.get(top), terms=terms, adds=[], label=label)
            for low, top, terms, label in finds
            if low in index_of
        ],
        also_means=mentions("SEPECAT", "Aztec"),
        names=[],
        results=results,
    )
    return msgspec.to_builtins(answer) | {"search": "stored", "saved": True}


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [(rule["id"], node["html"]) for rule in violations for node in rule["nodes"]] == []


class SidebarPage:
    """The real extension's sidebar page, as large as its frame would be."""

    def __init__(self, context, daemon=None):
        """The box and "More like this" need the daemon."""

        def ask_daemon(kind, argument):
            if kind == "prepareSteering":
                return daemon.ask("POST", "/v1/steerings", argument)
            return daemon.ask("POST", f"/v1/steerings/{argument['steering']}", argument["wish"])

        self.errors = []
        self.page = context.new_page()
        if daemon:
            self.page.expose_function("askDaemon", ask_daemon)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.route(
            "**/messages.js", lambda route: route.fulfill(body=BACKGROUND, content_type="text/javascript")
        )
        self.page.set_viewport_size({"width": 360, "height": 700})
        self.page.goto(f"chrome-extension://{urlsplit(background(context).url).hostname}/sidebar/index.html")
        self.state = {
            "visit": 1,
            "revision": 0,
            "status": "ready",
            "answer": None,
            "problem": None,
            "engine": {"id": "google", "name": "Google"},
            "private": False,
            "deeper": {
                "possible": True,
                "running": False,
                "goal": 100,
                "ending": None,
                "link": None,
                "asks": False,
                "resting": False,
            },
            "granularity": 0,
            "lastOpened": None,
            "remembered": {"marks": [], "recalled": [], "can_star": False},
            "starCount": None,
            "modelNotice": None,
            "hiddenSites": [],
            "pinnedSites": [],
            "moreLike": None,
            "shape": "panel",
            "theme": {
                "scheme": "light",
                "direction": "ltr",
                "background": "#fff",
                "font": "Arial, sans-serif",
            },
        }

    def send(self, deeper=None, theme=None, **changes):
        self.state |= changes | {"revision": self.state["revision"] + ("answer" in changes)}
        self.state["deeper"] |= deeper or {}
        self.state["theme"] |= theme or {}
        self.page.evaluate("(state) => send(JSON.parse(state))", json.dumps(self.state))

    def actions(self):
        """Those since the last call, but for those that the user does not ask for."""
        return [action for action in self.page.evaluate("actions.splice(0)") if action["type"] not in UNASKED]

    def last(self, kind):
        """What the last action of this kind carried."""
        return self.page.evaluate("(kind) => actions.findLast(({type}) => type === kind)", kind)

    def ranks(self, indexes):
        return [self.state["answer"]["results"][index]["rank"] for index in indexes]

    def lit_ranks(self):
        """The results that the engine's page is not told to dim."""
        paint = self.last("paint")["paint"]
        return self.ranks(sorted({*range(len(paint["colours"]))} - {*paint["dimmed"]}))

    def button(self, name, exact=False):
        return self.page.get_by_role("button", name=name, exact=exact)

    def group(self, label):
        return self.page.locator(".opener", has=self.page.get_by_text(label, exact=True))

    def groups(self):
        """Each cluster's label and count, in order."""
        rows = self.page.locator(".cluster .opener").all_text_contents()
        return {label: int(count) for label, count in (row.rsplit(" ", 1) for row in rows)}

    def listed_ranks(self, within=".group-body"):
        ranks = self.page.locator(f"{within} .result > .facts .rank").all_text_contents()
        return [int(rank.removeprefix("#")) for rank in ranks]
