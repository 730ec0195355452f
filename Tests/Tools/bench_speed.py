"""Times whole processes side by side with hyperfine, against curl, beets, and a collection ten times the size."""

import json
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from harness import PROGRAM, Home, report
from libraries import FOLDER, REAL, collection, library

ROUNDS: int = 5
READS: list[str] = ["show tmdb:348", "search alien --offline", "find director:kubrick", "list show Hundred"]
# Each with what must run first for it to be a real change every time.
WRITES: dict[str, str] = {
    "list add Hundred tmdb:679 --offline": "list remove Hundred tmdb:679",
    "list remove Hundred tmdb:679": "list add Hundred tmdb:679 --offline",
    "rate tmdb:679 4 --offline": "rate tmdb:679 3 --offline",
    "watch tmdb:679 --offline": "forget tmdb:679",
    "undo": "watch tmdb:679 --offline",
}
PEERS: dict[str, str] = {"find director:kubrick": "ls artist:kubrick", "find": "ls", "stats": "stats"}
FILL_BEETS: str = """
import json, sys
from beets.library import Item, Library
library = Library(sys.argv[1])
with library.transaction():
    for number, (title, director, year) in enumerate(json.load(sys.stdin)):
        library.add(Item(title=title, artist=director, year=year, length=6000, path=f"/films/{number}".encode()))
"""


def beets() -> str:
    """Installs beets and gives it the same titles. Returns its command."""
    folder = FOLDER / "beets"
    if not (folder / "library.db").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", "beets"], check=True)
        films = [(f["title"], f["directors"][0], int(f.get("release_date", "0")[:4])) for f in collection()[0]]
        fill: list[str | Path] = [folder / "bin/python", "-c", FILL_BEETS, folder / "library.db"]
        subprocess.run(fill, input=json.dumps(films), text=True, check=True, stdout=subprocess.DEVNULL)
    return f"{folder}/bin/beet --library {folder}/library.db"


def timed(home: Home, command: str, runs: int, prepare: str | None = None) -> list[float]:
    results = FOLDER / "times.json"
    words = ["hyperfine", "-N", "--style=none", "--warmup=1", f"--runs={runs}", f"--export-json={results}", command]
    if prepare:
        words += ["--prepare", shlex.join(["sh", "-c", f"{PROGRAM} {prepare} || true"])]
    subprocess.run(words, env=home.env, check=True, stderr=subprocess.DEVNULL)
    times: list[float] = json.loads(results.read_text())["results"][0]["times"]
    return times


def main() -> None:
    small, large, peer = library(REAL), library(REAL * 10), beets()
    ours = list(dict.fromkeys(["--version", *READS, *WRITES, *PEERS]))
    samples: dict[tuple[str, str], list[float]] = {}
    # In rounds, so that a slow spell of the machine falls on all alike.
    for _ in range(ROUNDS):
        samples.setdefault(("peer", "curl"), []).extend(timed(small, "curl --version", 12))
        for line in PEERS.values():
            samples.setdefault(("peer", line), []).extend(timed(small, f"{peer} {line}", 1))
        for line in ours:
            samples.setdefault(("small", line), []).extend(timed(small, f"{PROGRAM} {line}", 12, WRITES.get(line)))
            samples.setdefault(("large", line), []).extend(timed(large, f"{PROGRAM} {line}", 4, WRITES.get(line)))
    ms = {key: statistics.median(times) * 1000 for key, times in samples.items()}

    def versus(line: str, base: float, name: str, goal: float) -> None:
        ratio = ms["small", line] / base
        report(f"`{line}`", f"{ms['small', line]:.1f} ms, {ratio:.2f} × {name}", f"{goal} ×", ratio <= goal)

    versus("--version", ms["peer", "curl"], "`curl --version`", 1.5)
    for line in [*READS, *WRITES]:
        versus(line, ms["small", "--version"], "`--version`", 1.5 if line in READS else 2.5)
    for line, theirs in PEERS.items():
        ratio = ms["peer", theirs] / ms["small", line]
        report(
            f"`{line}`", f"{ms['small', line]:.1f} ms, {ratio:.0f} × faster than `beet {theirs}`", "25 ×", ratio >= 25
        )
    peaks = []
    for line in ours:
        if line in WRITES:
            small.start(*WRITES[line].split()).communicate()
        peaks.append(small.measure(*line.split())[1])
    report("peak memory of any of these", f"{max(peaks):.0f} MB", "80 MB", max(peaks) <= 80)
    for line in ours[1:]:
        ratio, goal = ms["large", line] / ms["small", line], 2 if line in READS else 12
        report(f"`{line}`, ten times the collection", f"{ratio:.1f} × its time", f"{goal} ×", ratio <= goal)


if __name__ == "__main__":
    main()
