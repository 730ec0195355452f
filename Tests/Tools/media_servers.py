"""A loopback stand-in for Jellyfin, Plex and Kodi, which answers for all three from one list of films."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from harness import Json


@dataclass
class Film:
    tmdb_id: int
    title: str
    year: int
    played_at: int | None = None


@dataclass(frozen=True)
class Request:
    target: str
    body: str


def jellyfin_item(film: Film) -> Json:
    data: Json = {"PlaybackPositionTicks": 0, "PlayCount": 0, "IsFavorite": False, "Played": False, "Key": "k" * 36}
    if film.played_at:
        date = time.strftime("%Y-%m-%dT%H:%M:%S.1234567Z", time.gmtime(film.played_at))
        data |= {"PlayCount": 1, "Played": True, "LastPlayedDate": date}
    item: Json = {"Name": film.title, "ServerId": "s" * 32, "Id": f"{film.tmdb_id:032x}", "Container": "mkv"}
    item |= {"RunTimeTicks": 72_000_000_000, "ProductionYear": film.year, "IsFolder": False, "Type": "Movie"}
    item |= {"VideoType": "VideoFile", "LocationType": "FileSystem", "MediaType": "Video", "CommunityRating": 7.1}
    return item | {"ProviderIds": {"Tmdb": str(film.tmdb_id)}, "UserData": data}


def plex_item(film: Film) -> Json:
    item: Json = {"ratingKey": str(film.tmdb_id), "type": "movie", "title": film.title, "year": film.year}
    item |= {"summary": "A summary. " * 30, "duration": 7_200_000, "Guid": [{"id": f"tmdb://{film.tmdb_id}"}]}
    return item | ({"viewCount": 1, "lastViewedAt": film.played_at} if film.played_at else {})


def plex_play(film: Film) -> Json:
    row: Json = {"historyKey": f"/status/sessions/history/{film.tmdb_id}", "ratingKey": str(film.tmdb_id)}
    return row | {"type": "movie", "title": film.title, "viewedAt": film.played_at, "accountID": 1}


def kodi_item(film: Film) -> Json:
    date = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(film.played_at)) if film.played_at else ""
    item: Json = {"movieid": film.tmdb_id, "label": film.title, "title": film.title, "originaltitle": ""}
    item |= {"year": film.year, "uniqueid": {"tmdb": str(film.tmdb_id)}, "imdbnumber": "", "userrating": 0}
    return item | {"playcount": int(bool(date)), "lastplayed": date, "resume": {"position": 0.0, "total": 0.0}}


class MediaServer:
    """Its films never change, so it makes each answer once, and its own work hides little of a client's."""

    def __init__(self, films: list[Film]) -> None:
        self.films: list[Film] = films
        self.url: str = ""
        self.requests: list[Request] = []
        self.answers: dict[Request, bytes] = {}

    def answer(self, request: Request) -> bytes:
        self.requests.append(request)
        if request not in self.answers:
            self.answers[request] = json.dumps(self.document(request)).encode()
        return self.answers[request]

    def document(self, request: Request) -> Json:
        address = urlsplit(request.target)
        query = dict(parse_qsl(address.query))
        if address.path == "/jsonrpc":
            limits = json.loads(request.body)["params"].get("limits")
            if not limits:
                return {"result": "pong"}
            movies = [kodi_item(film) for film in self.films[limits["start"] : limits["end"]]]
            return {"result": {"limits": {"start": limits["start"], "total": len(self.films)}, "movies": movies}}
        if address.path == "/Users/AuthenticateByName":
            return {"AccessToken": "t" * 32, "User": {"Id": "u" * 32, "Name": "ada"}}
        if address.path == "/Users/Me":
            return {"Id": "u" * 32, "Name": "ada"}
        if address.path == "/Items":
            start = int(query["startIndex"])
            items = [jellyfin_item(film) for film in self.films[start : start + int(query["limit"])]]
            return {"Items": items, "TotalRecordCount": len(self.films), "StartIndex": start}
        if not address.path.endswith("/all"):
            return {"MediaContainer": {"size": 1, "Directory": [{"key": "1", "type": "movie"}]}}
        is_history = "history" in address.path
        films = [film for film in self.films if film.played_at or not is_history]
        start, size = int(query["X-Plex-Container-Start"]), int(query["X-Plex-Container-Size"])
        rows = [plex_play(film) if is_history else plex_item(film) for film in films[start : start + size]]
        return {"MediaContainer": {"size": len(rows), "offset": start, "totalSize": len(films), "Metadata": rows}}


@contextmanager
def media_server(films: list[Film]) -> Iterator[MediaServer]:
    media = MediaServer(films)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            answer = media.answer(Request(self.path, body))
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        do_POST = do_GET

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        media.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield media
        finally:
            server.shutdown()
