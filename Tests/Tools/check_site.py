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
RESULTS: str = "#results .name"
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
    home.run("watch", "tmdb:348", "--on", "2024-03-01", "--rating", "4.5", "--note", "Tense")
    home.run("watch", "tmdb:666", "--on", "2025-01-02", "--note", HOSTILE, "--tag", HOSTILE, "--like")
    home.run("list", "add", "Space", "tmdb:679", "tmdb:348")
    home.run("list", "add", HOSTILE, "tmdb:666")
    home.run("note", "tmdb:666", HOSTILE, "--list", HOSTILE)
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
    browser.wait_for("h1", ["My films"])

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
        waiting += [link for link in links if not link.startswith("https://www.themoviedb.org/movie/")]
    pages = {base + str(path.relative_to(site)) for path in site.rglob("*.html")}
    expect(visited == pages, visited ^ pages)

    browser.open(base + "film/666.html")
    expect(browser.texts("h1") == [HOSTILE] and browser.texts(".text").count(HOSTILE) == 2, "text did not stay text")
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
        home.run("site", site, "--everything")
        pages = map(str, site.rglob("*.html"))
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
                check_pages(browser, base, site)
                strays = [url for url in browser.take_requests() if not url.startswith((base, "data:"))]
                expect(strays == [], strays)
                complaints = browser.take_complaints()
                expect(complaints == [], complaints)
            for folder in screenshots:
                photograph(browser, served, ["index.html", "film/348.html", "year-2024.html"], Path(folder))
            server.shutdown()
    print("The site works in Chromium.")


if __name__ == "__main__":
    main(sys.argv[1:])
