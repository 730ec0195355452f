"""Times each job at one size and at ten times that. Linear work takes at most about ten times as much."""

import json
import shutil
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass

from harness import Home, Json, fresh_home, report, write_csv

GOAL: float = 15
ROUNDS: int = 3
GENRES: list[str] = ["Drama", "Comedy", "Horror", "War", "Western"]


def write_backup(home: Home, films: int, viewings: int = 1, lists: int = 0) -> None:
    """Every film is seen and rated, and shares its traits with many. Each smart list names another list."""
    ids = [f"tmdb:{50_000_000 + number}" for number in range(films)]
    state: Json = {part: {} for part in "movies records fanClub filters aliases importedFilms importSources".split()}
    for number, film in enumerate(ids):
        identity = {"id": film, "title": f"Made-up film {number}"}
        traits = {"genres": [GENRES[number % 5]], "directors": [f"Director {number % 100}"], "language": "en"}
        state["movies"][film] = identity | traits | {"isGone": False}
        diary = [{"id": number * viewings + each + 1, "tags": [], "isRewatch": False} for each in range(viewings)]
        state["records"][film] = {"film": identity, "rating": 1 + number % 5, "viewings": diary}
    empty: Json = {"entries": []}
    state |= {"seen": {"entries": [{"movie": film} for film in ids]}, "wishlist": empty, "liked": empty}
    state["customLists"] = [
        {"id": str(uuid.UUID(int=number)), "name": f"L{number}", "contents": empty}
        | {"query": "rating:3.. list:L0" if number else "is:seen"}
        for number in range(lists)
    ]
    (home.folder / "backup.json").write_text(json.dumps({"format": "movies-backup", "version": 1, "state": state}))


def restored(home: Home, films: int, viewings: int = 1, lists: int = 0) -> None:
    write_backup(home, films, viewings, lists)
    home.run("restore", "backup.json")


def write_diary(home: Home, rows: int) -> None:
    diary = [(f"Made-up film {number}", 1950 + number % 70, 4, "2020-01-01") for number in range(rows)]
    write_csv(home.folder / "diary.csv", ["Title", "Year", "Rating", "WatchedDate"], diary)


def write_lists(home: Home, lists: int) -> None:
    """An export of our own, with that many smart lists."""
    restored(home, 10, lists=lists)
    home.run("export", "--format", "json", "-o", "lists.json")


@dataclass(frozen=True)
class Job:
    line: str
    size: int
    unit: str
    prepare: Callable[[Home, int], None]
    starts_empty: bool = False


JOBS: list[Job] = [
    Job("list", 500, "smart lists", lambda home, size: restored(home, 100, lists=size)),
    Job("export --format json", 500, "smart lists", lambda home, size: restored(home, 100, lists=size)),
    Job("doctor", 500, "smart lists", lambda home, size: restored(home, 100, lists=size)),
    Job("restore backup.json", 500, "smart lists", lambda home, size: write_backup(home, 100, lists=size), True),
    Job("import lists.json", 500, "smart lists", write_lists, starts_empty=True),
    Job("find --sort taste", 5_000, "films", restored),
    Job("diary --json", 5_000, "viewings of one film", lambda home, size: restored(home, 1, viewings=size)),
    Job("restore backup.json", 5_000, "films", write_backup, starts_empty=True),
    Job("import diary.csv", 5_000, "rows", write_diary, starts_empty=True),
]


def measure(job: Job, size: int) -> tuple[float, float]:
    """The quickest round, since a busy machine only ever adds time."""
    with fresh_home() as home:
        job.prepare(home, size)
        rounds = []
        for _ in range(ROUNDS):
            if job.starts_empty:
                shutil.rmtree(home.library.parent, ignore_errors=True)
            rounds.append(home.measure(*job.line.split()))
        return min(rounds)


def main(words: list[str]) -> None:
    for job in JOBS:
        if words and not any(word in job.line for word in words):
            continue
        (small_time, small_memory), (time, memory) = measure(job, job.size), measure(job, job.size * 10)
        time_ratio, memory_ratio = time / small_time, memory / small_memory
        report(
            f"`{job.line}`, {job.size:,} {job.unit} and then {job.size * 10:,}",
            f"{time_ratio:.1f} × the time ({time:.2f} s), {memory_ratio:.1f} × the memory ({memory:.0f} MB)",
            f"{GOAL} ×",
            max(time_ratio, memory_ratio) <= GOAL,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
