"""Finds reads that only `?:`, `&&` or `||` guards.

HLSL evaluates every operand of those, so `tile < 0 ? 0 : rows[tile]` reads `rows[-1]`. This reports any such
operand that indexes with a variable, loads a texel, or calls a function that does either. Use `if`, or clamp the
index and read on a line of its own.

usage: check_guards.py FOLDER
"""
import re
import sys
from pathlib import Path

OPENERS, CLOSERS = set("([{"), set(")]}")
# What ends the operands to the right of each operator, unless it is within brackets.
ENDS = {"?": {";", ","}, "||": {";", ",", "?", ":"}, "&&": {";", ",", "?", ":", "||"}}


def tokens_of(source: str) -> list[re.Match[str]]:
    """Comments, directives and attributes are blanked, so that places stay as they were."""
    code = re.sub(r"//.*|^#.*|^ *\[.*\]$", lambda found: " " * len(found[0]), source, flags=re.MULTILINE)
    return list(re.finditer(r"\w+|&&|\|\||\S", code))


def up_to(words: list[str], start: int, ends: set[str]) -> list[str]:
    """From `start` to one of `ends`, or to the bracket that closes around it."""
    depth = 0
    for index in range(start, len(words)):
        depth += (words[index] in OPENERS) - (words[index] in CLOSERS)
        if depth < 0 or (depth == 0 and words[index] in ends):
            return words[start:index]
    return words[start:]


def functions_in(words: list[str]) -> list[tuple[str, list[str]]]:
    """Each one's name and body."""
    functions = []
    for index in range(1, len(words) - 1):
        if words[index + 1] == "(" and words[index - 1].isidentifier() and words[index] not in ("if", "for", "while"):
            after = index + 3 + len(up_to(words, index + 2, set()))
            if words[after:after + 1] == ["{"]:
                functions.append((words[index], up_to(words, after + 1, set())))
    return functions


def first_read(words: list[str], readers: set[str], constants: set[str]) -> str | None:
    for index, (word, following) in enumerate(zip(words, words[1:])):
        if following == "(" and word in readers:
            return word
        if following == "[" and any(part.isidentifier() and part not in constants
                                    for part in up_to(words, index + 2, set())):
            return word
    return None


def faults_in(sources: dict[str, str]) -> list[str]:
    tokens = {name: tokens_of(source) for name, source in sources.items()}
    words = {name: [token[0] for token in found] for name, found in tokens.items()}
    constants = set(re.findall(r"(?:TALUS_CONSTANT|static const) \w+ (\w+)", "".join(sources.values())))
    functions = [function for own in words.values() for function in functions_in(own)]
    readers = {"Load"}
    while more := {name for name, body in functions if name not in readers and first_read(body, readers, constants)}:
        readers |= more
    faults = []
    for name, own in words.items():
        for index, word in enumerate(own):
            if word in ENDS and (read := first_read(up_to(own, index + 1, ENDS[word]), readers, constants)):
                line = sources[name].count("\n", 0, tokens[name][index].start()) + 1
                faults.append(f"{name}:{line}: `{word}` does not guard the read in `{read}`")
    return faults


def main(folder: str) -> int:
    helpers = "static const int last = 3; int row(int i) { return rows[i]; } int outer(int i) { return row(i); }"
    for expression, count in {"i < 0 ? 0 : rows[i]": 1, "i >= 0 ? f(a, rows[i]) : 0": 1, "i < n && outer(i) > 0": 1,
                              "i < 0 || pool.Load(i) > 0": 1, "rows[i] > 0 && i < rows[last - 1]": 0,
                              "f(i < 0 ? 0 : i, rows[i < 0 ? 0 : i])": 0}.items():
        assert len(faults_in({"helpers": helpers, "case": f"x = {expression};"})) == count, expression
    sources = {str(path): path.read_text() for path in sorted(Path(folder).rglob("*.hlsl*"))}
    assert sources, f"{folder} has no shader"
    faults = faults_in(sources)
    print("\n".join(faults) or f"{len(sources)} shader files guard their reads")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
