"""What a sync costs when a media server has nothing new, against stand-ins. An argument gives the number of films."""

import statistics
import subprocess
import sys
import time

from harness import Home, StandIn, expect, fresh_home, real_films, report, stand_in
from media_servers import Film, MediaServer, Request, media_server

ROUNDS: int = 15


def some_films(count: int) -> list[Film]:
    """Every other film has been played, each on a day of its own."""
    dated = [film for film in real_films() if film.get("release_date")][:count]
    return [
        Film(film["id"], film["title"], int(film["release_date"][:4]), index % 2 * (1_300_000_000 + index * 43_200))
        for index, film in enumerate(dated)
    ]


def seconds(command: list[str], home: Home) -> float:
    began = time.perf_counter()
    subprocess.run(command, env=home.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def curl_command(media: MediaServer, requests: list[Request]) -> list[str]:
    """One run of curl fetches all the pages, over one connection."""
    command = ["curl"]
    for request in requests:
        body = ["--data-binary", request.body] if request.body else []
        command += ["--silent", "--fail", *body, media.url + request.target, "--next"]
    return command[:-1]


def nothing_new(kind: str, media: MediaServer, server: StandIn) -> None:
    with fresh_home(server) as home:
        program = str(home.program)
        adding = [program, "source", "add", kind, media.url, "--owned", "--secret-stdin"]
        subprocess.run(adding, env=home.env, input=b"secret", capture_output=True, check=True)
        home.run("sync")
        played = sum(bool(film.played_at) for film in media.films)
        expect(len(home.json("diary")) == played, "the first sync did not log each play once")
        steps = home.json("history")
        server.take_stats()
        media.requests.clear()
        home.run("sync")
        commands = [[program, "sync"], curl_command(media, media.requests), [program, "--version"]]
        runs = [[seconds(command, home) for command in commands] for _ in range(ROUNDS)]
        expect(server.take_stats()["requests"] == 0, "a sync with nothing new asked TMDB")
        expect(home.json("history") == steps, "a sync with nothing new wrote a step for undo")
    sync, curl, start = (statistics.median(column) for column in zip(*runs))
    figure = f"{(sync - start) / curl:.1f} × curl and one start ({sync * 1000:.0f} ms), no request to TMDB, no step"
    name = f"Sync with nothing new, {kind.title()} with {len(media.films):,} films"
    report(name, figure, "3 ×", sync <= 3 * curl + start)


def main(count: int) -> None:
    with stand_in() as server, media_server(some_films(count)) as media:
        for kind in ["jellyfin", "plex", "kodi"]:
            nothing_new(kind, media, server)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5_000)
