"""Holds Python's generated declarations against a C compiler's reading of the header.

Takes that compiler, the folder of headers, a libtalus, and the drawing calls of a server's library.
"""

import ctypes
import enum
import pathlib
import re
import subprocess
import sys
import unittest
from collections.abc import Iterable, Iterator
from typing import Any

from talus import Status, _functions, structs
from talus._library import Function

FUNCTIONS = [one for one in vars(_functions).values() if isinstance(one, Function)]
TYPES = [one for one in vars(structs).values() if isinstance(one, type) and one.__module__ == structs.__name__]
BUILT_IN = {None: "void", ctypes.c_char: "char", ctypes.c_char_p: "char*", ctypes.c_void_p: "void*",
            ctypes.c_float: "float", ctypes.c_double: "double", ctypes.c_int32: "int32_t", ctypes.c_int64: "int64_t",
            ctypes.c_uint8: "uint8_t", ctypes.c_uint16: "uint16_t", ctypes.c_uint32: "uint32_t",
            ctypes.c_uint64: "uint64_t"}


def in_c(kind: Any) -> str:
    if kind in TYPES:
        return "talus" + re.sub("[A-Z]", r"_\g<0>", kind.__name__.removeprefix("Opaque")).lower()
    if kind in BUILT_IN:
        return BUILT_IN[kind]
    return in_c(kind._type_) + (f"[{kind._length_}]" if issubclass(kind, ctypes.Array) else "*")


def has_type(expression: str, kind: Any) -> str:
    return f"__builtin_types_compatible_p(__typeof__({expression}), {in_c(kind)})"


def claims(kind: Any) -> Iterator[str]:
    name = in_c(kind)
    if issubclass(kind, enum.Enum):
        prefix = {Status: "TALUS", structs.Features: "TALUS_FEATURE"}.get(kind, name.upper())
        yield from (f"{prefix}_{member.name} == {member.value}" for member in kind)
    elif not kind.__name__.startswith("Opaque"):
        yield f"sizeof({name}) == {ctypes.sizeof(kind)}"
        for field, of in getattr(kind, "_fields_", ()):
            yield f"offsetof({name}, {field.lstrip('_')}) == {getattr(kind, field).offset}"
            yield has_type(f"(({name}*)0)->{field.lstrip('_')}", of)


class Declarations(unittest.TestCase):
    def assert_in_c(self, truths: Iterable[str], least_count: int) -> None:
        lines = [f'_Static_assert({truth}, "{truth}");' for truth in truths]
        self.assertGreaterEqual(len(lines), least_count)
        # ctypes has no const.
        subprocess.run([sys.argv[1], "-fsyntax-only", "-Dconst=", "-I", sys.argv[2], "-xc", "-"], check=True,
                       text=True, input="\n".join(["#include <talus/talus.h>", *lines]))

    def test_structs_and_constants_are_the_headers(self) -> None:
        self.assert_in_c((claim for kind in TYPES for claim in claims(kind)), 500)

    def test_prototypes_are_the_headers(self) -> None:
        self.assert_in_c((f"__builtin_types_compatible_p(__typeof__({function.name}), {in_c(function.restype)}"
                          f"({', '.join(map(in_c, function.argtypes)) or 'void'}))" for function in FUNCTIONS), 40)

    def test_every_exported_function_is_declared(self) -> None:
        exported = subprocess.check_output(["nm", "-D", "--defined-only", "-j", sys.argv[3]], text=True)
        self.assertCountEqual([function.name for function in FUNCTIONS], exported.split())

    def test_the_first_releases_offsets_and_constants_hold(self) -> None:
        words = pathlib.Path(__file__).with_name("first_release.txt").read_text().partition("\n\n")[2].split()
        truths, struct = [], ""
        for word in words:
            name, _, value = word.partition("=")
            if not value:
                struct = name
            else:
                truths.append(f"{name if name.isupper() else f'offsetof({struct}, {name})'} == {value}")
        self.assert_in_c(truths, 249)

    def test_a_server_has_every_drawing_call_and_refuses_it(self) -> None:
        drawing = pathlib.Path(sys.argv[2], "talus/talus.h").read_text().partition("---- Drawing ----")[2]
        calls = [function for function in FUNCTIONS if f" {function.name}(" in drawing]
        self.assertGreater(len(calls), 15)
        server = ctypes.CDLL(sys.argv[4])
        for function in calls:
            status = server[function.name](*[kind() for kind in function.argtypes])
            self.assertTrue(function.restype is None or status == Status.ERROR_UNSUPPORTED, function.name)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
