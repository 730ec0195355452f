"""Reads the manual's pages: their examples, and their links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT

FENCED_BLOCK: re.Pattern[str] = re.compile(r"^```.*?^```", re.M | re.S)
RUNS_MOVIES: re.Pattern[str] = re.compile(r"(^|\|\s*)movies(\s|$)")
OTHER_PROGRAMS: re.Pattern[str] = re.compile(r"(\w+=\S+ )*(make|tailscale|caddy|systemctl) ")
CRON_LINE: re.Pattern[str] = re.compile(r"([\d*,/-]+ ){5}")


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    command: str

    def __str__(self) -> str:
        return f"{self.page.relative_to(ROOT)}:{self.line}: {self.command}"

    @property
    def runs_movies(self) -> bool:
        return bool(RUNS_MOVIES.search(self.command))

    @property
    def is_for_another_program(self) -> bool:
        return not self.runs_movies and bool(OTHER_PROGRAMS.match(self.command) or CRON_LINE.match(self.command))


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page: Path) -> str:
    """The page with its fenced blocks blanked, so that each line keeps its number."""
    return FENCED_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), page.read_text())


def examples(page: Path) -> list[Example]:
    """Every indented line, without its comment. The architecture's diagrams are indented too, and are left out."""
    found = []
    for number, line in enumerate(prose(page).splitlines(), 1):
        if line.startswith("    ") and line.strip():
            found.append(Example(page, number, re.sub(r"\s+# .*", "", line).strip()))
    return [example for example in found if example.runs_movies or page.name != "architecture.md"]


def fenced_commands(page: Path) -> Iterator[str]:
    """Yields a fault for each command in a fenced block, where it would not be run."""
    for block in FENCED_BLOCK.findall(page.read_text()):
        for line in block.splitlines():
            if RUNS_MOVIES.search(line.strip().removeprefix("$ ")):
                yield f"{page.relative_to(ROOT)}: indent this example, so that it is run: {line}"


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{page.relative_to(ROOT)}: {link} leads to no file"
        elif anchor and anchor not in anchors(target):
            yield f"{page.relative_to(ROOT)}: {link} leads to no heading"
