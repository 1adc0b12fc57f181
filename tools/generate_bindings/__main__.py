"""Writes the declarations that follow from talus.h. They are committed, so that users need no generator."""

import argparse
import pathlib
import sys

import csharp
import no_graphics
import python
from header import read_header

ROOT = pathlib.Path(__file__).resolve().parents[2]
WRITERS = {
    "bindings/csharp/Native.cs": csharp.functions,
    "bindings/csharp/Structs.cs": csharp.structs,
    "bindings/python/talus/_functions.py": python.functions,
    "bindings/python/talus/structs.py": python.structs,
    "src/c/no_graphics.cpp": no_graphics.functions,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang", default="clang-19", help="the compiler that parses the header")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    options = parser.parse_args()

    header = read_header(ROOT / "include/talus/talus.h", options.clang)
    texts = {ROOT / name: "".join(f"{line}\n" for line in write(header)) for name, write in WRITERS.items()}
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text("utf-8") != text]
    if options.check and stale:
        sys.exit(f"talus.h does not match {', '.join(path.name for path in stale)}; run ./dev bindings")
    for path in stale:
        path.write_text(texts[path], "utf-8", newline="\n")


main()
