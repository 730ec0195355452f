"""How well a scan names real paths, and what a scan costs, against the stand-in."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from harness import Json, StandIn, expect, fresh_home, read_csv, real_films, reference, report, stand_in

FILM_SIZE: int = 700 << 20


def make_sparse(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(FILM_SIZE)


def accuracy(server: StandIn, shuffle: bool, is_listed: bool) -> None:
    """Each file of paths is one person's disk, so each is scanned by a user of its own."""
    by_imdb = {film["imdb_id"]: film["id"] for film in real_films() if "imdb_id" in film}
    server.control(shuffle=shuffle)
    total = reachable = right = wrong = unmarked = requests = 0
    for table in sorted((reference() / "owned/paths").glob("*.csv")):
        rows = [row for row in read_csv(table) if row["tmdb_id"] or row["imdb_id"]]
        if not rows:
            continue
        with fresh_home(server) as home:
            disk = home.folder / "disk"
            for row in rows:
                make_sparse(disk / row["path"].lstrip("/"))
            server.take_stats()
            home.run("scan", disk, "--names-only")
            requests += server.take_stats()["requests"]
            films = {Path(path): copy["film"] for copy in home.json("copies") for path in copy["files"]}
            unconfirmed = {film["tmdb_id"] for film in home.json("find", "is:unconfirmed")}
        for row in rows:
            path = disk / row["path"].lstrip("/")
            film: Json = next((films[place] for place in [path, *path.parents] if place in films), {})
            got, truth = film.get("tmdb_id"), int(row["tmdb_id"] or by_imdb.get(row["imdb_id"], 0))
            is_reachable, is_wrong = row["reachable"] == "yes", got not in (None, truth)
            total += 1
            reachable += is_reachable
            right += is_reachable and got == truth
            wrong += is_wrong
            unmarked += is_wrong and got not in unconfirmed
            if is_listed and (is_wrong or is_reachable and got != truth):
                print(f"{row['path']}: {film.get('title')} {film.get('year')} {got}, not {row['year']} {truth}")
    figure = f"{right / reachable:.1%} right, {wrong / total:.2%} wrong ({unmarked / total:.2%} unmarked), "
    figure += f"{requests / total:.2f} requests a film"
    is_met = right >= 0.98 * reachable and unmarked <= 0.005 * total and requests <= 3 * total
    report(f"{total:,} real paths{', results shuffled' if shuffle else ''}", figure, "98%, 0.5% unmarked, 3", is_met)
    server.control(shuffle=False)


def seconds_of_find(disk: Path) -> float:
    began = time.perf_counter()
    subprocess.run(["find", str(disk)], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def tidy_names(count: int) -> list[str]:
    films = [film for film in real_films() if film.get("release_date") and "/" not in film["title"]]
    names = list(dict.fromkeys(f"{film['title']} ({film['release_date'][:4]})" for film in films))
    return [name for name in names if len(name.encode()) < 200 and not name.startswith(".")][:count]


def seconds_of_first_scan(count: int) -> float:
    """With no token, so that the stand-in's own time does not hide the program's."""
    with fresh_home() as home:
        for name in tidy_names(count):
            make_sparse(home.folder / "Films" / name / f"{name}.mkv")
        rounds = []
        for _ in range(3):
            shutil.rmtree(home.library.parent, ignore_errors=True)
            rounds.append(home.measure("scan", "Films", "--names-only")[0])
        return min(rounds)


def growth() -> None:
    small, large = seconds_of_first_scan(1_000), seconds_of_first_scan(10_000)
    figure = f"{large / small:.1f} × ({large:.2f} s)"
    report("First scan of 10,000 files, beside one of 1,000", figure, "12 ×", large <= 12 * small)


def second_scan(server: StandIn) -> None:
    names = tidy_names(10_000)
    with fresh_home(server) as home:
        disk = home.folder / "Films"
        for name in names:
            make_sparse(disk / name / f"{name}.mkv")
        server.take_stats()
        home.run("scan", disk, "--names-only")
        each = server.take_stats()["requests"] / len(names)
        report(f"First scan of {len(names):,} files", f"{each:.2f} requests a film", "3", each <= 3)
        runs = [(home.measure("scan", "--names-only")[0], seconds_of_find(disk)) for _ in range(7)]
        expect(server.take_stats()["requests"] == 0, "a second scan made requests")
    scan, find = (statistics.median(column) for column in zip(*runs))
    figure = f"{scan / find:.1f} × `find` ({scan:.2f} s), and no request"
    report("Second scan", figure, "5 ×, or 0.5 s", scan <= max(5 * find, 0.5))


def main(parts: list[str]) -> None:
    with stand_in() as server:
        if "accuracy" in parts:
            accuracy(server, shuffle=False, is_listed="misses" in parts)
            accuracy(server, shuffle=True, is_listed=False)
        if "speed" in parts:
            second_scan(server)
    if "growth" in parts:
        growth()


if __name__ == "__main__":
    main(sys.argv[1:] or ["accuracy", "speed", "growth"])
