"""Names, comments and long lines, for every language."""

import textwrap
from collections.abc import Iterable

NOTICE = "Generated from talus.h by `./dev bindings`. Change the header, and not this file."
WIDTH = 120


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel_case(name: str) -> str:
    return name[0] + pascal_case(name)[1:]


def wrapped(prefix: str, text: str) -> list[str]:
    """No lines for no text."""
    return textwrap.wrap(text, WIDTH, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)


def listed(opening: str, items: Iterable[str], closing: str, indent: str) -> list[str]:
    """On one line if they fit, and otherwise below the opening, as many to a line as fit."""
    items = list(items)
    if len(whole := opening + ", ".join(items) + closing) <= WIDTH:
        return [whole]
    lines: list[str] = []
    for item in [*(f"{item}," for item in items[:-1]), items[-1] + closing]:
        if lines and len(lines[-1]) + len(item) < WIDTH:
            lines[-1] += f" {item}"
        else:
            lines.append(indent + item)
    return [opening, *lines]
