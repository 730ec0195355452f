"""Times a shared folder that holds 10,000 films and 10,000 earlier changes, and one with many copies."""

import random
import shutil
import statistics
import sys
from pathlib import Path

from bench_speed import timed
from harness import PROGRAM, Home, expect, fresh_home, report, write_csv
from libraries import FOLDER, REAL, library

CHANGES: int = 10_000
ROUNDS: int = 5
WATCH: str = "watch tmdb:679 --note Again --offline"
SHARED: Path = FOLDER / "shared"


def copy(source: Home, name: str) -> Home:
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    home = Home(FOLDER / name)
    shutil.copytree(source.library.parent, home.library.parent, ignore=shutil.ignore_patterns("*.snapshots"))
    return home


def desk() -> Home:
    """Kept, since the changes are made by as many commands. Remove the benchmark's folder to make it anew."""
    if (FOLDER / "desk/done").exists():
        return Home(FOLDER / "desk")
    shutil.rmtree(SHARED, ignore_errors=True)
    home = copy(library(REAL), "desk")
    home.run("sync", "folder", SHARED)
    chance = random.Random(1)
    films = [film["id"] for film in home.json("find", "is:seen")]
    for number in range(CHANGES):
        film = chance.choice(films)
        words = ["watch", film, "--note"] if number % 10 == 0 else ["note", film]
        home.run(*words, f"Change {number}", "--offline")
    (home.folder / "done").touch()
    return home


def size() -> int:
    return sum(path.stat().st_size for path in SHARED.glob("changes/*"))


def seconds_to_sync_a_copy(copies: int) -> float:
    """How long a machine with that many copies takes to take in one more."""
    with fresh_home() as one, fresh_home() as other:
        rows = [(f"Made-up film {number}", 2000, "dvd") for number in range(copies)]
        one.run("import", write_csv(one.folder / "shelf.csv", ["Title", "Year", "Format"], rows), "--owned")
        for home in (one, other):
            home.run("sync", "folder", one.folder / "Sync")
        rounds = []
        for _ in range(ROUNDS):
            one.run("own", "tmdb:348")
            rounds.append(other.measure("sync")[0])
        expect(len(other.json("copies", "Alien")) == ROUNDS, "the copies did not arrive")
        return min(rounds)


def new_copy() -> None:
    small, large = seconds_to_sync_a_copy(5_000), seconds_to_sync_a_copy(50_000)
    figure = f"{large * 1000:.0f} ms, {large / small:.1f} × that at 5,000"
    report("`sync`, with one new copy among 50,000", figure, "2 ×", large <= 2 * small)


def long_history() -> None:
    home = desk()
    # The first sync replaces those files with a checkpoint.
    home.run("sync")
    other = copy(home, "laptop")
    samples: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        samples.setdefault("version", []).extend(timed(home, f"{PROGRAM} --version", 12))
        samples.setdefault("`watch`", []).extend(timed(home, f"{PROGRAM} {WATCH}", 12, "diary remove last"))
        samples.setdefault("`sync`, with nothing new", []).extend(timed(home, f"{PROGRAM} sync", 6))
        news = f"{WATCH} --library {other.library}"
        samples.setdefault("`sync`, with one new viewing", []).extend(timed(home, f"{PROGRAM} sync", 6, news))
    version = statistics.median(samples.pop("version"))
    for name, times in samples.items():
        median, goal = statistics.median(times), 3 if name == "`watch`" else 10
        figure = f"{median * 1000:.0f} ms, {median / version:.1f} × `--version`"
        report(name, figure, f"{goal} ×", median / version <= goal)

    before = size()
    home.run("watch", "Our Wedding", "--local", "--rating", 5, "--like", "--tag", "home", "--note", "A note. " * 10)
    report("a first viewing, with a rating and a note", f"{size() - before} bytes", "2 kB", size() - before <= 2000)
    home.run("undo")

    def into_new_library(*words: object) -> float:
        shutil.rmtree(FOLDER / "newcomer", ignore_errors=True)
        return Home(FOLDER / "newcomer").measure(*words)[0]

    backup = FOLDER / "desk.json"
    home.run("backup", backup)
    rounds = [(into_new_library("restore", backup), into_new_library("sync", "folder", SHARED)) for _ in range(3)]
    expect(len(Home(FOLDER / "newcomer").json("diary")) == len(home.json("diary")), "the new machine's diary")
    restore, join = (statistics.median(times) for times in zip(*rounds))
    report("a new machine joins", f"{join:.1f} s, {join / restore:.1f} × `restore`", "2 ×", join / restore <= 2)


if __name__ == "__main__":
    for part in [new_copy, long_history]:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
