"""How often the order by taste is right, for MovieLens members' later ratings."""

from collections import defaultdict
from itertools import combinations
from statistics import mean

from harness import fresh_home, read_csv, reference, report, stand_in, write_csv


def right_pairs(order: list[int], stars: dict[int, float]) -> float:
    pairs = [(stars[first], stars[second]) for first, second in combinations(order, 2) if stars[first] != stars[second]]
    return mean(first > second for first, second in pairs)


def main() -> None:
    members: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: {"known": {}, "later": {}})
    for row in read_csv(reference() / "taste/ratings.csv"):
        members[row["member"]][row["part"]][int(row["tmdb_id"])] = float(row["stars"])
    scores: dict[str, list[float]] = {"taste": [], "score": []}
    with stand_in() as server, fresh_home(server) as home:
        for parts in members.values():
            home.run("import", write_csv(home.folder / "known.csv", ["tmdbID", "Rating"], parts["known"].items()))
            home.run("import", write_csv(home.folder / "wishlist.csv", ["tmdbID"], [[film] for film in parts["later"]]))
            for key, results in scores.items():
                order = [film["tmdb_id"] for film in home.json("list", "show", "wishlist", "--sort", key)]
                results.append(right_pairs(order, parts["later"]))
            # The next member starts with no collection, and with the cache warm.
            home.run("undo")
            home.run("undo")
    taste = mean(scores["taste"])
    figure = f"{taste:.1%} of pairs right; TMDB's score gets {mean(scores['score']):.1%}"
    report(f"`--sort taste`, {len(members)} members", figure, "70%", taste >= 0.7)


if __name__ == "__main__":
    main()
