"""Shows that nothing is lost: kills, crowds, bad disks and a faulty TMDB. All of it stays on loopback.

`--quick` is the seeded form that CI runs. The parts that need the stand-in are skipped without it.
"""

import os
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import torture_folder
from harness import PROGRAM, ROOT, Home, StandIn, expect, fresh_home, real_films, stand_in, write_csv
from terminal import Browser

QUICK: bool = "--quick" in sys.argv
FAULTS: list[str] = ["500", "html502", "429", "reset", "truncate", "stall", "garbage", "bare-gzip"]
NOBODY: int = 65_534
chance: random.Random = random.Random(1)


def collection(home: Home) -> str:
    """What the user has, after SQLite's own check of the file."""
    text = home.run("export", "--format", "csv") + home.run("list")
    with closing(sqlite3.connect(home.library)) as database:
        expect(database.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the integrity check")
    return text


@contextmanager
def copy_of(home: Home) -> Iterator[Home]:
    with fresh_home() as copy:
        shutil.copytree(home.library.parent, copy.library.parent)
        yield copy


def diary(home: Home, name: str, rows: int) -> Path:
    table = [(f"{name} {number}", 2000, number % 5 + 1, f"2020-01-{number % 28 + 1:02}") for number in range(rows)]
    return write_csv(home.folder / f"{name}.csv", ["Title", "Year", "Rating", "WatchedDate"], table)


def killed(home: Home, words: list[object], within: float) -> bool:
    """Returns whether it reported success first."""
    process = home.start(*words)
    time.sleep(chance.uniform(0.2, 1.1) * within)
    process.kill()
    out, err = process.communicate()
    expect(process.returncode in (0, -9), (words, err))
    return process.returncode == 0 or bool(out)


def kill_once(home: Home, words: list[object]) -> str:
    """A copy shows what the collection was and what the whole change gives. Nothing else may come of it."""
    with copy_of(home) as copy:
        before = collection(copy)
    with copy_of(home) as copy:
        began = time.perf_counter()
        copy.run(*words)
        seconds, whole = time.perf_counter() - began, collection(copy)
    was_reported = killed(home, words, seconds)
    after = collection(home)
    expect(after == whole or after == before and not was_reported, words)
    return "reported" if was_reported else "none of it" if after == before else "all of it, unreported"


def kill_sync(home: Home, server: StandIn, film: int) -> str:
    """TMDB gains one film and the library another, and both must end up with both."""
    session = {"session_id": "login-request1", "api_key": "0" * 32}
    query = "&".join(f"{name}={value}" for name, value in session.items())
    server.call("POST", f"/3/account/1/watchlist?{query}", {"media_type": "movie", "media_id": film, "watchlist": True})
    home.run("list", "add", "liked", f"tmdb:{film}")
    before = collection(home)
    was_reported = killed(home, ["sync"], 0.25 if film % 2 else 0.08)
    after = collection(home)
    home.run("sync")
    whole = collection(home)
    expect(after == whole or after == before and not was_reported, "sync")
    favourites = server.call("GET", f"/3/account/1/favorite/movies?{query}")["total_results"]
    counts = {row["name"]: row["count"] for row in home.json("list")}
    expect(favourites == counts["liked"] == counts["wishlist"] and whole != before, (favourites, counts))
    return "reported" if was_reported else "none of it" if after == before else "all of it, unreported"


def kills(server: StandIn | None) -> None:
    outcomes: Counter[str] = Counter()
    with fresh_home() as home, fresh_home(server) as syncing:
        home.run("import", diary(home, "first", 60))
        home.run("backup", home.folder / "backup.json")
        films = [film["id"] for film in real_films()[:200]] if server else []
        if server:
            link = syncing.start("sync", "link")
            assert link.stdout
            server.call("GET", "/authenticate/" + link.stdout.readline().strip().rsplit("/")[-1])
            link.communicate()
        for number in range(60 if QUICK else 1002):
            commands: list[list[object]] = [
                ["list", "add", f"List {number % 7}", "Alien", "Aliens", f"local:{number % 60 + 1}"],
                ["import", diary(home, f"more{number}", 80)],
                ["undo"],
                ["restore", home.folder / "backup.json"],
            ]
            if number % 6 < 4:
                outcomes[kill_once(home, commands[number % 6])] += 1
                if home.json("find", "title:first", "--limit", "1") == []:
                    home.run("restore", home.folder / "backup.json")
            elif number % 6 == 4 and server:
                outcomes[kill_sync(syncing, server, films.pop())] += 1
            else:
                with fresh_home() as old:
                    old.library.parent.mkdir(parents=True)
                    shutil.copy(ROOT / "Tests/Fixtures/formats/1/library.sqlite", old.library)
                    outcomes[kill_once(old, ["list", "add", "Migrated", "Jaws"])] += 1
        home.run("doctor")
    expect(outcomes["none of it"] > 0, "no kill came early enough to test anything")
    print(f"{outcomes.total()} kills: {dict(outcomes)}")


def crowd() -> None:
    changes = 160 if QUICK else 2000
    with fresh_home() as home:
        browser = Browser(home)
        browser.wait_for(b"Welcome")
        os.write(browser.terminal, b":wishlist\r")

        def change(number: int) -> None:
            command = ["watch"] if number % 2 else ["list", "add", "wishlist" if number % 4 else "Crowd"]
            home.run(*command, f"Film {number}", "--local")

        with ThreadPoolExecutor(16) as pool:
            runs = [pool.submit(change, number) for number in range(changes)]
            while not all(run.done() for run in runs):
                browser.drain(0.1)
        for run in runs:
            run.result()
        browser.drain(1)
        os.write(browser.terminal, b"\x0c")
        browser.wait_for(f"0 of {changes // 4} seen".encode())
        expect(
            browser.quit() == 0 and len(home.json("find")) == changes and len(home.json("diary")) == changes // 2,
            "the crowd",
        )
        collection(home)
    print(f"{changes} changes from 16 processes beside a browser: none lost or refused")


def restricted(home: Home, *words: object, size_limit: int | None = None) -> "subprocess.CompletedProcess[str]":
    """Not as root, whom permissions do not stop."""

    def limit() -> None:
        if size_limit is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit))

    command = [str(home.folder / "movies"), *map(str, words)]
    user = NOBODY if os.getuid() == 0 else None
    return subprocess.run(command, env=home.env, capture_output=True, text=True, preexec_fn=limit, user=user)


