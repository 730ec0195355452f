"""Checks that no name of ours clashes with one that a Mac has in scope.

There, all of Foundation and Darwin's old type names reach every file. This type-checks each module with Foundation,
FoundationXML and stand-ins for those names exported. It does not show that the code compiles on a Mac.
"""

import json
import tempfile
from pathlib import Path

from check_api import run, swift_build
from harness import Json

# These are the types of Darwin's MacTypes.h whose names another program might choose too.
DARWIN_TYPES: list[str] = "Size Style Point Rect Ptr Handle Fixed Fract Boolean Byte ItemCount ByteCount".split()
EXPORTS: list[str] = ["Foundation", "FoundationXML", "Glibc", "MacTypes"]


def in_order(steps: dict[str, Json]) -> list[str]:
    """Each module comes after those that it imports."""
    order: list[str] = []

    def visit(name: str) -> None:
        if name in steps and name not in order:
            for node in steps[name]["inputs"]:
                if node["name"].endswith(".swiftmodule"):
                    visit(Path(node["name"]).stem)
            order.append(name)

    visit("MoviesCLI")
    return order


def flags_of(step: Json) -> list[str]:
    flags: list[str] = []
    words = iter(step["otherArguments"])
    for word in words:
        if word in ("-module-cache-path", "-Xcc", "-package-name", "-swift-version"):
            flags += [word, next(words)]
        elif word.startswith("-I/"):
            flags.append(word)
    return flags


def main() -> None:
    plan = json.loads((swift_build("MoviesCLI") / "description.json").read_text())
    steps: dict[str, Json] = {step["moduleName"]: step for step in plan["swiftCommands"].values()}
    with tempfile.TemporaryDirectory(prefix="movies-") as name:
        folder = Path(name)

        def compile_module(module: str, *words: object) -> None:
            output = ["-emit-module", "-emit-module-path", folder / f"{module}.swiftmodule", "-I", folder]
            run("swiftc", "-module-name", module, "-whole-module-optimization", "-parse-as-library", *output, *words)

        (folder / "Types.swift").write_text("".join(f"public typealias {each} = Int\n" for each in DARWIN_TYPES))
        (folder / "Exports.swift").write_text("".join(f"@_exported import {each}\n" for each in EXPORTS))
        compile_module("MacTypes", folder / "Types.swift")
        modules = in_order(steps)
        for module in modules:
            sources = steps[module]["sources"]
            swapped = [folder / "Exports.swift" if s.endswith("Platform/Exports.swift") else s for s in sources]
            compile_module(module, *flags_of(steps[module]), *swapped)
    print(f"names: none clashes in {len(modules)} modules")


if __name__ == "__main__":
    main()
