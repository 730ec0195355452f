"""What the benchmarks and the torture runs share: the stand-in, and homes to run the program in."""

import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parents[2]
PROGRAM: Path = Path(os.environ.get("MOVIES_PROGRAM", ROOT / ".build/release/movies")).resolve()
Json = dict[str, Any]


def expect(holds: bool, fault: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


def reference() -> Path:
    folder = os.environ.get("MOVIES_REFERENCE_DATA")
    if not folder:
        sys.exit("Set MOVIES_REFERENCE_DATA to the folder that holds the TMDB stand-in.")
    return Path(folder).resolve()


def real_films() -> list[Json]:
    """The stand-in's films, the most voted first."""
    with gzip.open(reference() / "tmdb/data/films.jsonl.gz", "rt", encoding="utf-8") as lines:
        return sorted(map(json.loads, lines), key=lambda film: -int(film.get("vote_count", 0)))


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)
    return path


class StandIn:
    def __init__(self, url: str) -> None:
        self.url: str = url

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        request = urllib.request.Request(self.url.removesuffix("/3") + path, json.dumps(body or {}).encode())
        request.method = method
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            answer: Json = json.load(response)
        return answer

    def control(self, **settings: object) -> None:
        self.call("POST", "/_control", settings)

    def take_stats(self) -> Json:
        return self.call("DELETE", "/_stats")


@contextmanager
def stand_in() -> Iterator[StandIn]:
    command = [sys.executable, "-B", str(reference() / "tmdb/standin")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield StandIn(server.stdout.readline().strip())
        finally:
            server.kill()


class Home:
    """A user of their own. Without a stand-in they have no token."""

    def __init__(self, folder: Path, server: StandIn | None = None, program: Path = PROGRAM) -> None:
        self.folder: Path = folder
        self.program: Path = program
        self.library: Path = folder / ".local/share/movies/library.sqlite"
        self.env: dict[str, str] = {"HOME": str(folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.env["BROWSER"] = "false"
        if server:
            self.env |= {"MOVIES_TMDB_URL": server.url, "MOVIES_TMDB_TOKEN": "eyJ.stand.in", "MOVIES_TMDB_RATE": "0"}
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, *words: object) -> "subprocess.Popen[str]":
        command = [str(self.program), *map(str, words)]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True
        )

    def run(self, *words: object) -> str:
        process = self.start(*words)
        out, err = process.communicate()
        if process.returncode:
            raise RuntimeError(f"movies {words} gave {process.returncode}: {err}")
        return out

    def json(self, *words: object) -> Any:
        return json.loads(self.run(*words, "--json"))

    def measure(self, *words: object) -> tuple[float, float]:
        """Seconds and peak megabytes. GNU time measures, since a child of this process would count our memory."""
        report = self.folder / "peak"
        command = ["/usr/bin/time", "-f", "%M", "-o", str(report), str(self.program), *map(str, words)]
        began = time.perf_counter()
        quiet = subprocess.DEVNULL
        subprocess.run(command, cwd=self.folder, env=self.env, stdout=quiet, stderr=quiet, check=True)
        return time.perf_counter() - began, int(report.read_text()) / 1024


@contextmanager
def fresh_home(server: StandIn | None = None) -> Iterator[Home]:
    with tempfile.TemporaryDirectory(prefix="movies-") as folder:
        yield Home(Path(folder), server)


def report(name: str, figure: str, goal: str = "", is_met: bool = True) -> bool:
    """Prints a row of a Markdown table."""
    print(f"| {name} | {figure} | {goal}{'' if is_met else ' **missed**'} |", flush=True)
    return is_met
