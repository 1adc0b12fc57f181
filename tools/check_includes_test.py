#!/usr/bin/env python3
"""Tests check_includes.py on small trees."""

import tempfile
import unittest
from pathlib import Path

from check_includes import faults_in, reach_of


def faults_with(includer: str, line: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "src"
        for name in ("core/a.hpp", "terrain/model/a.hpp", "terrain/stream/a.hpp", "lod/a.hpp", "gpu/a.hpp",
                     "gpu/vulkan/a.hpp", includer):
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_text(f"#include <vector>\n{line}\n" if name == includer else "")
        return list(faults_in(source))


class CheckIncludes(unittest.TestCase):
    def test_allows_all_that_lies_below(self) -> None:
        for includer, header in (("lod/b.cpp", "lod/a.hpp"), ("lod/b.cpp", "core/a.hpp"),
                                 ("lod/b.cpp", "talus/world.hpp"), ("render/passes/b.cpp", "gpu/a.hpp"),
                                 ("vulkan/b.cpp", "gpu/vulkan/a.hpp"), ("core/b.cpp", "talus/result.hpp")):
            self.assertEqual(faults_with(includer, f'#include "{header}"'), [])

    def test_names_an_upward_include_and_its_line(self) -> None:
        self.assertEqual(faults_with("terrain/model/b.cpp", '#include "terrain/stream/a.hpp"'), [
            "src/terrain/model/b.cpp:2: terrain/model includes terrain/stream/a.hpp, but terrain/stream is not below it"
        ])

    def test_catches_one_however_it_is_written_and_sideways_too(self) -> None:
        for includer, line in (("core/b.hpp", "  #  include <lod/a.hpp>"),
                               ("terrain/model/b.cpp", '#include "../stream/a.hpp"'),
                               ("terrain/format/b.cpp", '#include "talus/world.hpp"'),
                               ("gpu/b.cpp", '#include "terrain/model/a.hpp"'),
                               ("gpu/b.cpp", '#include "vulkan/a.hpp"'),
                               ("render/passes/b.cpp", '#include "gpu/vulkan/a.hpp"'),
                               ("check/b.cpp", '#include "lod/a.hpp"')):
            self.assertEqual(len(faults_with(includer, line)), 1, line)

    def test_refuses_a_folder_of_no_layer(self) -> None:
        self.assertIn("in no layer", faults_with("terrain/weather/b.cpp", "")[0])

    def test_refuses_a_table_with_a_cycle(self) -> None:
        with self.assertRaisesRegex(ValueError, "a must come after b"):
            reach_of({"a": ["b"], "b": ["a"]})


if __name__ == "__main__":
    unittest.main()