def refused(result: "subprocess.CompletedProcess[str]", words: str) -> None:
    expect(result.returncode == 1 and words in result.stderr, result)


def bad_disks(server: StandIn | None) -> None:
    with fresh_home(server) as home:
        shutil.copy(PROGRAM, home.folder / "movies")
        home.folder.chmod(0o777)
        rows = diary(home, "many", 3000)
        expect(restricted(home, "list", "add", "Space", "Alien").returncode == 0, "setting up")
        before = collection(home)

        # A limit on the size of files fails a write at the same calls as a full disk does.
        for size in (0, 40_000, 400_000):
            refused(restricted(home, "import", rows, "--offline", size_limit=size), "disk")
            expect(
                "Alien" in restricted(home, "list", "show", "Space", size_limit=size).stdout, "reading on a full disk"
            )
            expect(collection(home) == before, "a full disk")

        for folder_mode in (0o700, 0o500):
            home.library.chmod(0o400)
            home.library.parent.chmod(folder_mode)
            refused(restricted(home, "rate", "Alien", "5"), "read-only")
            for reading in (["list", "show", "Space"], ["search", "alien"], ["show", "Alien"], ["find"]):
                expect("Alien" in restricted(home, *reading).stdout, reading)
            home.library.parent.chmod(0o700)
            home.library.chmod(0o600)
            expect(collection(home) == before, "a read-only library")

        home.env["XDG_CACHE_HOME"] = "/proc/none"
        expect(restricted(home, "list", "add", "Space", "Aliens").returncode == 0, "an unwritable cache")
        del home.env["HOME"], home.env["XDG_CACHE_HOME"]
        refused(restricted(home, "list"), "HOME")
        expect(restricted(home, "list", "add", "Space", "Jaws", "--library", home.library).returncode == 0, "no HOME")
    print("a full disk, a read-only library, an unwritable cache and no HOME: nothing lost")


