"""Drawing, and threads, through the Python binding. Takes the world of lit_world.hpp, and 1 with Direct3D 12."""

import faulthandler
import sys
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import talus


def from_above(height_m: float, side_px: int = 16) -> talus.Camera:
    return talus.look_at((32, height_m, 32), (32, 0, 32), (side_px, side_px))


class Drawing(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.enterContext(talus.World.open(sys.argv[1]))
        settings = talus.render_settings(path=talus.Path.GRID, shading_cost=talus.ShadingCost.LOW,
                                         occlusion_culling=False, memory_bytes=8 << 20)
        self.offscreen = self.enterContext(talus.Offscreen(self.world, settings, talus.DepthKind.PLANAR))

    def test_the_baked_look_is_the_default(self) -> None:
        self.offscreen.submit(from_above(40))
        self.assertRaisesRegex(talus.Error, "pending", self.offscreen.render, from_above(40))
        color = self.offscreen.receive().color
        assert_array_equal(color, self.offscreen.render(from_above(40), self.world.look()).color)
        self.assertGreater(color[8, 8, 0], 2 * color[8, 8, 1], "the red lamp lights the ground")
        self.assertGreater(self.offscreen.render(from_above(40), talus.default_look()).color[8, 8, 1], 50, "daylight")

    def test_settings_by_name_go_before_the_structs_until_taken_back(self) -> None:
        baked = self.offscreen.render(from_above(40)).color
        look = self.world.look(sun_azimuth_degrees=120, sun_elevation_degrees=35.5, tone_map=False)
        expected = self.offscreen.render(from_above(40), look).color
        self.offscreen.set(sun=np.array([120, 35.5]), tone_map=np.False_, show=talus.Show.SHADED, error=0.5)
        frame = self.offscreen.render(from_above(40))
        assert_array_equal(frame.color, expected)
        self.assertEqual(frame.statistics.selected_error_px, 0.5)
        self.offscreen.set(sun=None, tone_map=None, error=None)
        assert_array_equal(self.offscreen.render(from_above(40)).color, baked)
        self.assertRaisesRegex(talus.Error, "haze-scael", self.offscreen.set, haze_scael=2)

    def test_an_eye_under_the_ground_draws_but_meets_no_bound(self) -> None:
        above = self.offscreen.render(from_above(40)).statistics
        self.assertEqual((above.bound_met, above.is_eye_underground), (True, False))
        below = self.offscreen.render(from_above(-5))
        self.assertEqual((below.statistics.bound_met, below.statistics.is_eye_underground), (False, True))
        self.assertEqual(below.color.shape, (16, 16, 4))

    def test_direct3d_draws_the_same_depths_or_is_refused(self) -> None:
        settings = talus.render_settings(path=talus.Path.GRID, memory_bytes=8 << 20)

        def depths_m(api: talus.GraphicsApi) -> object:
            with talus.Offscreen(self.world, settings, talus.DepthKind.PLANAR, api=api) as offscreen:
                return offscreen.render(from_above(40), self.world.look(show=talus.Show.PLAIN)).distance_m.tolist()

        if sys.argv[2] == "1":
            assert_allclose(np.array(depths_m(talus.GraphicsApi.D3D12)), 40, 1e-3)
        else:
            self.assertRaisesRegex(talus.Error, "without Direct3D 12", depths_m, talus.GraphicsApi.D3D12)
        self.assertRaisesRegex(talus.Error, "7 is no talus_graphics_api", depths_m, 7)

    def test_a_pipeline_cache_changes_no_picture_whatever_its_bytes(self) -> None:
        look = self.world.look(show=talus.Show.PLAIN)
        settings = talus.render_settings(path=talus.Path.GRID, memory_bytes=8 << 20)
        with talus.Offscreen(self.world, settings) as first:
            expected = first.render(from_above(40), look).color
            cache = first.pipeline_cache()
        self.assertGreater(len(cache), 32)
        for kept in cache, cache[:-1]:
            with talus.Offscreen(self.world, settings, pipeline_cache=kept) as later:
                assert_array_equal(later.render(from_above(40), look).color, expected)

    def test_threads_each_get_their_own_frame(self) -> None:
        heights_m = range(10, 50)
        with ThreadPoolExecutor(4) as pool:
            frames = list(pool.map(lambda height_m: self.offscreen.render(from_above(height_m, height_m)), heights_m))
        for height_m, frame in zip(heights_m, frames):
            assert_allclose(frame.distance_m, np.full((height_m, height_m), height_m), 1e-3)

    def test_threads_that_submit_and_receive_get_whole_frames(self) -> None:
        def draw(height_m: int) -> float:
            self.offscreen.submit(from_above(height_m, height_m))
            distance_m = self.offscreen.receive().distance_m
            assert_allclose(distance_m, len(distance_m), 1e-3)
            return len(distance_m)

        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(sorted(pool.map(draw, range(10, 50))), list(range(10, 50)))

    def test_closing_an_offscreen_waits_for_its_calls(self) -> None:
        self.close_during(self.offscreen.close,
                          lambda: assert_allclose(self.offscreen.render(from_above(40, 64)).distance_m, 40, 1e-3))

    def test_closing_a_world_waits_for_its_calls(self) -> None:
        origins_m = np.broadcast_to((9.0, 5.0, 9.0), (20_000, 3))
        self.close_during(self.world.close,
                          lambda: assert_allclose(self.world.sweep(origins_m, (0, -1, 0), 1)["distance_m"], 4, 1e-3))
        assert_allclose(self.offscreen.render(from_above(40)).distance_m, 40, 1e-3)

    def test_a_signal_handler_cannot_wait_for_the_call_that_it_interrupted(self) -> None:
        with self.offscreen._in_use():
            self.assertRaisesRegex(talus.Error, "has not finished", self.offscreen.receive)
            self.offscreen.close()
            self.assertTrue(self.offscreen._destroy.alive)
        self.assertFalse(self.offscreen._destroy.alive)

    def close_during(self, close: Callable[[], None], call: Callable[[], None]) -> None:
        """Three threads call on and on, and each must end with an error that says why."""
        are_busy = threading.Barrier(4)

        def keep_calling() -> None:
            try:
                call()
            finally:
                are_busy.wait()
            while True:
                call()

        with ThreadPoolExecutor(3) as pool:
            callers = [pool.submit(keep_calling) for _ in range(3)]
            are_busy.wait()
            try:
                call()
            finally:
                close()
        for caller in callers:
            self.assertRaisesRegex(talus.Error, "is closed", caller.result)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(300, exit=True)
    unittest.main(argv=sys.argv[:1])
