"""Uses the web app in a real Chromium at a phone's size. With a FOLDER, it leaves a screenshot of each page there."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from chromium import ENTER, OTHER_NAME, TAB, Chromium, chromium
from harness import Home, expect, fresh_home
from server import Server, serving

HOSTILE: str = '<img src=x onerror="document.title=1">&amp;</textarea>'
PAGES: list[str] = ["", "diary", "list?name=wishlist", "lists", "list?name=Space", "shelf", "stats", "pick", "history"]
PAGES += ["search?q=alien", "film?id=tmdb:348", "film?id=local:3", "log?film=tmdb:679", "viewing?id=1", "offline"]
# The controls that have no name for a screen reader, or that a keyboard can't reach.
UNUSABLE: str = """[...document.querySelectorAll("a, button, input:not([type=hidden]), select, textarea")]
  .filter(e => e.tabIndex < 0 || !(e.ariaLabel || e.labels?.[0]?.textContent.trim() || e.matches("a, button")
    && e.textContent.trim())).map(e => e.outerHTML)"""


def fill(home: Home) -> None:
    """With no token, the program still knows these well-known films."""
    home.run("list", "add", "wishlist", "Aliens (1986)", "Vertigo (1958)", "Jaws (1975)")
    home.run("list", "add", "Space", "Holiday (2010)", "Holiday (2011)", HOSTILE, "--local")
    home.run("list", "add", "Space", "Alien (1979)")
    home.run("watch", "tmdb:348", "--on", "2024-03-01", "--rating", "4.5", "--note", f"*Tense* {HOSTILE}")
    home.run("watch", "local:3", "--on", "2024-03-02", "--tag", HOSTILE, "--with", HOSTILE)
    home.run("own", "tmdb:348", "--format", "4k", "--place", HOSTILE)


def diary(home: Home) -> list[tuple[str, float | None, str | None]]:
    """What was logged after `fill`, in order."""
    entries = sorted(home.json("diary"), key=lambda entry: int(entry["id"]))[2:]
    return [(entry["film"]["title"], entry["rating"], entry["note"]) for entry in entries]


def shows(browser: Chromium, text: str) -> None:
    browser.wait_until(f"document.readyState == 'complete' && document.body.innerText.includes({text!r})")


def tap(browser: Chromium, selector: str) -> None:
    browser.wait_until(f"document.readyState == 'complete' && document.querySelector({selector!r})?.offsetParent")
    browser.value("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
    browser.click(selector)


def type_into(browser: Chromium, selector: str, text: str) -> None:
    tap(browser, selector)
    browser.value("document.activeElement.select()")
    browser.press(text)


def pair(browser: Chromium, server: Server) -> None:
    browser.emulate(390)
    browser.open(server.url)
    shows(browser, "Pair this device")
    browser.open(server.pair_url)
    tap(browser, "button.primary")
    shows(browser, "My films")


def log_a_wanted_film(browser: Chromium, server: Server) -> None:
    """It takes three taps from the home page."""
    for selector in ['[aria-label="Log Jaws (1975)"]', '#page [aria-label="4 stars"]', "#page .save"]:
        tap(browser, selector)
    shows(browser, "Logged Jaws")
    expect(diary(server.home) == [("Jaws", 4, None)], diary(server.home))


def log_with_no_server(browser: Chromium) -> None:
    """One of the user's own films, a title that fits two, and a wish by its title."""
    type_into(browser, ".top input", "vertig")
    tap(browser, '#results [aria-label="Log: Vertigo (1958)"]')
    tap(browser, '#offline-log [aria-label="2.5 stars"]')
    type_into(browser, "#offline-log textarea", "On the bus")
    tap(browser, "#offline-log .save")
    shows(browser, "It will be sent")
    tap(browser, '#queue [aria-label="Edit: Vertigo (1958)"]')
    tap(browser, '#offline-log [aria-label="3.5 stars"]')
    tap(browser, "#offline-log .save")
    type_into(browser, ".top input", "Holiday")
    tap(browser, '#results [aria-label="Log: Holiday"]')
    tap(browser, "#offline-log .save")
    type_into(browser, ".top input", "Casablanca")
    tap(browser, '#results [aria-label="Want: Casablanca"]')
    browser.wait_until("document.querySelectorAll('#queue li').length == 3")


def come_back(browser: Chromium, server: Server) -> None:
    browser.replace_tab()
    browser.emulate(390)
    server.start()
    browser.open(server.url)
    shows(browser, "Added Casablanca")
    tap(browser, '#queue [aria-label^="Holiday (2011)"]')
    shows(browser, "Logged Holiday (2011)")
    browser.open(server.url)
    expect(browser.texts("#queue li") == [], "the queue is not empty")
    logged = [("Jaws", 4, None), ("Vertigo", 3.5, "On the bus"), ("Holiday", None, None)]
    expect(diary(server.home) == logged, diary(server.home))
    wanted = [film["title"] for film in server.home.json("list", "show", "wishlist")]
    expect(wanted == ["Aliens", "Casablanca"], wanted)


