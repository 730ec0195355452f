"""What a site of 10,000 films costs: to write, to open, and to search in Chromium."""

import shutil
import statistics
import tempfile
import urllib.parse
from pathlib import Path

from chromium import BACKSPACE, Chromium, chromium
from harness import Home, report
from libraries import REAL, library

# From a key's own time to the frame after the one that has its results.
TIMER: str = """(window.delays = []) && addEventListener("keydown", (key) =>
  requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - key.timeStamp))))"""


def writing(home: Home, site: Path) -> None:
    rounds = []
    for _ in range(7):
        shutil.rmtree(site, ignore_errors=True)
        export = home.measure("export", "--format", "json", "--output", site.parent / "films.json")[0]
        rounds.append([export] + [home.measure("site", site, "--everything")[0] for _ in range(2)])
    export, first, again = (statistics.median(column) for column in zip(*rounds))
    posters = len(list(site.glob("posters/*")))
    for name, seconds in [(f"Writing it, with {posters:,} posters", first), ("Writing it again", again)]:
        report(name, f"{seconds:.2f} s, {seconds / export:.1f} × `export --format json`", "3 ×", seconds <= 3 * export)


def first_screen(browser: Chromium, site: Path) -> None:
    browser.take_requests()
    browser.open((site / "index.html").as_uri())
    files = [Path(urllib.parse.unquote(url[7:])) for url in browser.take_requests() if url.startswith("file://")]
    size = sum(file.stat().st_size for file in files if file.parent.name != "posters") / 1000
    largest = max(page.stat().st_size for page in site.glob("*.html")) / 1000
    report("The first screen", f"{size:.0f} kB; the largest page is {largest:.0f} kB", "500 kB", size <= 500)


def searching(browser: Chromium, site: Path) -> None:
    browser.open((site / "index.html").as_uri())
    ready = """new Promise((done) => { const began = performance.now(); document.querySelector("input").focus();
      document.scripts[1].addEventListener("load", () => done(performance.now() - began)) })"""
    loading = browser.value(ready)
    size = (site / "search.js").stat().st_size / 1000
    report("From touching the search field until it is ready", f"{loading:.0f} ms, for {size:.0f} kB")
    browser.value(TIMER)
    for words in ["the godfather", "a", "kubrick 1968", "spiderman", "zzzzzz"] * 3:
        for key in words + BACKSPACE * len(words):
            browser.press(key)
            browser.value("new Promise((done) => setTimeout(done, 60))")
    delays = sorted(browser.value("delays"))
    slow = delays[len(delays) * 99 // 100]
    figure = f"{statistics.median(delays):.0f} ms; {slow:.0f} ms at the 99th percentile"
    report("A key to its results", figure, "50 ms", slow <= 50)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="movies-") as folder:
        site = Path(folder) / "site"
        writing(library(REAL), site)
        with chromium() as browser:
            browser.emulate(360)
            first_screen(browser, site)
            searching(browser, site)


if __name__ == "__main__":
    main()
