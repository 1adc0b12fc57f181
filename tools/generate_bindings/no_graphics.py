"""The drawing calls of a library that has no graphics."""

import itertools
from collections.abc import Iterator

from header import Function, Header, Type
from python import SCALARS
from text import NOTICE, listed


def _spelling(of: Type) -> str:
    is_own = of.name == "bool" or of.name not in (*SCALARS, "void")
    return "const " * of.is_const + "talus_" * is_own + of.name + "*" * of.pointers


def _function(function: Function) -> list[str]:
    created = next((one for one in function.parameters if one.type.pointers == 2), None)
    parameters = (_spelling(one.type) + f" {one.name}" * (one is created) for one in function.parameters)
    body = {"status": f"{{ return lack_graphics({created.name if created else ''}); }}", "void": "{}"}
    return listed(f"{_spelling(function.result)} talus_{function.name}(", parameters,
                  f") {body.get(function.result.name, '{ return {}; }')}", " " * 4)


def functions(header: Header) -> Iterator[str]:
    yield f"""// {NOTICE}
// The drawing calls of a library for servers. They are there, so that one binding fits both libraries.
#include "c/boundary.hpp"

namespace {{

talus_status lack_graphics() {{
    return talus::c::report(TALUS_ERROR_UNSUPPORTED,
                            "this Talus cannot draw; use one that was built with TALUS_WITH_VULKAN=ON");
}}

template <class Handle>
talus_status lack_graphics(Handle** handle) {{
    if (handle) *handle = nullptr;
    return lack_graphics();
}}

}}  // namespace

// clang-format off
// NOLINTBEGIN(readability-named-parameter)"""
    for section in itertools.dropwhile(lambda section: section.title != "Drawing", header.sections):
        for function in section.functions:
            yield from _function(function)
    yield "// NOLINTEND(readability-named-parameter)"
