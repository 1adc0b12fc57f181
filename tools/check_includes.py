#!/usr/bin/env python3
"""Checks that the includes under src/ point one way only: from a layer to those below it."""

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

# Each folder of src/, and those directly below it. It may include these, and all that they may. A folder that is
# not listed belongs to the one around it. A layer names only earlier ones, so there can be no cycle.
LAYERS: Mapping[str, list[str]] = {
    "core": [],
    "gpu": ["core"],
    "gpu/vulkan": ["gpu"],
    "gpu/d3d12": ["gpu"],
    "settings": ["core"],
    "terrain/model": ["settings"],
    "terrain/format": ["terrain/model"],
    "terrain/material": ["terrain/format"],
    "terrain/material/appearance": ["terrain/material"],
    "terrain/stream": ["terrain/material"],
    "terrain/bake": ["terrain/stream"],
    "terrain/edit": ["terrain/stream"],
    "query": ["terrain/edit"],
    "nav": ["query"],
    "view": ["terrain/stream"],
    "water": ["view"],
    "mesh": ["view", "terrain/material/appearance"],
    "check": ["view"],
    "lod": ["mesh", "water"],
    "residency": ["lod"],
    "render": ["gpu", "residency", "terrain/edit"],
    "vulkan": ["render", "gpu/vulkan"],
    "d3d12": ["render", "gpu/d3d12"],
    "io/http": ["core"],
    "io/image": ["core"],
    "io/mesh": ["io/image", "mesh"],
    "io/scene": ["io/image", "mesh", "water"],
    "io/raster/import": ["io/scene"],
    "io/raster/export": ["io/mesh", "terrain/bake"],
    "io/mesh/load": ["io/mesh", "io/raster/import"],
    "c": ["query", "terrain/bake", "vulkan", "d3d12"],
}

# The public headers that declare a layer's classes. The others hold plain data, which any layer may name.
PUBLIC_HEADERS: Mapping[str, str] = {
    "talus/world.hpp": "terrain/stream",
    "talus/bake.hpp": "terrain/bake",
    "talus/live_world.hpp": "terrain/edit",
    "talus/surface.hpp": "query",
    "talus/navmesh.hpp": "nav",
    "talus/check.hpp": "check",
    "talus/scene.hpp": "io/scene",
    "talus/model_files.hpp": "io/mesh",
    "talus/import.hpp": "io/raster/import",
    "talus/export.hpp": "io/raster/export",
    "talus/vulkan/renderer.hpp": "vulkan",
    "talus/vulkan/offscreen.hpp": "vulkan",
    "talus/d3d12/renderer.hpp": "d3d12",
    "talus/d3d12/offscreen.hpp": "d3d12",
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def reach_of(layers: Mapping[str, list[str]]) -> dict[str, set[str]]:
    """All that each layer may include, with itself."""
    reach: dict[str, set[str]] = {}
    for layer, below in layers.items():
        if later := set(below) - reach.keys():
            raise ValueError(f"{layer} must come after {', '.join(sorted(later))}")
        reach[layer] = {layer}.union(*(reach[each] for each in below))
    return reach


def layer_of(path: Path, source: Path) -> str | None:
    folders = PurePosixPath(path.relative_to(source).as_posix()).parents
    return next((str(folder) for folder in folders if str(folder) in LAYERS), None)


def included_layer(name: str, includer: Path, source: Path) -> str | None:
    """None for a header that belongs to no layer."""
    for folder in (includer.parent, source):
        header = (folder / name).resolve()
        if header.is_file() and header.is_relative_to(source):
            return layer_of(header, source)
    return PUBLIC_HEADERS.get(name)


def faults_in(source: Path) -> Iterator[str]:
    source = source.resolve()
    reach = reach_of(LAYERS)
    for path in sorted(source.rglob("*.[ch]pp")):
        name = path.relative_to(source.parent).as_posix()
        layer = layer_of(path, source)
        if layer is None:
            yield f"{name}: its folder is in no layer; add it to LAYERS in tools/check_includes.py"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            include = INCLUDE.match(line)
            other = included_layer(include[1], path, source) if include else None
            if include and other and other not in reach[layer]:
                yield f"{name}:{number}: {layer} includes {include[1]}, but {other} is not below it"


def main() -> int:
    faults = list(faults_in(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "src"))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
