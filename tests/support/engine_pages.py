"""Result pages in the markup of three kinds of paging, and the pages around them."""

from html import escape
from urllib.parse import urlencode

STYLE = """
body { margin: 0; font: 14px/1.5 Arial, sans-serif; background: #fff; color: #333 }
header { height: 110px; border-bottom: 1px solid #8884; margin-bottom: 16px }
header input { margin: 32px 16px; width: min(560px, 80%); padding: 10px 18px; border-radius: 22px;
  border: 1px solid #8888; background: none; color: inherit; font-size: 16px }
main { display: block; max-width: 640px; padding: 0 16px }
@media (min-width: 1100px) { main, header input { margin-inline-start: 120px } }
h2, h3 { font-size: 19px; font-weight: 400; margin: 0 }
a { color: #1a0dab; text-decoration: none }
ol { list-style: none; padding: 0 }
.Ww4FFb, .result, li { margin-bottom: 26px }
.dark body, body.dark { background: oklch(0.24 0.005 270); color: #ccc }
.dark a { color: #99c3ff }
aside { position: absolute; top: 126px; left: 800px; width: 380px }
.gutter { scrollbar-gutter: stable }
.fluid main { max-width: none }
.rigid main { width: 900px; max-width: none }
"""

# Draws after loading, pages by a button and navigates in place, as a single-page engine does.
SCRIPT = """
const list = document.querySelector("ol"), main = document.querySelector("main");
let page = 0;
async function draw(query, wanted) {
  const reply = await (await fetch(`/more?${new URLSearchParams({q: query, page: wanted})}`)).json();
  if (reply.challenge) return main.insertAdjacentHTML("beforeend", trusted.createHTML(reply.challenge));
  page = wanted;
  if (page === 1) list.replaceChildren();
  list.insertAdjacentHTML("beforeend", trusted.createHTML(reply.items));
  document.querySelector("#more-results")?.remove();
  if (!reply.more) return;
  await new Promise((resolve) => setTimeout(resolve, 200));
  const button = document.createElement("button");
  Object.assign(button, {id: "more-results", textContent: "More results"});
  button.onclick = () => draw(query, page + 1);
  main.append(button);
}
const asIs = {createHTML: (html) => html};
const trusted = window.trustedTypes?.createPolicy("page", asIs) ?? asIs;
const drawAddressed = () => draw(new URLSearchParams(location.search).get("q"), 1);
addEventListener("popstate", drawAddressed);
drawAddressed();
"""

GOOGLE_CHALLENGE = '<form id="captcha-form"><div class="g-recaptcha"></div></form>'
GOOGLE_SHELL = '<title>Google Search</title><div id="yvlrue">If you are having trouble, click here.</div>'
DUCK_CHALLENGE = '<form id="challenge-form"><div class="anomaly-modal__modal">Pick the ducks</div></form>'


def document(body, query="", root="", head=""):
    return f"""<!doctype html><html lang="en" {root}><head><meta charset="utf-8">{head}
<title>{escape(query)}</title><link rel="stylesheet" href="/style.css"></head>
<body><header><input name="q" aria-label="Search" value="{escape(query)}"></header>
<main>{body}</main></body></html>"""


def each(template, results):
    return "".join(template.format(**{key: escape(str(value)) for key, value in r.items()}) for r in results)


def form(action, fields, method="post", attributes=""):
    inputs = "".join(f'<input type="hidden" name="{k}" value="{escape(str(v))}">' for k, v in fields.items())
    submit = '<input type="submit" value="Next">'
    return f'<form {attributes} action="{action}" method="{method}">{inputs}{submit}</form>'


def google(query, results, page, more):
    item = """<div class="Ww4FFb tF2Cxc"><a class="zReHs" href="{url}"><h3>{title}</h3></a>
<div class="VwiC3b">{snippet}</div></div>"""
    ad = """<div data-text-ad="1">
<div class="Ww4FFb"><a href="/aclk?ad=1"><h3>Buy one today</h3></a></div></div>"""
    address = escape(f"/search?{urlencode({'q': query, 'start': page * 10})}")
    link = f'<a id="pnnext" href="{address}">Next</a>' if more else ""
    return f'<div id="rso">{each(item, results[:3])}{ad}{each(item, results[3:])}</div>{link}'


def duck_html(query, results, page, more):
    item = """<div class="result web-result"><h2><a class="result__a" href="{url}">{title}</a></h2>
<a class="result__snippet" href="{url}">{snippet}</a></div>"""
    fields = {"q": query, "s": page * 10, "dc": page * 10 + 1, "vqd": "4-token"}
    pager = f'<div class="nav-link">{form("/html/", fields)}</div>' if more else ""
    return f'<div id="links" class="results">{each(item, results)}{pager}</div>'


def duck_items(results):
    item = """<li data-layout="organic"><article>
<h2><a data-testid="result-title-a" href="{url}">{title}</a></h2>
<div data-result="snippet">{snippet}</div></article></li>"""
    return each(item, results)


def searxng(query, results, page, more):
    item = """<article class="result"><h3><a href="{url}">{title}</a></h3>
<p class="content">{snippet}</p></article>"""
    pager = form("/search", {"q": query, "pageno": page + 1}, "get", 'class="next_page"') if more else ""
    return f'<div id="urls">{each(item, results)}</div><nav id="pagination">{pager}</nav>'


def undeclared(query, results, page, more):
    item = '<li><h2><a href="{url}">{title}</a></h2><p>{snippet}</p></li>'
    address = escape(f"?{urlencode({'q': query, 'page': page + 1})}")
    return f"<ol>{each(item, results)}</ol>" + (f'<a rel="next" href="{address}">Next</a>' if more else "")


def page_numbers(query, page, last):
    """Links to the next five pages."""
    numbers = range(page + 1, min(page + 5, last) + 1)
    addresses = {n: escape(f"/search?{urlencode({'q': query, 'start': n * 10 - 10})}") for n in numbers}
    return "".join(f' <a href="{address}">{n}</a>' for n, address in addresses.items())
