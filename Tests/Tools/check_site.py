"""Uses a site in a real Chromium, from files and from loopback. Given a folder, it puts screenshots there."""

import functools
import http.server
import json
import shutil
import subprocess
import sys
import threading
import urllib.parse
from pathlib import Path

from chromium import BACKSPACE, ENTER, TAB, Chromium, chromium
from harness import ROOT, Home, expect, fresh_home
from libraries import movie

HOSTILE: str = "</script><img src=x onerror=\"document.title='hit'\">{{title}}&amp;'" + "w" * 60
REVIEW: str = """# In space

A *slow* film, and **tense**, as [Kael](https://example.org/kael) says.
It has a second line.

> Nobody can hear you.

- The cat
- The `MU-TH-UR` room"""
TITLE: str = "Ana's <films>"
ADDRESS: str = "https://example.org/films/"
OUTSIDE: tuple[str, ...] = ("https://www.themoviedb.org/movie/", "https://example.org/kael")
RESULTS: str = "#results .name"
PICTURED: list[str] = ["index.html", "film/348.html", "year-2024.html", "diary-2024.html", "list-wishlist.html"]
PICTURED += ["list-noted.html", "directors.html", "tag/cinema.html"]
FILMS: list[tuple[int, str, int, str, str | None]] = [
    (348, "Alien", 1979, "Ridley Scott", None),
    (679, "Aliens", 1986, "James Cameron", None),
    (194, "Amélie", 2001, "Jean-Pierre Jeunet", None),
    (129, "Spirited Away", 2001, "Hayao Miyazaki", "千と千尋の神隠し"),
    (557, "Spider-Man", 2002, "Sam Raimi", None),
    (666, HOSTILE, 2020, HOSTILE, HOSTILE + "2"),
]


def fill(home: Home) -> None:
    """The films come by a backup, so that no TMDB is needed."""
    movies = {}
    for number, title, year, director, original in FILMS:
        facts = {"id": number, "title": title, "release_date": f"{year}-01-01", "directors": [director]}
        body = movie(facts | {"original_title": original, "overview": HOSTILE, "poster_path": f"/{number}.jpg"}, True)
        body |= {"runtime": number // 4, "score": number % 10 + 0.5}
        body["details"]["streaming"] = {"US": ["MUBI"]} if number == 194 else {}
        movies[body["id"]] = body
    home.run("backup", "backup.json")
    backup = json.loads((home.folder / "backup.json").read_text())
    backup["state"]["movies"] = movies
    backup["state"]["records"] = {key: {"film": {"id": key, "title": "x"}, "viewings": []} for key in movies}
    backup["state"]["wishlist"] = {"entries": [{"movie": key} for key in movies]}
    (home.folder / "backup.json").write_text(json.dumps(backup))
    home.run("restore", "backup.json")
    posters = home.folder / ".cache/movies/posters"
    posters.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "Tests/Fixtures/poster.jpg", posters / "348.jpg")

    home.run("config", "region", "US")
    home.run("config", "services", "MUBI")
    home.run("watch", "tmdb:348", "--on", "2024-03-01", "--rating", "4.5", "--note", REVIEW, "--with", "Sam")
    home.run("watch", "tmdb:348", "--on", "2024-06-01", "--note", "The cat *lives*", "--spoiler", "--tag", "cinema")
    home.run("watch", "tmdb:348", "--on", "2024-07-01", "--note", "For me alone", "--private", "--tag", "cinema")
    home.run("watch", "Salt Road (2024)", "--local", "--on", "2024-08-01", "--rating", "4", "--with", "Sam,Ana")
    own = ["--director", "Ana Ilić", "--runtime", "14", "--country", "HR", "--language", "fr", "--genre", "Drama"]
    home.run("edit", "Salt Road", *own, "--poster", ROOT / "Tests/Fixtures/poster.jpg")
    home.run("watch", "tmdb:666", "--on", "2025-01-02", "--note", HOSTILE, "--tag", HOSTILE, "--like")
    home.run("list", "add", "Space", "tmdb:679", "tmdb:348")
    home.run("list", "add", HOSTILE, "tmdb:666")
    home.run("note", "tmdb:666", HOSTILE, "--list", HOSTILE)
    home.run("list", "create", "Noted", "--description", "Films with *something* to say")
    home.run("list", "add", "Noted", "tmdb:348")
    home.run("note", "tmdb:348", REVIEW, "--list", "Noted")
    home.run("own", "tmdb:679", "--format", "dvd")
    home.run("own", "tmdb:666", "--format", HOSTILE, "--place", HOSTILE)
    (home.folder / "many.txt").write_text("".join(f"Holiday {number} (2010)\n" for number in range(1, 36)))
    home.run("import", "many.txt", "--list", "seen")


