"""Draws docs/phone.png: three pages of the web app, on made-up data, as a phone shows them."""

import datetime

from check_serve import pair, shows
from chromium import chromium
from harness import ROOT, fresh_home
from server import serving

WANTED: list[str] = ["Jaws", "Vertigo", "Casablanca", "Psycho", "Aliens", "Chinatown"]
REVIEW: str = "Slower than I remembered, and *better* for it. The ship is the real monster."
PAGES: list[tuple[str, str]] = [("", "dark"), ("viewing?id=1", "light"), ("film?id=tmdb:348", "dark")]


def main() -> None:
    with fresh_home() as home, chromium() as browser:
        home.run("list", "add", "wishlist", *WANTED)
        day = datetime.date(2026, 11, 20)
        home.run("watch", "tmdb:348", "--on", day, "--rating", "4.5", "--like", "--with", "Sam", "--note", REVIEW)
        home.run("diary", "edit", "1", "--tag", "cinema")
        home.run("own", "tmdb:348", "--format", "4k", "--place", "Living room")
        shots = []
        with serving(home) as server:
            pair(browser, server)
            browser.call("/goog/cdp/execute", {"cmd": "Emulation.setScrollbarsHidden", "params": {"hidden": True}})
            for page, scheme in PAGES:
                browser.emulate(390, scheme)
                browser.open(server.url + page)
                shows(browser, "TMDB")
                shots.append(browser.call("/screenshot"))
        browser.open("about:blank")
        browser.emulate(390 * 3 + 40)
        row = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        style = "<style>body{margin:0;display:flex;gap:20px;background:#888}img{width:390px}</style>"
        browser.value("document.body.innerHTML = arguments[0]", style + row)
        browser.value("Promise.all([...document.images].map(image => image.decode()))")
        browser.photograph(ROOT / "docs/phone.png")


if __name__ == "__main__":
    main()
