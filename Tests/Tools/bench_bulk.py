"""Times work in bulk beside a build of the last release, with real titles and no network."""

import datetime
import os
import random
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import PROGRAM, ROOT, Home, expect, real_films, report, write_csv
from libraries import FOLDER

RELEASE: str = "2997306"
FILMS: int = 20_000
MANY_FILMS: int = 50_000
ROUNDS: int = 3
# A goal is how many times faster than the release a job must be. Noise alone moves a ratio by a tenth.
NO_SLOWER: float = 0.9
EXPORTS: list[str] = ["export --format json", "export --format csv", "export --format letterboxd -o out"]


@dataclass(frozen=True)
class Job:
    name: str
    line: str
    goal: float = NO_SLOWER
    starts_empty: bool = False


JOBS: list[Job] = [
    Job("the first import", "import diary.csv", 1, starts_empty=True),
    Job("a one-row import", "import one.csv", 3),
    Job("a new machine joins a shared folder", "sync folder shared", 2, starts_empty=True),
    Job("`match --to`", "match local:7 --to tmdb:348"),
    Job("the same import again", "import diary.csv"),
    *[Job(f"`{line.removesuffix(' -o out')}`", line) for line in EXPORTS],
    Job("`backup`", "backup again.json"),
    Job("`restore`, into a new library", "restore backup.json", starts_empty=True),
    Job("`restore`, over the same films", "restore backup.json"),
    Job("`doctor`", "doctor"),
    Job("`diary --json`", "diary --json"),
    Job("undoing the import", "undo"),
]


def released_program() -> Path:
    """Built from this repository's history, once."""
    if named := os.environ.get("MOVIES_RELEASED_PROGRAM"):
        return Path(named)
    source = FOLDER / RELEASE
    program = source / ".build/release/movies"
    if not program.exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        subprocess.run(["make", "build"], cwd=source, check=True, stdout=sys.stderr)
    return program


def diary(count: int) -> list[tuple[object, ...]]:
    """A rated viewing of each of the best-known films, and a review with every fourth."""
    chance = random.Random(1)
    rows: list[tuple[object, ...]] = []
    for number, film in enumerate(real_films()[:count]):
        day = datetime.date(2005, 1, 1) + datetime.timedelta(days=number * 7300 // count)
        review = "A made-up note. " * 10 if number % 4 == 0 else ""
        rows.append((film["title"], film.get("release_date", "")[:4], chance.randint(1, 10) / 2, day, review))
    return rows


class Contender:
    """One build, and a library that it made of the diary, which each job gets a fresh copy of."""

    def __init__(self, name: str, program: Path, count: int) -> None:
        folder = FOLDER / f"bulk-{name}-{count}"
        shutil.rmtree(folder, ignore_errors=True)
        self.home: Home = Home(folder, program=program)
        header = ["Title", "Year", "Rating", "WatchedDate", "Review"]
        write_csv(folder / "diary.csv", header, diary(count))
        write_csv(folder / "one.csv", header, [("Our Wedding", 2011, 5, "2024-06-01", "")])
        self.home.run("import", "diary.csv")
        self.home.run("backup", "backup.json")
        self.filled: Path = folder / "filled"
        shutil.copytree(self.home.library.parent, self.filled)
        self.home.run("sync", "folder", "shared")

    def measure(self, line: str, starts_empty: bool = False) -> tuple[float, float]:
        shutil.rmtree(self.home.library.parent)
        if not starts_empty:
            shutil.copytree(self.filled, self.home.library.parent)
        os.sync()  # Or the copy's own writing would count.
        return self.home.measure(*line.split())


def main(words: list[str]) -> None:
    old, new = Contender("released", released_program(), FILMS), Contender("present", PROGRAM, FILMS)
    before, now = ([line.split("\t") for line in side.home.run("diary").splitlines()] for side in (old, new))
    # A later release may add columns at the end.
    expect(before == [row[: len(before[0])] for row in now], "the two builds made different diaries")
    for job in JOBS:
        if words and not any(word in job.name for word in words):
            continue
        # In turns, so that a slow spell of the machine falls on both alike.
        rounds = [[side.measure(job.line, job.starts_empty) for side in (old, new)] for _ in range(ROUNDS)]
        old_time, new_time = (statistics.median(each[side][0] for each in rounds) for side in (0, 1))
        old_memory, new_memory = (max(each[side][1] for each in rounds) for side in (0, 1))
        ratio, share = old_time / new_time, new_memory / old_memory
        figure = f"{new_time:.2f} s, {ratio:.1f} × faster; {new_memory:.0f} MB, {share:.0%} of the memory"
        report(job.name, figure, f"{job.goal} ×", ratio >= job.goal)
    if not words or "memory" in words:
        large = Contender("present", PROGRAM, MANY_FILMS)
        for line in [*EXPORTS, "backup again.json"]:
            _, memory = large.measure(line)
            name = line.removesuffix(" -o out").removesuffix(" again.json")
            report(f"`{name}`, {MANY_FILMS:,} films", f"{memory:.0f} MB", "100 MB", memory <= 100)


if __name__ == "__main__":
    main(sys.argv[1:])