def check_search(browser: Chromium, base: str) -> None:
    browser.open(base + "index.html")
    browser.press("/")
    searches: dict[str, list[str]] = {"alien": ["Alien", "Aliens"], "AMELIE": ["Amélie"], "spiderman": ["Spider-Man"]}
    searches |= {"千尋": ["Spirited Away"], "cameron 1986": ["Aliens"], "onerror": [HOSTILE], "zz(": []}
    for words, titles in searches.items():
        browser.press(words)
        browser.wait_for(RESULTS, titles)
        browser.press(BACKSPACE * len(words))
    browser.wait_for("h1", [TITLE])

    browser.press("holiday")
    browser.wait_for("h1", ["35 films"])
    browser.click("#results button")
    expect(len(browser.texts(RESULTS)) == 35, "more results were not shown")

    browser.open(base + "film/194.html")
    browser.press("/aliens")
    browser.wait_for("#results .badge", ["On the wishlist", "Owned: dvd"])
    browser.press(ENTER + ENTER)
    browser.wait_for("h1", ["Aliens"])
    browser.call("/back", {})
    browser.wait_for(RESULTS, ["Aliens"])


def check_filters(browser: Chromium, base: str) -> None:
    browser.open(base + "index.html")
    browser.click("[value=owned]")
    browser.wait_for(RESULTS, ["Aliens", HOSTILE])
    browser.click("[value=unseen]")
    browser.wait_for(RESULTS, ["Aliens"])
    browser.open(base + "index.html")
    browser.click("[value=my-services]")
    browser.wait_for(RESULTS, ["Amélie"])
    expect("JustWatch" in browser.texts("footer")[0] and "TMDB" in browser.texts("footer")[0], "a notice is missing")

    browser.open(base + "list-space.html")
    expect(browser.texts(".wall .name") == ["Aliens", "Alien"], "the list is out of order")
    browser.press(TAB)
    expect(browser.value("document.activeElement.className") == "skip", "the first stop does not skip to the content")
    browser.press(ENTER + TAB + ENTER)
    browser.wait_for("h1", ["1 film in Space"])


def check_reviews(browser: Chromium, base: str) -> None:
    browser.open(base + "film/348.html")
    expect(browser.texts(".prose strong")[0] == "tense", "the review is not drawn as Markdown")
    is_shown = "document.querySelector('.spoiler em').checkVisibility()"
    expect(not browser.value(is_shown), "the spoiler is not folded")
    browser.click(".spoiler summary")
    expect(browser.value(is_shown), "the spoiler does not unfold")
    preview = "document.querySelector(`[property='og:${arguments[0]}']`).content"
    expect(browser.value(preview, "description").startswith("In space A slow film"), "the preview has another text")
    expect(browser.value(preview, "image") == ADDRESS + "posters/348.jpg", "the preview has no poster")

    browser.click("[href*='director/']")
    browser.wait_for("h1", ["Ridley Scott"])
    browser.wait_for(".wall .name", ["Alien"])
    browser.open(base + "diary-2024.html")
    expect("lives" not in browser.value("document.documentElement.outerHTML"), "the diary has the spoiler")
    browser.click(".rows [href*='tag/']")
    browser.wait_for("h1", ["#cinema"])
    browser.wait_for(".rows .badge", ["Private"])


def write_long_wishlist(home: Home) -> None:
    """The wishlist then has two parts. Its four films with details are in the first, and the last added is not."""
    (home.folder / "wishes.txt").write_text("".join(f"Wish {number} (1950)\n" for number in range(1, 241)))
    home.run("import", "wishes.txt", "--list", "wishlist")
    home.run("list", "add", "wishlist", "Zulu Dawn (2021)", "--local")
    home.run("site", home.folder / "any path/wishes", "--list", "wishlist")


