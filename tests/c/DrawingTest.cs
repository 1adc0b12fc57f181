// Drawing, and threads, through the C# binding. Takes the world of lit_world.hpp.
using System;
using System.Globalization;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Talus;

static class DrawingTest
{
    const int ThreadCount = 3;

    static Pinhole FromAbove(int heightM) =>
        Pinhole.LookingAt(new Vec3(32, heightM, 32), new Vec3(32, 0, 32), heightM, heightM);

    /// <summary>Each camera has as many pixels a side as it has metres of height.</summary>
    static void ExpectWhole(Frame frame, int heightM)
    {
        if (frame.WidthPx != heightM || frame.DistanceM.Any(distanceM => Math.Abs(distanceM - heightM) > 0.05))
            throw new Exception($"the frame from {heightM} m is wrong");
    }

    static Task[] OnThreads(Action<int> work) => Enumerable.Range(0, ThreadCount)
        .Select(i => Task.Factory.StartNew(() => work(i), TaskCreationOptions.LongRunning)).ToArray();

    static void TheBakedLookIsTheDefault(World world, Offscreen offscreen)
    {
        Frame byDefault = new Frame(), baked = new Frame();
        offscreen.Submit(FromAbove(40));
        offscreen.Receive(byDefault);
        offscreen.Render(baked, FromAbove(40), world.BakedLook, world.BakedLights);
        const int centre = 4 * (20 * 40 + 20);
        if (!byDefault.Color.SequenceEqual(baked.Color) || baked.Color[centre] <= 2 * baked.Color[centre + 1])
            throw new Exception("the red lamp does not light the ground");
    }

    static void SettingsGoByNameInAnyCulture(World world, Offscreen offscreen)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Look look = world.BakedLook;
        look.SunAzimuthDegrees = 120;
        look.SunElevationDegrees = 35.5;
        look.ToneMap = false;
        Frame expected = new Frame(), named = new Frame();
        offscreen.Render(expected, FromAbove(40), look, world.BakedLights);
        offscreen.Set("sun", 120, 35.5);
        offscreen.Set("tone-map", false);
        offscreen.Render(named, FromAbove(40));
        if (!named.Color.SequenceEqual(expected.Color)) throw new Exception("the named settings do not hold");
        offscreen.Set("sun", null);
        offscreen.Render(named, FromAbove(40));
        if (named.Color.SequenceEqual(expected.Color)) throw new Exception("the sun was not taken back");
    }

    static void ThreadsTakeTurns(Offscreen offscreen)
    {
        Task.WaitAll(OnThreads(thread =>
        {
            var frame = new Frame();
            for (int heightM = 10 + thread; heightM < 50; heightM += ThreadCount)
            {
                offscreen.Submit(FromAbove(heightM));
                offscreen.Receive(frame);
                ExpectWhole(frame, frame.WidthPx);
            }
        }));
    }

    static void DisposingWaitsForCalls(IDisposable handle, Action<int> call)
    {
        var areBusy = new CountdownEvent(ThreadCount);
        Task[] callers = OnThreads(thread =>
        {
            try { call(thread); } finally { areBusy.Signal(); }
            try { while (true) call(thread); } catch (ObjectDisposedException) { }
        });
        areBusy.Wait();
        handle.Dispose();
        Task.WaitAll(callers);
    }

    static void Main(string[] arguments)
    {
        World world = World.Open(arguments[0]);
        DrawSettings settings = DrawSettings.Default;
        settings.Path = RenderPath.Grid;
        settings.ShadingCost = ShadingCost.Low;
        settings.OcclusionCulling = false;
        settings.MemoryBytes = 8 << 20;
        var offscreen = new Offscreen(world, settings, DepthKind.Planar);
        TheBakedLookIsTheDefault(world, offscreen);
        SettingsGoByNameInAnyCulture(world, offscreen);
        ThreadsTakeTurns(offscreen);

        DisposingWaitsForCalls(offscreen, thread =>
        {
            var frame = new Frame();
            offscreen.Render(frame, FromAbove(30 + thread));
            ExpectWhole(frame, 30 + thread);
        });
        var down = new Sweep { Path = new GroundRay(new Vec3(9, 5, 9), new Vec3(0, -1, 0)), RadiusM = 1 };
        Sweep[] sweeps = Enumerable.Repeat(down, 20000).ToArray();
        DisposingWaitsForCalls(world, thread =>
        {
            var hits = new SweepHit[sweeps.Length];
            world.Sweep(sweeps, hits, sweeps.Length);
            if (hits.Any(hit => Math.Abs(hit.DistanceM - 4) > 1e-3)) throw new Exception("a sweep is wrong");
        });
    }
}
