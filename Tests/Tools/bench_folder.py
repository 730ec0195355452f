"""Times a shared folder that holds 10,000 films and 10,000 earlier changes, each in a file of its own."""

import random
import shutil
import statistics
from pathlib import Path

from bench_speed import timed
from harness import PROGRAM, Home, expect, report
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


def main() -> None:
    home = desk()
    expect(len(list(SHARED.glob("changes/*"))) >= CHANGES, "the folder lacks the earlier changes")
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
    main()
