"""The terminal app with 10,000 films: its first frame, its keys and its memory."""

import statistics
import time

from harness import Home, reference, report
from libraries import REAL, collection, library
from terminal import Browser


def cache_posters(home: Home) -> None:
    """Each film gets a file of its own, so each is read, decoded and drawn afresh."""
    folder = home.folder / ".cache/movies/posters"
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [file.read_bytes() for file in sorted((reference() / "tmdb/data/posters").iterdir())]
    for number, film in enumerate(collection()[0]):
        if film.get("poster_path") and number % 5 == 0:
            (folder / film["poster_path"].lstrip("/")).write_bytes(pictures[number // 5 % len(pictures)])


def first_frame(home: Home) -> None:
    frames, versions = [], []
    for _ in range(30):
        began = time.perf_counter()
        home.run("--version")
        versions.append(time.perf_counter() - began)
        browser = Browser(home)
        frames.append(browser.wait_for(b"Pick for tonight") - browser.began)
        browser.quit()
    frame, ratio = statistics.median(frames) * 1000, statistics.median(frames) / statistics.median(versions)
    report("first frame, with Home filled in", f"{frame:.0f} ms, {ratio:.1f} × `--version`", "3 ×", ratio <= 3)


def timed_keys(browser: Browser, name: str, keys: bytes, row: int) -> None:
    delays = []
    for key in keys:
        delays.append(browser.press(bytes([key]), row) * 1000)
        browser.drain(0.03)  # A held key repeats about this fast.
    slow = statistics.quantiles(delays, n=100)[98]
    report(
        f"key to frame, {name}",
        f"median {statistics.median(delays):.1f} ms, 99th percentile {slow:.1f} ms",
        "16 ms",
        slow <= 16,
    )


def main() -> None:
    home = library(REAL)
    cache_posters(home)
    first_frame(home)
    browser = Browser(home)
    browser.wait_for(b"Pick for tonight")
    browser.press(b":wishlist\r")
    browser.drain(1)
    timed_keys(browser, "scrolling", b"j" * 500, 1)
    browser.press(b"/")
    words = [b"the night", b"director:kubrick", b"a year:1990..", b"not love"]
    timed_keys(browser, "typing a query", b"".join(word + b"\x7f" * len(word) for word in words) * 5, 1)
    browser.press(b"\x1b")
    browser.press(b"gp")
    for _ in range(200):  # Five or more posters a row.
        browser.press(b"j")
        browser.drain(0.12)
    browser.drain(1)
    peak, busy = browser.peak_megabytes(), browser.processor_seconds()
    report("peak memory, past 1,000 posters", f"{peak:.0f} MB", "120 MB", peak <= 120)
    idle = browser.drain(5)
    report("five idle seconds", f"{browser.processor_seconds() - busy:.2f} s of processor, {len(idle)} bytes drawn")
    browser.quit()


if __name__ == "__main__":
    main()
