"""Draws the extension's icons and the store's promotional image. It needs Playwright and Chromium."""

import shutil
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "extension" / "icons"

# A page of results with a lit panel at its side, on a 16-unit grid so that the smallest size is sharp.
DRAWING = """<svg viewBox="0 0 16 16" style="position: fixed; inset: 0">
  <rect width="16" height="16" rx="3.5" fill="{page}"/>
  <path d="M10 0h2.5A3.5 3.5 0 0 1 16 3.5v9a3.5 3.5 0 0 1-3.5 3.5H10z" fill="{panel}"/>
  <path d="M3 4h4M3 8h2.5M3 12h4" stroke="#fff" stroke-width="2" stroke-linecap="round"/>
  <g fill="{page}">
    <circle cx="13" cy="4" r="1.5"/><circle cx="13" cy="8" r="1.15"/><circle cx="13" cy="12" r="0.85"/>
  </g>
  {badge}
</svg>"""
ALERT = """<circle cx="11" cy="11" r="5" fill="#d92d20"/>
  <path d="M11 8v4M11 13v1.5" stroke="#fff" stroke-width="2"/>"""

# The same idea at 440×280. It has no words, so that it serves every language.
PROMOTIONAL = """<svg viewBox="0 0 440 280" style="position: fixed; inset: 0" stroke-linecap="round">
  <rect width="440" height="280" fill="#2f45b8"/>
  <rect x="280" width="160" height="280" fill="#ffc53d"/>
  <path d="M40 52h170M40 168h130" stroke="#fff" stroke-width="14" opacity="0.3"/>
  <path d="M37 72h200M37 188h180" stroke="#fff" stroke-width="7" opacity="0.2"/>
  <path d="M40 110h150M40 226h185" stroke="#ffc53d" stroke-width="14"/>
  <path d="M37 130h190M37 246h160" stroke="#fff" stroke-width="7"/>
  <rect x="292" y="114" width="136" height="52" rx="14" fill="#fff"/>
  <g fill="#2f45b8">
    <circle cx="320" cy="72" r="17"/><circle cx="320" cy="140" r="13"/><circle cx="320" cy="208" r="9"/>
  </g>
  <path d="M356 72h52M356 140h44M356 208h30" stroke="#2f45b8" stroke-width="12"/>
</svg>"""


class Icon(NamedTuple):
    page: str
    panel: str
    badge: str
    sizes: tuple[int, ...]


ICONS = {
    "icon": Icon("#2f45b8", "#ffc53d", "", (16, 32, 48, 128)),
    "off": Icon("#6b7280", "#c9ced6", "", (16, 32)),
    "no-daemon": Icon("#6b7280", "#c9ced6", ALERT, (16, 32)),
}


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        page = browser.new_page()
        for name, icon in ICONS.items():
            page.set_content(DRAWING.format(**icon._asdict()))
            for size in icon.sizes:
                page.set_viewport_size({"width": size, "height": size})
                page.screenshot(path=FOLDER / f"{name}-{size}.png", omit_background=True)
        page.set_content(PROMOTIONAL)
        page.set_viewport_size({"width": 440, "height": 280})
        page.screenshot(path=ROOT / "docs/images/promotional.png")


if __name__ == "__main__":
    main()
