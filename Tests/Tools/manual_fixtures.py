"""What the manual's examples take for granted: a reader's files, and small loopback servers for the services."""

import json
import re
import shutil
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from harness import ROOT, Json

POSTER: Path = ROOT / "Tests/Fixtures/poster.jpg"
FILMS: dict[int, tuple[str, int]] = {
    348: ("Alien", 1979),
    679: ("Aliens", 1986),
    949: ("Heat", 1995),
    1091: ("The Thing", 1982),
    60935: ("The Thing", 2011),
    496243: ("Parasite", 2019),
    965150: ("Aftersun", 2022),
    1064213: ("Anora", 2024),
}
FEED: str = """<rss xmlns:letterboxd="https://letterboxd.com" xmlns:tmdb="https://themoviedb.org"><channel>
<link>https://letterboxd.com/ada/</link><item><guid>letterboxd-watch-1</guid>
<letterboxd:watchedDate>2024-05-01</letterboxd:watchedDate><letterboxd:filmTitle>Aliens</letterboxd:filmTitle>
<tmdb:movieId>679</tmdb:movieId></item></channel></rss>"""


def write_export(path: Path, seen: list[str], wanted: str) -> None:
    """Writes a Letterboxd export. Each film is given as its title, a comma and its year."""
    diary = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
    for day, film in enumerate(seen, 1):
        diary += f"2024-03-0{day},{film},https://boxd.it/a{day},4,,,2024-03-0{day}\n"
    with zipfile.ZipFile(path, "w") as export:
        export.writestr("diary.csv", diary)
        export.writestr("watchlist.csv", f"Date,Name,Year,Letterboxd URI\n2024-03-01,{wanted},https://boxd.it/w\n")


def furnish(home: Path) -> None:
    # Aftersun's year is two off, so that the import leaves a match to check.
    write_export(home / "letterboxd.zip", ["Alien,1979", "The Thing,1982", "Aftersun,2020"], wanted="Heat,1995")
    write_export(home / "sam.zip", ["Alien,1979", "Heat,1995"], wanted="Parasite,2019")
    (home / "discs.csv").write_text("Title,Year,Format,Location\nAliens,1986,Blu-ray,Attic\n")
    (home / "votes.csv").write_text("what,star\nAlien (1979),4.5\nHeat (1995),4\n")
    shutil.copy(POSTER, home / "wedding.jpg")
    for folder in ("Notes", "Sync", "Videos"):
        (home / folder).mkdir()
    notes = re.findall(r"```text\n(.*?)```", (ROOT / "docs/sources.md").read_text(), re.S)[0]
    (home / "Notes/films.txt").write_text(notes)
    for name in ("Heat (1995).mkv", "Parasite.2019.1080p.mkv"):
        with (home / "Videos" / name).open("wb") as video:
            video.truncate(20 << 20)


def film(number: int) -> Json:
    title, year = FILMS[number]
    facts: Json = {"id": number, "title": title, "original_title": title, "release_date": f"{year}-06-01"}
    facts |= {"media_type": "movie", "runtime": 110, "vote_average": 7.5, "vote_count": 5000}
    director = {"id": 1, "name": "Ines Varga", "job": "Director", "gender": 1}
    return facts | {"poster_path": f"/{number}.jpg", "credits": {"cast": [], "crew": [director]}}


def listing(numbers: list[int]) -> Json:
    return {"page": 1, "total_pages": 1, "total_results": len(numbers), "results": [film(each) for each in numbers]}


def tmdb_answer(origin: str, path: str, query: dict[str, str]) -> Json | None:
    """Returns None for what this small TMDB lacks. Its account is empty, and approves every login."""
    if path == "/search/movie":
        return listing([number for number, (title, _) in FILMS.items() if query["query"].lower() in title.lower()])
    if path == "/movie/top_rated" or path.endswith("/recommendations"):
        return listing(list(FILMS))
    if path.startswith("/account/"):
        return listing([])
    services = [{"provider_id": 8, "provider_name": "Netflix"}, {"provider_id": 11, "provider_name": "MUBI"}]
    answers: dict[str, Json] = {
        "/authentication": {"success": True, "status_code": 1},
        "/authentication/token/new": {"request_token": "request"},
        "/authentication/session/new": {"session_id": "session"},
        "/account": {"id": 1, "username": "ada"},
        "/configuration": {"images": {"secure_base_url": f"{origin}/images/"}},
        "/watch/providers/movie": {"results": services},
        "/list/28": {"name": "Canon", "item_count": 2, "items": [film(348), film(949)]},
    }
    return (answers | {f"/movie/{number}": film(number) for number in FILMS}).get(path)


class Services(ThreadingHTTPServer):
    """TMDB and a Letterboxd feed. It is also the examples' proxy, which notes any other host and forwards nothing."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url: str = f"http://127.0.0.1:{self.server_port}"
        self.other_hosts: list[str] = []


class Handler(BaseHTTPRequestHandler):
    server: Services

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        address = urlsplit(self.path)
        if not self.path.startswith("/"):
            self.server.other_hosts.append(self.path)
            self.answer(403, b"")
        elif address.path.startswith("/images/"):
            self.answer(200, POSTER.read_bytes())
        elif address.path == "/ada/rss/":
            self.answer(200, FEED.encode())
        else:
            document = tmdb_answer(self.server.url, address.path.removeprefix("/3"), dict(parse_qsl(address.query)))
            self.answer(200 if document else 404, json.dumps(document or {"status_code": 34}).encode())

    do_POST = do_CONNECT = do_GET

    def answer(self, status: int, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def services() -> Iterator[Services]:
    with Services() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