def check_wishlist(browser: Chromium, base: str) -> None:
    browser.open(base + "index.html")
    expect("1986 · 2h\xa049m" in browser.texts(".wall .facts")[0], "the wishlist shows no length")
    orders = {
        "added": ["Zulu Dawn"],
        "title": ["Aliens", "Amélie", "Spider-Man"],
        "year": ["Zulu Dawn", "Spider-Man"],
        "length": ["Spirited Away", "Amélie", "Spider-Man", "Aliens"],
        "score": ["Aliens", "Spirited Away", "Spider-Man", "Amélie"],
    }
    for part in ["index.html", "index.2.html"]:
        browser.open(base + part)
        for order, titles in orders.items():
            browser.click(f".tools [value={order}]")
            browser.wait_for(f"#results li:nth-child(-n+{len(titles)}) .name", titles)

    browser.open(base + "index.2.html")
    on_this_part = set(browser.texts(".wall .name"))
    picks = []
    for _ in range(len(on_this_part) + 4):
        browser.click(".tools button")
        browser.wait_for("h1", ["Picked from 245 films"])
        picks += browser.texts(RESULTS)
    expect(all(one != other for one, other in zip(picks, picks[1:])), "a film was picked twice running")
    expect(not on_this_part.issuperset(picks), "the picks are all from one part of the list")
    browser.click(RESULTS)
    browser.wait_for("h1", picks[-1:])
    browser.call("/back", {})
    browser.wait_for(RESULTS, picks[-1:])


def check_pages(browser: Chromium, base: str, site: Path) -> None:
    """Follows every link, at a phone's width."""
    waiting, visited = [base + "index.html"], set()
    while waiting:
        address = waiting.pop()
        if address in visited:
            continue
        visited.add(address)
        browser.open(address)
        expect(browser.value("document.title") != "hit" and len(browser.texts("h1")) == 1, f"{address} is not whole")
        expect(browser.value("document.scripts.length") == 1, f"{address} has another script")
        expect(browser.value("document.documentElement.scrollWidth <= innerWidth"), f"{address} is too wide")
        links = browser.value("[...document.links].map(a => a.href.split('#')[0])")
        waiting += [link for link in links if not link.startswith(OUTSIDE)]
    pages = {base + str(path.relative_to(site)) for path in site.rglob("*.html")}
    expect(visited == pages, visited ^ pages)

    browser.open(base + "film/666.html")
    expect(browser.texts("h1") == [HOSTILE] and browser.texts(".prose").count(HOSTILE) == 2, "text did not stay text")
    browser.open(base + "film/348.html")
    browser.call("/execute/sync", {"script": "return document.images[0].decode()", "args": []})


def photograph(browser: Chromium, base: str, pages: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for width, scheme in [(360, "light"), (360, "dark"), (1280, "light"), (1280, "dark")]:
        browser.emulate(width, scheme)
        for page in pages:
            browser.open(base + page)
            browser.photograph(folder / f"{Path(page).stem}-{width}-{scheme}.png")


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main(screenshots: list[str]) -> None:
    with fresh_home() as home, chromium() as browser:
        fill(home)
        site = home.folder / "any path/films"
        home.run("site", site, "--everything", "--title", TITLE, "--url", ADDRESS)
        write_long_wishlist(home)
        pages = map(str, site.parent.rglob("*.html"))
        # Empty elements are where a page has nothing to say, and Tidy does not know the newer attributes.
        leniency = ["--drop-empty-elements", "no", "--warn-proprietary-attributes", "no"]
        expect(subprocess.run(["tidy", "-errors", "-quiet", *leniency, *pages]).returncode == 0, "faulty markup")

        files = functools.partial(QuietFiles, directory=str(home.folder))
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            served = f"http://127.0.0.1:{server.server_port}/{urllib.parse.quote('any path')}/films/"
            for base in [site.as_uri() + "/", served]:
                browser.emulate(360)
                browser.take_requests()
                check_search(browser, base)
                check_filters(browser, base)
                check_reviews(browser, base)
                check_pages(browser, base, site)
                strays = [url for url in browser.take_requests() if not url.startswith((base, "data:"))]
                expect(strays == [], strays)
                check_wishlist(browser, base.removesuffix("films/") + "wishes/")
                complaints = browser.take_complaints()
                expect(complaints == [], complaints)
            for folder in screenshots:
                photograph(browser, served, PICTURED, Path(folder))
            server.shutdown()
    print("The site works in Chromium.")


if __name__ == "__main__":
    main(sys.argv[1:])
