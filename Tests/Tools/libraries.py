"""Builds the benchmark's libraries from the stand-in's real films, and from made-up ones past the first 10,000."""

import datetime
import json
import random
import time
import uuid
from pathlib import Path

from harness import ROOT, Home, Json, real_films

FOLDER: Path = ROOT / ".build/bench"
REAL: int = 10_000
CACHED: int = 50_000


def collection() -> tuple[list[Json], list[Json]]:
    """The real films to collect, which have their credits, and those that are only cached."""
    films = real_films()
    collected = [film for film in films if "directors" in film][:REAL]
    taken = {film["id"] for film in collected}
    return collected, [film for film in films if film["id"] not in taken][:CACHED]


def made_up(number: int, model: Json) -> Json:
    """As heavy as a real film, but with no title or director that the benchmark's queries find."""
    names = {"title": f"Made-up film {number}", "directors": [f"Made-up director {number % 20_000}"]}
    ids = {"id": 50_000_000 + number, "imdb_id": f"tt{90_000_000 + number}", "original_title": None, "other_titles": []}
    return model | names | ids


def movie(film: Json, detailed: bool) -> Json:
    body = {
        "id": f"tmdb:{film['id']}",
        "title": film["title"],
        "originalTitle": film.get("original_title"),
        "releaseDate": film.get("release_date") or None,
        "overview": film.get("overview"),
        "genres": film.get("genres", []),
        "directors": film["directors"] if detailed else [],
        "score": film.get("vote_average"),
        "votes": film.get("vote_count", 0),
        "language": film.get("original_language"),
        "posterPath": film.get("poster_path"),
        "fetchedAt": time.time() - 978_307_200,  # Swift counts from 2001.
        "isGone": False,
    }
    details = {
        "cast": [name for name, _ in film.get("cast", [])],
        "keywords": film.get("keywords", []),
        "otherTitles": [title for _, title in film.get("other_titles", [])],
        "certificates": {},
        "streaming": {},
        "textLanguage": "en",
    }
    return body | (
        {"runtime": film.get("runtime"), "imdbID": film.get("imdb_id"), "details": details} if detailed else {}
    )


def backup(size: int) -> Json:
    """Four films in five are seen and rated, with as many viewings as there are films. The rest are wished for."""
    real, cached = collection()
    films = real + [made_up(number, real[number % REAL]) for number in range(size - REAL)]
    chance = random.Random(1)
    records = {}
    for film in films:
        identity = {"id": f"tmdb:{film['id']}", "title": film["title"], "imdbID": film.get("imdb_id")}
        records[identity["id"]] = {"film": identity, "viewings": []}
    ids = list(records)
    seen = [film for number, film in enumerate(ids) if number % 5]
    for number in range(size):
        record: Json = records[seen[number % len(seen)]]
        day = datetime.date(2015, 1, 1) + datetime.timedelta(days=number * 3650 // size)
        record["rating"] = chance.randint(1, 10) / 2
        viewing = {"id": number + 1, "date": str(day), "rating": record["rating"], "tags": []}
        record["viewings"].append(viewing | {"isRewatch": number >= len(seen), "note": "A made-up note. " * 10})

    def contents(members: list[str]) -> Json:
        return {"entries": [{"movie": member, "added": "2020-01-01"} for member in members]}

    movies = [movie(film, True) for film in films] + [movie(film, False) for film in cached]
    state: Json = dict.fromkeys(["fanClub", "filters", "aliases", "importedFilms", "importSources"], {})
    state |= {"movies": {body["id"]: body for body in movies}, "records": records}
    state |= {"seen": contents(seen), "wishlist": contents(ids[::5]), "liked": contents(seen[::10])}
    state["customLists"] = [{"id": str(uuid.UUID(int=1)), "name": "Hundred", "contents": contents(ids[:REAL:100])}]
    return {"format": "movies-backup", "version": 1, "state": state}


def library(size: int) -> Home:
    """Kept for a day, since building the large one takes minutes."""
    home = Home(FOLDER / str(size))
    done = home.folder / "done"
    if not done.exists() or time.time() - done.stat().st_mtime > 86_400:
        for file in home.library.parent.glob("library.sqlite*"):
            if file.is_file():
                file.unlink()
        source = home.folder / "backup.json"
        source.write_text(json.dumps(backup(size)))
        home.run("restore", source)
        source.unlink()
        done.touch()
    return home