def bad_folders() -> None:
    with fresh_home() as home:
        shutil.copy(PROGRAM, home.folder / "movies")
        home.folder.chmod(0o777)
        folder = home.folder / "Sync"
        for words in (["rate", "Alien", "4"], ["sync", "folder", str(folder)]):
            expect(restricted(home, *words).returncode == 0, "setting up")
        (folder / "changes").chmod(0o500)
        for words in (["rate", "Alien", "5"], ["sync"], ["doctor"]):
            result = restricted(home, *words)
            expect(result.returncode == 0, result)
            expect(words[0] == "rate" or "1 change is waiting" in result.stdout + result.stderr, result)
        (folder / "changes").chmod(0o700)

        # The file is past the limit on its size, as on a full disk.
        expect(restricted(home, "note", "Alien", "A long note. " * 9000).returncode == 0, "a long note")
        shutil.rmtree(folder / "changes")
        result = restricted(home, "sync", size_limit=100_000)
        expect("waiting" in result.stderr and not list(folder.glob("changes/.*")), result)
        expect(restricted(home, "sync").returncode == 0 and len(list(folder.glob("changes/*"))) == 3, "a full folder")
    print("a shared folder that is read-only or full: the changes wait, and go later")


def faulty_tmdb(server: StandIn) -> None:
    films = random.Random(2).sample(real_films()[:20_000], 20 if QUICK else 150)
    rows = [(film["title"], film.get("release_date", "")[:4], film["id"] if film["id"] % 2 else "") for film in films]

    def imported() -> str:
        with fresh_home(server) as home:
            home.run("import", write_csv(home.folder / "seen.csv", ["Title", "Year", "tmdbID"], rows))
            return collection(home)

    clean = imported()
    for faults in [FAULTS] + ([] if QUICK else [[fault] for fault in FAULTS]):
        server.control(faults=faults, every=5)
        expect(imported() == clean, f"an import with {faults}")

    slowest = 0.0
    commands = [
        ["search", "alien"],
        ["list", "add", "Space", "Aliens"],
        ["show", "tmdb:5"],
        ["refresh", "--posters"],
        ["browse", "popular"],
    ]
    for fault in ["stall", "garbage", "bare-gzip"] if QUICK else FAULTS:
        with fresh_home(server) as home:
            server.control(faults=[])
            home.run("list", "add", "Space", "Alien")
            server.control(faults=[fault], every=1)
            began = time.perf_counter()
            for words, process in [(words, home.start(*words)) for words in commands]:
                out, err = process.communicate()
                expect(
                    process.returncode == 0 and bool(out or err) or process.returncode == 4 and "TMDB" in err,
                    (fault, words, err),
                )
            slowest = max(slowest, time.perf_counter() - began)
    server.control(faults=[])
    # Only the full run is meant for a quiet machine, so only it judges the time.
    expect(QUICK or slowest < 15, f"{slowest:.0f} s to give up")
    print(f"TMDB's faults: imports agree at one in five; on every request, an answer within {slowest:.0f} s")


def main() -> None:
    with ExitStack() as stack:
        server = stack.enter_context(stand_in()) if os.environ.get("MOVIES_REFERENCE_DATA") else None
        parts: list[Callable[[], None]] = [lambda: bad_disks(server), crowd, lambda: kills(server)]
        parts += [bad_folders, torture_folder.hanging, lambda: torture_folder.kills(60 if QUICK else 600)]
        for part in parts:
            part()
        if server:
            faulty_tmdb(server)
        else:
            print("skipped without MOVIES_REFERENCE_DATA: kills during a sync, and TMDB's faults")


if __name__ == "__main__":
    main()
