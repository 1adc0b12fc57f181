"""The Python binding."""

import copy
import math
import pathlib
import pickle
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

import talus

LIFETIMES = """
import atexit, gc, os
atexit.register(lambda: print("at exit", world.heights((1, 1))))
import talus

def use(world):
    try:
        world.info()
    except talus.Error as error:
        print(error, flush=True)

world = talus.World.from_heights([[3, 3], [3, 3]])
world.heights((1, 1), talus.Patience.NONE)
if os.fork() == 0:
    use(world)
    world.close()
    os._exit(0)
assert os.wait()[1] == 0

class Cycle:
    def __del__(self):
        use(self.world)

cycle = Cycle()
cycle.itself, cycle.world = cycle, talus.World.generate(9)
del cycle
gc.collect()
"""


class Binding(unittest.TestCase):
    def setUp(self) -> None:
        """A slope of one in two, 64 m by 16 m."""
        self.world = talus.World.from_heights(np.broadcast_to(np.arange(33), (17, 33)), spacing_m=(2, 1))
        self.addCleanup(self.world.close)

    def test_queries_broadcast(self) -> None:
        assert_allclose(self.world.heights([[[5, 1]], [[5, 17]]]), [[2.5], [math.nan]])
        self.assertEqual(self.world.heights(np.empty((0, 2))).shape, (0,))
        assert_allclose(self.world.points((5, 1))["normal"], np.array([-1, 2, 0]) / math.sqrt(5))
        assert_allclose(self.world.raycast((10, 9, 4), [(0, -1, 0), (1, 0, 0)])["distance_m"], [4, 8])
        assert_allclose(self.world.sweep((10, 9, 4), (0, -1, 0), [0, 2])["distance_m"], [4, 4 - math.sqrt(5)], 1e-3)
        for radius_m, max_distance_m in (-1, 9), (1, -1), (2e6, 9):
            self.assertEqual(self.world.sweep((10, 5, 4), (0, -1, 0), radius_m, max_distance_m)["outcome"],
                             talus.Outcome.MISS)
        self.assertEqual(self.world.raycast((10, 4.5, 4), (0, -1, 0), -1)["outcome"], talus.Outcome.MISS)
        self.assertEqual(self.world.is_clear((10, 9, 4), [(17, 9, 4), (19, 9, 4)]).tolist(), [True, False])

    def test_records_have_the_structs_fields_and_no_others(self) -> None:
        self.assertEqual(self.world.points((5, 1)).dtype.names,
                         ("height_m", "outcome", "is_exact", "is_filled", "normal", "layer"))

    def test_a_line_is_not_clear_with_a_nan_or_under_the_ground(self) -> None:
        ends_m = [(math.nan, 1, 4), (30, 1, 4), (30, 99, 4)]
        self.assertFalse(self.world.is_clear((10, 1, 4), ends_m).any())
        self.assertEqual(self.world.line_of_sight((10, 1, 4), ends_m)["outcome"].tolist(),
                         [talus.Outcome.INVALID, talus.Outcome.UNDERGROUND, talus.Outcome.HIT])
        self.assertEqual(self.world.raycast(ends_m, (0, 1, 0))["is_invalid"].tolist(), [1, 0, 0])
        self.assertEqual(self.world.sweep(ends_m, (0, 1, 0), 1)["is_invalid"].tolist(), [1, 0, 0])

    def test_voids_are_filled_or_holes_as_asked(self) -> None:
        heights_m = np.full((9, 9), 5.0)
        heights_m[0, 0] = heights_m[4, 4] = math.nan
        places_m = [(0.5, 0.5), (4, 4), (7, 7)]
        world = talus.World.from_heights(heights_m, voids=talus.Voids.FILL)
        self.assertEqual(world.is_filled(places_m).tolist(), [True, True, False])
        world = talus.World.from_heights(heights_m)
        assert_allclose(world.heights(places_m), [math.nan, 5, 5])
        self.assertEqual(world.points(places_m)["is_filled"].tolist(), [0, 1, 0])
        self.assertEqual((world.info().hole_count, world.info().filled_count), (1, 1))

    def test_paint_takes_a_layers_name(self) -> None:
        self.world.brush(talus.Tool.PAINT, (20, 8), 8, layer_name="snow")
        self.assertEqual(self.world.points((20, 8))["layer"], 2)
        self.assertRaisesRegex(talus.Error, "tar", self.world.brush, talus.Tool.PAINT, (20, 8), 8, layer_name="tar")

    def test_edits_are_undone_and_saved(self) -> None:
        self.world.crater((20, 8), 4, 3, rim=0)
        self.world.brush(talus.Tool.RAISE, (20, 8), 4, height_m=1)
        self.world.undo()
        self.assertEqual((self.world.heights((20, 8)), self.world.info().redo_count), (7, 1))
        self.world.redo()
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "山.talus")
            self.world.save(path)
            with talus.World.open(path, talus.world_settings(origin_m=(0, 100, 0))) as moved:
                self.assertEqual(moved.heights((20, 8)), 108)
            self.assertEqual(talus.World.open_memory(path.read_bytes()).heights((20, 8)), 8)
        self.world.join_last_steps()
        self.assertEqual(self.world.info().undo_count, 1)

    def test_a_brush_has_no_height_by_default(self) -> None:
        for tool in talus.Tool.RAISE, talus.Tool.LOWER:
            self.assertRaisesRegex(talus.Error, "set height_m", self.world.brush, tool, (20, 8), 8)
        self.world.brush(talus.Tool.FLATTEN, (20, 8), 8)
        self.assertEqual(self.world.heights((22, 8)), 10)

    def test_fields_take_what_numpy_users_have(self) -> None:
        camera = talus.look_at(np.array([1, 2, 3], np.float32), [1, 2, 0], (4, 2), 90)
        assert_allclose((talus.clip_from_world(camera) @ (7, 5, 0, 1))[[0, 1, 3]], (3, 3, 3))
        look = self.world.look(lights=[talus.Light(range_m=5), talus.Light(range_m=7)], sky=np.False_)
        look.lights[1].range_m = 9
        self.assertEqual([light.range_m for light in look._lights[:look._light_count]], [5, 9])
        first = look.lights[0]
        look.lights = []
        self.assertEqual((first.range_m, look.lights), (5, ()))
        masked = np.ma.masked_equal([[5, 5, 5], [5, -9999, 5], [5, 5, 5]], -9999)  # type: ignore[no-untyped-call]
        self.assertEqual(talus.World.from_heights(masked).heights((1, 1)), 5)

    def test_a_bad_tile_leaves_the_other_answers(self) -> None:
        heights_m = np.zeros((9, 1025))
        heights_m[:, 800:] = np.random.default_rng(1).uniform(0, 99, (9, 225))
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "bad.talus")
            talus.World.from_heights(heights_m).save(path)
            data = bytearray(path.read_bytes())
        data[len(data) // 3] ^= 1
        with self.assertRaises(talus.Error) as raised:
            talus.World.open_memory(data).heights([(9, 4), (900, 4)])
        assert raised.exception.answers is not None
        self.assertEqual(raised.exception.answers["outcome"].tolist(), [talus.Outcome.HIT, talus.Outcome.FAILED])

    def test_handles_last_through_exit_but_not_a_fork(self) -> None:
        printed = subprocess.check_output([sys.executable, "-B", "-c", LIFETIMES], text=True, timeout=120)
        self.assertEqual(printed.splitlines(), ["this World was made before a fork; make another in this process",
                                                "this World is closed", "at exit 3.0"])

    def test_wrong_types_raise(self) -> None:
        camera: Any = talus.look_at((0, 1, 0), (1, 1, 0), (4, 4))
        number: Any = talus.DepthKind.PLANAR
        with talus.Offscreen(self.world) as offscreen:
            mistakes: list[Callable[[], object]] = [
                lambda: talus.Offscreen(self.world, number), lambda: talus.Offscreen(camera),
                lambda: talus.World.generate(9, 2, 1, number), lambda: offscreen.submit(camera, camera),
                lambda: offscreen.submit(number), lambda: offscreen.change(camera),
                lambda: talus.clip_from_world(number), lambda: self.world.look(lights=[camera]),
                lambda: copy.copy(self.world), lambda: copy.deepcopy(offscreen), lambda: pickle.dumps(self.world)]
            for mistake in mistakes:
                self.assertRaises(TypeError, mistake)

    def test_mistakes_raise(self) -> None:
        self.assertRaisesRegex(talus.Error, "nothing to undo", self.world.undo)
        self.assertRaisesRegex(AttributeError, "pixel_eror", talus.render_settings, pixel_eror=1)
        self.assertRaises(ValueError, self.world.heights, (1, 2, 3))
        self.assertRaisesRegex(AttributeError, "positon_m", talus.Light, positon_m=(1, 2, 3))
        self.assertRaisesRegex(ValueError, "eye_m takes 3", talus.look_at, (1, 50), (0, 0, 0), (4, 4))
        self.assertRaisesRegex(ValueError, "centre_m takes 2", self.world.crater, (20,), 4, 3)
        self.assertRaisesRegex(ValueError, "memory_bytes", talus.render_settings, memory_bytes=-1)
        self.assertRaisesRegex(ValueError, "samples", talus.World.generate, 2**32 + 9)
        self.assertRaises(ValueError, self.world.heights, (1, 2), 2**32)
        with talus.World.generate(9) as closed:
            self.assertEqual(closed.info().width, 9)
        with self.assertRaisesRegex(talus.Error, "closed") as raised:
            closed.info()
        self.assertEqual(raised.exception.status, talus.Status.ERROR_ARGUMENT)


if __name__ == "__main__":
    unittest.main()