def check_installed(browser: Chromium, server: Server) -> None:
    """Loopback counts as https, so the app opens with no server at all."""
    pair(browser, server)
    log_a_wanted_film(browser, server)
    browser.wait_until("navigator.serviceWorker.controller")
    kept = "caches.match('films').then(r => r && r.text()).then(text => window.isKept = /Jaws.*8,\"s\"/.test(text))"
    browser.wait_until(f"({kept}, window.isKept)")
    server.kill()
    browser.replace_tab()
    browser.emulate(390)
    browser.open(server.url)
    shows(browser, "Offline")
    log_with_no_server(browser)
    come_back(browser, server)


def check_plain_http(browser: Chromium, server: Server) -> None:
    """There is no service worker here, but a page that is open still takes entries."""
    pair(browser, server)
    expect(browser.value("isSecureContext") is False, "the other name counts as secure")
    log_a_wanted_film(browser, server)
    browser.wait_until("Object.keys(localStorage).some(key => key.endsWith(' films'))")
    server.kill()
    tap(browser, "nav.sections a")
    shows(browser, "out of reach")
    log_with_no_server(browser)
    come_back(browser, server)


def check_writing(browser: Chromium, server: Server) -> None:
    browser.open(server.url + "log?film=tmdb:679")
    type_into(browser, "#page textarea", "Half a thou")
    browser.call("/refresh", {})
    expect(browser.value("document.querySelector('#page textarea').value") == "Half a thou", "the draft is gone")

    browser.open(server.url + "viewing?id=4")
    type_into(browser, "#page textarea", "From the phone")
    server.home.run("diary", "edit", "4", "--note", "From the desk")
    browser.call("/refresh", {})
    tap(browser, "#page .save")
    shows(browser, "From the desk")
    expect(diary(server.home)[1][2] == "From the desk", "a stale page wrote over newer text")
    tap(browser, "#page .save")
    shows(browser, "Edited the viewing")
    expect(diary(server.home)[1][2] == "From the phone", diary(server.home))
    tap(browser, ".notice button")
    shows(browser, "Undid")
    expect(diary(server.home)[1][2] == "From the desk", diary(server.home))


def check_keyboard(browser: Chromium, server: Server) -> None:
    browser.open(server.url + "log?film=local:1")
    for _ in range(20):
        browser.press(TAB)
        if browser.value("document.activeElement.name") == "rating":
            break
    right_arrow = "\ue014"
    browser.press(right_arrow * 5 + ENTER)
    shows(browser, "Logged Holiday (2010)")
    expect(diary(server.home)[-1][:2] == ("Holiday", 2.5), diary(server.home))


def check_pages(browser: Chromium, server: Server, shots: Path | None) -> None:
    browser.take_complaints()
    browser.take_requests()
    for page in PAGES:
        browser.emulate(390)
        browser.open(server.url + page)
        expect(browser.value("document.querySelector('#queue') != null"), f"{page} is an error")
        expect(browser.value(UNUSABLE) == [], (page, browser.value(UNUSABLE)))
        expect(browser.value("document.querySelector('img[src=x]')") is None, f"text became markup in {page}")
        expect(browser.value("document.documentElement.scrollWidth <= innerWidth"), f"{page} is wider than a phone")
        source = browser.value("fetch(location.href).then(response => response.text())")
        tidy = ["tidy", "-q", "-errors", "--drop-empty-elements", "no", "--warn-proprietary-attributes", "no"]
        faults = subprocess.run(tidy, input=source, text=True, capture_output=True).stderr
        expect(faults == "", f"{page}: {faults}")
        for width, scheme in [(390, "dark"), (1280, "light")] if shots else []:
            assert shots
            browser.emulate(width, scheme)
            browser.photograph(shots / f"{PAGES.index(page)}-{width}.png")
    expect(browser.take_complaints() == [], "the browser complained")
    strangers = [url for url in browser.take_requests() if url.startswith("http") and not url.startswith(server.url)]
    expect(strangers == [], strangers)


def check_revoking(browser: Chromium, server: Server) -> None:
    server.home.run("serve", "revoke", server.home.json("serve", "devices")[0]["name"])
    browser.open(server.url + "diary")
    shows(browser, "Pair this device")
    expect(browser.value("Object.keys(localStorage).filter(key => key.endsWith(' films'))") == [], "it kept the films")


def check_limits(server: Server) -> None:
    def status(request: bytes) -> bytes:
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            connection.sendall(request)
            return connection.recv(12)[9:]

    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(b"GET / HTTP/1.1\r\n")
        start = b" HTTP/1.1\r\nHost: localhost\r\n"
        expect(status(b"GET /app.css" + start + b"\r\n") == b"200", "idle connections keep others out")
    expect(status(b"POST /pair" + start + b"Content-Length: 9999999\r\n\r\n") == b"413", "a huge body was awaited")
    expect(status(b"GET /" + start + b"X: " + b"x" * 34_000 + b"\r\n\r\n") == b"431", "huge headers were taken")


def main() -> None:
    shots = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    with chromium() as browser:
        with fresh_home() as home:
            fill(home)
            with serving(home) as server:
                check_installed(browser, server)
        with fresh_home() as home:
            fill(home)
            with serving(home, OTHER_NAME) as server:
                check_plain_http(browser, server)
                check_writing(browser, server)
                check_keyboard(browser, server)
                check_pages(browser, server, shots)
                check_revoking(browser, server)
                check_limits(server)
    print("The web app works in Chromium, installed and by plain http.")


if __name__ == "__main__":
    main()
