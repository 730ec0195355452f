"""Checks that the library keeps the public API of every release, and that all of it has doc comments."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from harness import ROOT, Json, expect

BASELINES: Path = ROOT / "Tests/Fixtures/interface"
LIBRARY: str = "MovieSwiftCore"
REEXPORTED: str = "Redux"
# The manual never showed these names, and the changelog says what took their place.
WITHDRAWN: list[str] = ["OtherAction"]
# The compiler adds these by itself, and lists them or not by where a type's other conformances are written.
IMPLICIT: set[str] = {"Swift.Copyable", "Swift.Escapable", "Swift.SendableMetatype"}


def run(*words: object) -> str:
    result = subprocess.run(list(map(str, words)), cwd=ROOT, capture_output=True, text=True)
    expect(result.returncode == 0, f"{words}\n{result.stdout}{result.stderr}")
    return result.stdout


def swift_build(target: str) -> Path:
    """Brings a target's debug build up to date, and returns that build's folder."""
    command = ["swift", "build", *shlex.split(os.environ.get("BUILD_FLAGS", ""))]
    run(*command, "--target", target)
    return Path(run(*command, "--show-bin-path").strip())


def build() -> list[str]:
    """Returns the flags that load the library's modules, as the build itself has them."""
    plan = json.loads((swift_build(LIBRARY) / "description.json").read_text())
    step = next(step for step in plan["swiftCommands"].values() if step["moduleName"] == LIBRARY)
    flags = ["-I", step["importPath"]]
    words = iter(step["otherArguments"])
    for word in words:
        if word in ("-target", "-sdk", "-module-cache-path", "-I", "-Xcc"):
            flags += [word, next(words)]
        elif word.startswith("-I/"):
            flags.append(word)
    return flags


def constraints(items: Iterable[Json]) -> set[str]:
    return {f"{item['lhs']} {'==' if item['kind'] == 'sameType' else ':'} {item['rhs']}" for item in items}


def declaration(symbol: Json) -> str:
    return " ".join("".join(part["spelling"] for part in symbol["declarationFragments"]).split())


class Module:
    """What the toolchain shows of a module to a program outside the package. That leaves out all that is `package`,
    and with it the conformances to `package` protocols."""

    def __init__(self, name: str, flags: list[str]) -> None:
        with tempfile.TemporaryDirectory(prefix="movies-") as folder:
            run(
                "swift-symbolgraph-extract",
                *["-module-name", name, "-output-dir", folder, "-minimum-access-level", "public", *flags],
                *["-skip-synthesized-members", "-skip-inherited-docs", "-emit-extension-block-symbols"],
            )
            graphs = [json.loads(file.read_text()) for file in Path(folder).glob("*.symbols.json")]
        self.name: str = name
        self.symbols: dict[str, Json] = {s["identifier"]["precise"]: s for graph in graphs for s in graph["symbols"]}
        self.links: list[Json] = [link for graph in graphs for link in graph["relationships"]]
        expect(any("location" in symbol for symbol in self.symbols.values()), f"{name} shows nothing from its source")

    def declared(self) -> Iterator[tuple[str, Json]]:
        return ((key, s) for key, s in self.symbols.items() if s["kind"]["identifier"] != "swift.extension")

    def owner(self, path: list[str], conditions: Iterable[Json]) -> str:
        """Leaves out the conditions that the type itself sets, so that a member may move to an extension and back."""
        extra = constraints(conditions)
        for _, symbol in self.declared():
            if symbol["pathComponents"] == path:
                extra -= constraints(symbol.get("swiftGenerics", {}).get("constraints", []))
        return ".".join([self.name, *path]) + (f" where {', '.join(sorted(extra))}" if extra else "")

    def lines(self) -> Iterator[str]:
        required = {link["source"] for link in self.links if link["kind"] == "requirementOf"}
        for key, symbol in self.declared():
            owner = self.owner(symbol["pathComponents"][:-1], symbol.get("swiftExtension", {}).get("constraints", []))
            yield f"{owner}: {'requires' if key in required else symbol['accessLevel']} {declaration(symbol)}"
        for link in self.links:
            verb = {"conformsTo": "conforms to", "inheritsFrom": "inherits from"}.get(link["kind"])
            if verb and link["source"] in self.symbols:
                ours = self.symbols.get(link["target"])
                target = ".".join([self.name, *ours["pathComponents"]]) if ours else link["targetFallback"]
                owner = self.owner(self.symbols[link["source"]]["pathComponents"], link.get("swiftConstraints", []))
                if target not in IMPLICIT:
                    yield f"{owner}: {verb} {target}"

    def undocumented(self) -> Iterator[tuple[str, int, str]]:
        """What the compiler synthesizes has no place in the source."""
        for _, symbol in self.declared():
            comment = symbol.get("docComment", {}).get("lines", [])
            if "location" in symbol and not any(line["text"].strip() for line in comment):
                file = os.path.relpath(unquote(symbol["location"]["uri"].removeprefix("file://")), ROOT)
                yield file, symbol["location"]["position"]["line"] + 1, ".".join(symbol["pathComponents"])


