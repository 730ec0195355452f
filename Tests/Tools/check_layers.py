"""Checks that the core's folders form no cycle: each must compile with only those before it."""

from pathlib import Path

from check_api import LIBRARY, build, run
from harness import ROOT, expect

CORE: Path = ROOT / "Sources" / LIBRARY
ORDER: list[str] = ["Text", "Models", "Settings", "QueryLanguage", "State", "Storage", "Query", "TMDB", "Posters"]


def main() -> None:
    folders = sorted(path.name for path in CORE.iterdir() if path.is_dir())
    expect(folders == sorted(ORDER), f"give each of {folders} its place in ORDER")
    flags = [*build(), "-module-name", LIBRARY, "-package-name", package_name(), "-swift-version", "6"]
    files = sorted(CORE.glob("*.swift"))
    for folder in ORDER:
        files += sorted((CORE / folder).rglob("*.swift"))
        run("swiftc", "-typecheck", "-whole-module-optimization", *flags, *files)
    print(f"layers: {' < '.join(ORDER)}")


def package_name() -> str:
    """As SwiftPM derives it from the checkout's folder, so that `package` declarations of other targets are seen."""
    return "".join(letter if letter.isalnum() else "_" for letter in ROOT.name.lower())


if __name__ == "__main__":
    main()
