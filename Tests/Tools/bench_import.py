"""How well and how fast imports match, against the stand-in."""

import random
import sys
import time

from harness import StandIn, fresh_home, read_csv, real_films, reference, report, stand_in, write_csv


def accuracy(server: StandIn, name: str, shuffle: bool, exact_year: bool) -> None:
    rows = read_csv(reference() / "matching" / f"{name}.csv")
    server.control(shuffle=shuffle, exact_year=exact_year)
    with fresh_home(server) as home:
        # Each row's number rides along as its note, to find where the row went.
        table = [(row["title"], row["year"], f"<{number}>") for number, row in enumerate(rows)]
        server.take_stats()
        home.run("import", write_csv(home.folder / "rows.csv", ["Title", "Year", "Review"], table), "--list", "seen")
        requests = server.take_stats()["requests"] / len(rows)
        films = home.json("list", "show", "seen")
        unconfirmed = {film["tmdb_id"] for film in home.json("find", "is:unconfirmed")}
    got = {int(mark.strip("<>")): film["tmdb_id"] for film in films for mark in film["note"].split()}
    truth = [int(row.get("tmdb_id", 0)) for row in rows]
    findable = [number for number, row in enumerate(rows) if row.get("in_standin") == "yes"]
    matches = [number for number in got if got[number] is not None]
    mistakes = [number for number in matches if got[number] != truth[number]]
    wrong = len(mistakes) / len(rows)
    unmarked = sum(got[number] not in unconfirmed for number in mistakes) / len(rows)
    marked = sum(got[number] in unconfirmed for number in matches) / max(1, len(matches))
    right = sum(got[number] == truth[number] for number in findable) / len(findable) if findable else 1
    figure = f"{right:.2%} right, " if findable else ""
    figure += f"{wrong:.2%} wrong, {unmarked:.2%} wrong and unmarked, {marked:.1%} of matches marked, "
    figure += f"{requests:.2f} requests a row"
    label = f"{name}.csv, {len(rows):,} rows{', shuffled' if shuffle else ''}{', exact year' if exact_year else ''}"
    if findable:
        is_met = right >= 0.99 and wrong <= 0.004 and unmarked <= 0.0015 and marked <= 0.08 and requests <= 2.5
        report(label, figure, "99%, 0.4%, 0.15%, 8%, 2.5", is_met)
    else:
        report(label, figure)


def pace(server: StandIn) -> None:
    films = random.Random(1).sample([film for film in real_films() if "imdb_id" in film], 600)
    server.control(latency=100, rate=40)
    for column, field, budget in [("imdbID", "imdb_id", 1.2), ("Title", "title", 2.5)]:
        with fresh_home(server) as home:
            del home.env["MOVIES_TMDB_RATE"]
            rows = [(film[field], film.get("release_date", "")[:4]) for film in films]
            time.sleep(1)  # The last run's requests would still count against the limit.
            server.take_stats()
            seconds, _ = home.measure("import", write_csv(home.folder / "seen.csv", [column, "Year"], rows))
        stats = server.take_stats()
        share, throttled = stats["requests"] / seconds / 40, stats["throttled"] / stats["requests"]
        each = stats["requests"] / len(films)
        figure = f"{share:.0%} of the limit, {throttled:.1%} throttled, {each:.2f} requests a film"
        report(
            f"600 films by {column}",
            figure,
            f"85%, 1%, {budget}",
            share >= 0.85 and throttled < 0.01 and each <= budget,
        )
    server.control(latency=0, rate=0)


def growth() -> None:
    """With no token, so that the program's own work is all that is measured."""
    costs = []
    for count in (10_000, 100_000):
        rows = [
            (f"Made-up film {n}", 1950 + n % 70, 1 + n % 5, f"{2000 + n % 25}-01-{1 + n % 28:02}") for n in range(count)
        ]
        with fresh_home() as home:
            costs.append(
                home.measure(
                    "import", write_csv(home.folder / "d.csv", ["Title", "Year", "Rating", "WatchedDate"], rows)
                )
            )
    (time_1, memory_1), (time_10, memory_10) = costs
    figure = (
        f"time {time_10 / time_1:.1f} × ({time_10:.0f} s), memory {memory_10 / memory_1:.1f} × ({memory_10:.0f} MB)"
    )
    report("100,000 rows against 10,000", figure, "linear", time_10 <= 12 * time_1 and memory_10 <= 12 * memory_1)


def main(parts: list[str]) -> None:
    with stand_in() as server:
        if "accuracy" in parts:
            accuracy(server, "letterboxd", shuffle=False, exact_year=False)
            accuracy(server, "letterboxd", shuffle=True, exact_year=False)
            accuracy(server, "letterboxd", shuffle=False, exact_year=True)
            accuracy(server, "criticker", shuffle=True, exact_year=False)
            accuracy(server, "television", shuffle=True, exact_year=False)
        if "pace" in parts:
            pace(server)
    if "growth" in parts:
        growth()


if __name__ == "__main__":
    main(sys.argv[1:] or ["accuracy", "pace", "growth"])