def is_withdrawn(line: str) -> bool:
    return any(name in line for name in WITHDRAWN)


def keeps(baseline: Path, api: set[str]) -> bool:
    released = baseline.read_text(encoding="utf-8").splitlines()
    expect(bool(released), f"{baseline.name} is empty")
    lost, added = [line for line in released if line not in api and not is_withdrawn(line)], sorted(
        api.difference(released)
    )
    if not lost:
        kept = sum(line in api for line in released)
        print(f"compatibility: {kept} lines of {baseline.name} hold, and {len(added)} are new")
        return True
    print(f"FAILED: compatibility: {len(lost)} of the lines of {baseline.name} were removed or changed")
    for line in lost:
        print(f"  was {line}")
        for successor in added:
            if heading(successor) == heading(line):
                print(f"  now {successor}")
    return False


def heading(line: str) -> str:
    """A line up to the end of the declaration's name."""
    name = re.search(r"\b(init|subscript|(case|func|let|var|typealias|struct|enum|class|protocol) [^\s(<:]+)", line)
    return line[: name.end()] if name else line


def documented(modules: list[Module]) -> bool:
    offenders = sorted(offender for module in modules for offender in module.undocumented())
    if not offenders:
        print("doc comments: every public declaration has one")
        return True
    print(f"FAILED: doc comments: {len(offenders)} of the public declarations have none")
    for file, line, name in offenders:
        print(f"  {file}:{line}: {name}")
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", metavar="NAME", help="write the present API to api-NAME.txt, for a new release")
    name = parser.parse_args().record
    record = BASELINES / f"api-{name}.txt"
    baselines = sorted(BASELINES.glob("api-*.txt"))
    if name is None:
        expect(bool(baselines), f"there is no api-*.txt in {BASELINES.relative_to(ROOT)}")
    else:
        expect(bool(re.fullmatch(r"[\w.+-]+", name)), "a release's name holds only letters, digits and . _ + -")
        expect(not record.exists(), f"{record.name} exists, and a released baseline is never rewritten")

    flags = build()
    modules = [Module(LIBRARY, flags), Module(REEXPORTED, flags)]
    api = {line for module in modules for line in module.lines()}
    whole = Module(LIBRARY, [*flags, f"-experimental-allowed-reexported-modules={REEXPORTED}"])
    if modules[1].symbols.keys() <= whole.symbols.keys():
        api.add(f"{LIBRARY}: @_exported import {REEXPORTED}")

    if name is None:
        results = [keeps(baseline, api) for baseline in baselines] + [documented(modules)]
        sys.exit(0 if all(results) else 1)
    BASELINES.mkdir(parents=True, exist_ok=True)
    with record.open("x", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in sorted(api, key=lambda line: line.split(": ", 1)))
    print(f"recorded {len(api)} lines in {record.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
