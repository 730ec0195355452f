"""What the runs with a shared folder have in common: random edits, and a check that machines agree."""

import random
from collections import Counter

from harness import Home, Json, expect

FILMS: list[str] = ["Alien (1979)", "Aliens (1986)", "Jaws (1975)", "Heat (1995)", "Psycho (1960)"]


class Editor:
    """Edits collections at random. Each note is one word of its own, so that it can be counted."""

    def __init__(self, seed: int) -> None:
        self.chance: random.Random = random.Random(seed)
        self.count: int = 0
        self.kept: set[str] = set()

    def command(self, home: Home) -> list[object]:
        """A change that writes a new note. Tell `done` what came of it."""
        self.count += 1
        note, film = f"note{self.count}", self.chance.choice(FILMS)
        commands: list[list[object]] = [
            ["watch", film, "--note", note, "--rating", self.chance.randint(1, 5)],
            ["watch", f"Home movie {self.chance.randint(1, 3)}", "--local", "--note", note],
            ["note", film, note],
        ]
        commands += [["diary", "edit", row["id"], "--note", note] for row in home.json("diary", "--limit", 1)]
        return self.chance.choice(commands)

    def edit(self, home: Home) -> None:
        before = notes(home)
        home.run(*self.command(home))
        self.done(before, notes(home))
        home.run("list", "add", self.chance.choice(["wishlist", "Shelf"]), self.chance.choice(FILMS), "--at", 1)

    def done(self, before: list[str], after: list[str]) -> None:
        """A note that a command replaced may go. All others must last."""
        self.kept |= set(after) - set(before)
        self.kept -= set(before) - set(after)

    def expect_agreement(self, homes: list[Home]) -> None:
        first = collection(homes[0])
        expect(all(collection(home) == first for home in homes), "the machines differ")
        counts = Counter(notes(homes[0]))
        expect(bool(self.kept) and self.kept <= counts.keys(), f"lost: {self.kept - counts.keys()}")
        expect(max(counts.values()) == 1, f"doubled: {counts.most_common(3)}")


def collection(home: Home) -> Json:
    """The export, with hidden ids in the place of the numbers that are each machine's own."""
    export = home.json("export", "--format", "json")
    names = {film["id"]: film.get("uid", film["id"]) for film in export["films"]}
    films = {
        names[film["id"]]: {
            "said": [film["title"], film["rating"], film["note"]],
            "viewings": {viewing["uid"]: viewing | {"id": 0} for viewing in film["viewings"]},
        }
        for film in export["films"]
    }
    lists = {each["name"]: [names[entry["id"]] for entry in each["entries"]] for each in export["lists"]}
    return {"films": films, "lists": lists}


def notes(home: Home) -> list[str]:
    films = collection(home)["films"].values()
    texts = [film["said"][2] for film in films] + [each["note"] for film in films for each in film["viewings"].values()]
    return [paragraph for text in texts if text for paragraph in text.split("\n\n")]
