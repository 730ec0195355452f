"""What the web app costs with 10,000 films: its answers beside one start of the program, its load and its memory."""

import http.client
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import PROGRAM, Home, expect, report
from libraries import REAL, library
from server import Server, serving

REQUESTS: int = 50_000
SEARCHES: list[str] = ["alien", "godfather", "kubrick", "star+wars", "amelie"]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def start(program: Path) -> float:
    return seconds(lambda: subprocess.run([program, "--version"], stdout=subprocess.DEVNULL, check=True))


def get(connection: http.client.HTTPConnection, path: str, headers: dict[str, str]) -> bytes:
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    expect(response.status == 200, f"{path} gave {response.status}")
    return response.read()


def megabytes(server: Server) -> float:
    return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def answers(server: Server, cookie: dict[str, str], films: list[str]) -> None:
    connection = server.connect()
    rounds = []
    for number in range(200):
        paths = [f"/film?id={films[number]}", f"/search?part=own&q={SEARCHES[number % len(SEARCHES)]}", "/"]
        rounds.append([start(PROGRAM)] + [seconds(lambda: get(connection, path, cookie)) for path in paths])
    version, film, search, home = (statistics.median(column) for column in zip(*rounds))
    for name, taken in [("A film's page", film), ("A search of your own films", search)]:
        report(name, f"{taken * 1000:.1f} ms, {taken / version:.2f} × `--version`", "1 ×", taken < version)
    size = sum(len(get(connection, path, cookie)) for path in ["/", "/app.css", "/app.js", "/icon.png"]) / 1000
    report("The home page, with its styles and script", f"{size:.0f} kB, in {home * 1000:.1f} ms", "150 kB", size < 150)
    report("The list of films for offline use", f"{len(get(connection, '/films', cookie)) / 1000:.0f} kB")


def load(server: Server, cookie: dict[str, str], films: list[str]) -> None:
    """Any answer but the right one ends the benchmark."""
    token = {"Authorization": "Bearer " + server.home.run("serve", "token", "writer").strip()}

    def read(count: int, client: int) -> None:
        connection = server.connect()
        for number in range(count):
            film, words = films[(client * count + number) % len(films)], SEARCHES[number % len(SEARCHES)]
            get(connection, f"/film?id={film}" if number % 4 else f"/search?part=own&q={words}", cookie)

    def write(count: int) -> None:
        connection = server.connect()
        for film in films[:count]:
            connection.request("POST", "/api/viewings", json.dumps({"film": film, "rating": 3}), token)
            response = connection.getresponse()
            response.read()
            expect(response.status == 201, f"a write gave {response.status}")

    sizes = []
    with ThreadPoolExecutor(21) as pool:
        for _ in range(5):
            work = [pool.submit(read, REQUESTS // 100, client) for client in range(20)] + [pool.submit(write, 60)]
            for each in work:
                each.result()
            sizes.append(megabytes(server))
    report("20 clients reading and one writing", f"{REQUESTS:,} reads and 300 writes; none failed", "none")
    figure = f"{sizes[0]:.0f} MB after 10,000 requests, and {sizes[-1]:.0f} MB after {REQUESTS:,}"
    report("Memory", figure, "flat", sizes[-1] <= sizes[0] * 1.1)


def starting() -> None:
    released = os.environ.get("MOVIES_RELEASED_PROGRAM")
    if released:
        pairs = [(start(PROGRAM), start(Path(released))) for _ in range(400)]
        now, before = statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)
        report("`--version`", f"{now / before:.2f} × the last release's", "1.1 ×", now <= before * 1.1)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="movies-") as folder:
        home = Home(Path(folder))
        home.library.parent.mkdir(parents=True)
        shutil.copy(library(REAL).library, home.library)
        films = [line.split("\t")[0] for line in home.run("find").splitlines()]
        with serving(home) as server:
            cookie = server.cookie()
            answers(server, cookie, films[::7])
            load(server, cookie, films)
    starting()


if __name__ == "__main__":
    main()
