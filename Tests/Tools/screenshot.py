"""Makes docs/browser.svg: the real terminal app in tmux, on the sample collection below, with posters painted here."""

import colorsys
import html
import json
import math
import re
import subprocess
import time
import uuid

from harness import PROGRAM, ROOT, Home, Json, fresh_home

COLUMNS: int = 124
ROWS: int = 36
WIDTH: int = 8
HEIGHT: int = 16
INK: str = "#d8dee9"
PAPER: str = "#15181e"
# The left and right halves of a cell's top, then of its bottom.
QUARTERS: dict[str, str] = dict(zip("▘▝▖▗▀▄▌▐▚▞▛▜▙▟█", "0 1 2 3 01 23 02 13 03 12 012 013 023 123 0123".split()))
OVERVIEW: str = "A tired freighter crew answers a signal from a dead moon, and brings something aboard."


def sample(home: Home) -> None:
    """The starter shelf's titles, years and directors. Every other figure is made up."""
    table = (ROOT / "Sources/MovieSwiftCore/Models/StarterFilms+Table.swift").read_text()
    rows = re.findall(r"^ +(\d+)\|(.*)\|(\d+)\|(.*)$", table, re.M)
    movies: Json = {}
    records: Json = {}
    for number, (tmdb_id, title, year, directors) in enumerate(rows):
        key = f"tmdb:{tmdb_id}"
        records[key] = {"film": {"id": key, "title": title, "year": int(year)}, "viewings": []}
        movies[key] = {"id": key, "title": title, "releaseDate": year, "directors": directors.split(", "), "genres": []}
        movies[key] |= {
            "isGone": False,
            "score": 7.2 + number * 7 % 13 / 10,
            "votes": 9000,
            "posterPath": "/sample.jpg",
        }
        if number % 3 != 2:
            records[key]["rating"] = 5 - number * 3 % 5 / 2
    details = {"cast": [], "keywords": [], "otherTitles": [], "certificates": {}, "streaming": {}, "textLanguage": "en"}
    movies["tmdb:348"] |= {"overview": OVERVIEW, "genres": ["Horror"], "runtime": 117, "details": details}
    movies["tmdb:348"]["fetchedAt"] = time.time() - 978_307_200

    def contents(members: list[str]) -> Json:
        return {"entries": [{"movie": member} for member in members]}

    ids = list(movies)
    lists = {"Essentials": ids[::7], "Space horror": ids[:6], "With Grandma": ids[66:78]}
    state: Json = dict.fromkeys(["fanClub", "filters", "aliases", "importedFilms", "importSources"], {})
    state |= {"movies": movies, "records": records, "wishlist": contents(ids[2::3]), "liked": contents(ids[::15])}
    state["seen"] = contents([key for key in ids if "rating" in records[key]])
    state["customLists"] = [
        {"id": str(uuid.uuid4()), "name": name, "contents": contents(films)} for name, films in lists.items()
    ]
    (home.folder / "sample.json").write_text(json.dumps({"format": "movies-backup", "version": 1, "state": state}))
    home.run("restore", home.folder / "sample.json")
    home.run("list", "create", "Unseen 70s", "--query", "year:1970s is:unseen")

    pixels = bytearray()
    for y in range(300):
        for x in range(200):
            reach = math.hypot(x - 100, y - 125)
            hill = y > 235 + 14 * math.sin(x / 27)
            light = 0.04 if hill else 0.72 - reach / 400 if reach < 52 else 0.09 + 0.36 * math.exp(-(reach - 52) / 42)
            pixels += bytes(int(255 * part) for part in colorsys.hls_to_rgb(0.22 + reach / 560, light, 0.65))
    poster = home.folder / ".cache/movies/posters/sample.jpg"
    poster.parent.mkdir(parents=True)
    poster.write_bytes(
        subprocess.run(["cjpeg"], input=b"P6 200 300 255\n" + pixels, capture_output=True, check=True).stdout
    )


def capture(home: Home) -> str:
    def tmux(*words: object) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(home.folder / "tmux"), *map(str, words)]
        return subprocess.run(command, env=home.env, capture_output=True, text=True, check=True).stdout

    tmux("new-session", "-d", "-x", COLUMNS, "-y", ROWS, f"COLORTERM=truecolor {PROGRAM}")
    for keys in ([":", *"Essentials", "Enter"], []):
        time.sleep(1)
        tmux("send-keys", *keys)
    screen = tmux("capture-pane", "-p", "-e", "-N")
    tmux("kill-server")
    return screen


def restyle(style: Json, codes: list[int]) -> None:
    while codes:
        code = codes.pop(0)
        if code in (38, 48):
            if codes.pop(0) == 5:  # A place in the 6 × 6 × 6 cube of colours.
                place = codes.pop(0) - 16
                codes[:0] = [step and 55 + 40 * step for step in (place // 36, place // 6 % 6, place % 6)]
            style[str(code)] = "#%02x%02x%02x" % tuple(codes[:3])
            del codes[:3]
        elif code == 0:
            style.clear()
        elif code in (39, 49):
            style.pop(str(code - 1), None)
        else:
            style[str(code)] = True


def svg(screen: str) -> str:
    shapes: list[str] = []
    style: Json = {}

    def box(x: float, y: float, width: float, height: float, colour: str) -> None:
        shapes.append(f'<path d="M{x} {y}h{width}v{height}h-{width}z" fill="{colour}"/>')

    for row, line in enumerate(screen.splitlines()):
        column, y = 0, row * HEIGHT
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            restyle(style, [int(code or 0) for code in codes.split(";")] if not text else [])
            ink, paper = style.get("38", INK), style.get("48")
            if "7" in style:
                ink, paper = PAPER, ink
            if paper and text:
                box(column * WIDTH, y, len(text) * WIDTH, HEIGHT, paper)
            letters = []
            for x, character in enumerate(text, column):
                for part in map(int, QUARTERS.get(character, "")):
                    box(x * WIDTH + part % 2 * WIDTH // 2, y + part // 2 * HEIGHT // 2, WIDTH // 2, HEIGHT // 2, ink)
                if character not in QUARTERS and character != " ":
                    letters.append((x * WIDTH, character))
            if letters:
                looks = {"1": ' font-weight="bold"', "2": ' opacity=".55"', "3": ' font-style="italic"'}
                look = "".join(value for code, value in looks.items() if code in style)
                places, word = " ".join(str(x) for x, _ in letters), html.escape(
                    "".join(letter for _, letter in letters)
                )
                shapes.append(f'<text x="{places}" y="{y + 12}" fill="{ink}"{look}>{word}</text>')
            column += len(text)
    width, height = COLUMNS * WIDTH + 24, ROWS * HEIGHT + 24
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 {width} {height}" shape-rendering="crispEdges" '
        f'font-family="DejaVu Sans Mono,Menlo,monospace" font-size="13.2">'
        f'<rect x="-12" y="-12" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>{"".join(shapes)}</svg>\n'
    )


def main() -> None:
    with fresh_home() as home:
        sample(home)
        (ROOT / "docs/browser.svg").write_text(svg(capture(home)))


if __name__ == "__main__":
    main()
