// A game in Unity's left-handed space: it aims a shell, digs the crater, and makes a collider and a picture there.
using System;
using Talus;
using static Talus.LeftHanded;

static class Artillery
{
    static bool isRight = true;

    static void Compare(string what, double found, double expected)
    {
        Console.WriteLine($"{what}: {found:F2}, expected {expected:F2}");
        isRight &= Math.Abs(found - expected) < 0.1;
    }

    /// <summary>From 0 to 256 along both of the game's axes. It rises by a metre in four northwards.</summary>
    static World MakeSlope()
    {
        var heightsM = new float[129, 129];
        for (int row = 0; row < 129; ++row)
            for (int column = 0; column < 129; ++column) heightsM[row, column] = (128 - row) / 2f;
        WorldSettings settings = WorldSettings.Default;
        settings.HasOrigin = true;
        settings.OriginM = Mirror(new Vec3(0, 0, 256));
        return World.FromHeights(heightsM, new Xz(2, 2), settings);
    }

    static int Main()
    {
        using (World world = MakeSlope())
        using (var offscreen = new Offscreen(world, DrawSettings.Default))
        {
            var gunM = new Vec3(100, 30, 20);
            RayHit hit = world.Raycast(new GroundRay(Mirror(gunM), Mirror(new Vec3(0, 0, 1))));
            Compare("the shell lands at z", Mirror(hit.PointM).Z, 120);

            Crater crater = Crater.Default;
            crater.CentreM = new Xz(hit.PointM.X, hit.PointM.Z);
            crater.RadiusM = 12;
            crater.DepthM = 3;
            Change change = world.Apply(crater);
            Compare("the crater's floor", world.Height(crater.CentreM).HeightM, 27);

            // In Unity these arrays go into a Mesh for a MeshCollider.
            ColliderMesh mesh = world.MakeCollider(change.Region, 0.05);
            Mirror(mesh);
            double lowestM = double.MaxValue;
            for (int i = 0; i < mesh.VerticesM.Length; i += 3)
                lowestM = Math.Min(lowestM, mesh.OriginM.Y + mesh.VerticesM[i + 1]);
            Compare("the collider's lowest point", lowestM, Mirror(change.Region.ToM).Z / 4);

            // A Transform's rotation, pitched down by 90 degrees.
            Pinhole camera = Pinhole.LookingAt(Mirror(new Vec3(100, 77, 120)), new Vec3(), 33, 33, 2);
            camera.WorldFromView = Mirror(new Quat(Math.Sqrt(0.5), 0, 0, Math.Sqrt(0.5)));
            var frame = new Frame();
            offscreen.Submit(camera);
            offscreen.Receive(frame);
            Compare("the middle pixel's distance", frame.DistanceM[33 * 33 / 2], 50);
        }
        return isRight ? 0 : 1;
    }
}
