// Tries the C# binding, and then prints C that compiles only if its structs and constants match the header's.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Talus;

static class BindingTest
{
    static readonly Dictionary<string, string> NamesInC = new Dictionary<string, string>
    {
        ["GroundRay"] = "ray", ["Pinhole"] = "camera", ["PointLight"] = "light", ["DrawSettings"] = "render_settings",
        ["RenderPath"] = "path", ["MeshArrays"] = "mesh", ["HostFrame"] = "frame"
    };

    static string InC(string name) =>
        NamesInC.ContainsKey(name) ? NamesInC[name] : Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static IEnumerable<string> Claims(Type type)
    {
        string name = "talus_" + InC(type.Name);
        yield return $"sizeof({name}) == {SizeOf(type)}";
        if (type.IsEnum)
        {
            string prefix = type == typeof(Status) ? "talus" : type == typeof(Features) ? "talus_feature" : name;
            foreach (object value in Enum.GetValues(type))
                yield return $"{prefix}_{InC(value.ToString())} == {Convert.ToInt32(value)}".ToUpperInvariant();
        }
        if (type.IsEnum || type == typeof(Bool)) yield break;
        // Only what is blittable can be pinned.
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
        const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        foreach (FieldInfo field in type.GetFields(all))
        {
            // An array's elements are fields with numbers.
            string member = Regex.Replace(InC(field.Name), @"\d+$", "[$0]");
            yield return $"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({name}*)0)->{member}) == {SizeOf(field.FieldType)}";
        }
    }

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("wrong: " + what);
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T thrown) { return thrown; }
        throw new Exception("nothing threw " + typeof(T));
    }

    static World Level() => World.FromHeights(new float[33, 65], new Xz(1, 1));

    static void QueriesAnswerWithoutGarbage(World world)
    {
        Xz[] positionsM = { new Xz(60, 2), new Xz(2, 60) };
        var heights = new GroundHeight[2];
        var down = new GroundRay(new Vec3(9, 5, 9), new Vec3(0, -1, 0));
        Action ask = () =>
        {
            world.Height(positionsM, heights, 2);
            Expect(heights[0].Outcome == Outcome.Hit && heights[1].Outcome == Outcome.Miss, "heights");
            Expect(world.Point(positionsM[0]).Normal.Y == 1 && world.Raycast(down).DistanceM == 5, "a point and a ray");
            Expect(Math.Abs(world.Sweep(new Sweep { Path = down, RadiusM = 2 }).DistanceM - 3) < 1e-3, "a sweep");
            var intoGround = new SightLine { FromM = down.OriginM, ToM = new Vec3(1, -1, 1) };
            Expect(!world.LineOfSight(intoGround).IsClear, "sight");
        };
        ask();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i) ask();
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "garbage");
        Thrown<ArgumentOutOfRangeException>(() => world.Height(positionsM, heights, 3));
    }

    static void AnswersSayWhatTheyRestOn(World world)
    {
        Func<double, Sight> sightTo = y =>
            world.LineOfSight(new SightLine { FromM = new Vec3(1, -1, 1), ToM = new Vec3(9, y, 9) });
        Expect(sightTo(-2).Outcome == Outcome.Underground && !sightTo(-2).IsClear, "a buried line");
        Expect(sightTo(double.NaN).Outcome == Outcome.Invalid && !sightTo(double.NaN).IsClear, "a line to NaN");
        Expect(world.Raycast(new GroundRay()).IsInvalid && world.Sweep(new Sweep()).IsInvalid, "no direction");

        var heightsM = new float[9, 9];
        heightsM[4, 4] = float.NaN;
        var voidM = new Xz(4, 4);
        using (World filled = World.FromHeights(heightsM, new Xz(1, 1)),
                     holed = World.FromHeights(heightsM, new Xz(1, 1), voids: Voids.Hole))
        {
            Expect(filled.Height(voidM).IsFilled && filled.Point(voidM).IsFilled, "a filled void");
            Expect(!filled.Height(new Xz()).IsFilled && holed.Height(voidM).Outcome == Outcome.Miss, "a hole");
            Expect(filled.Info.FilledCount == 1 && holed.Info.HoleCount == 1, "the counts of voids");
        }
    }

    static void EditsAndFilesWork(World world)
    {
        var centreM = new Xz(16, 16);
        Brush brush = Brush.Default;
        brush.CentreM = centreM;
        brush.RadiusM = brush.HeightM = 4;
        world.Apply(new Road { WidthM = 4 }, new[] { new Vec3(8, 1, 16), new Vec3(24, 1, 16) });
        world.Apply(new Stamp { CentreM = centreM, ExtentM = new Xz(4, 4) }, new float[,] { { 2, 2, 2 }, { 2, 2, 2 } });
        world.Apply(brush);
        world.JoinLastSteps();
        world.Undo();
        Expect(world.Height(centreM).HeightM == 1 && world.Info.RedoCount == 1, "undo");
        world.Redo();

        brush.Tool = Tool.Paint;
        world.Apply(brush, "snow");
        world.Apply(new Road { WidthM = 4 }, new[] { new Vec3(50, 0, 28), new Vec3(60, 0, 28) }, "rock");
        Expect(world.Point(centreM).Layer == 2 && world.Point(new Xz(55, 28)).Layer == 1, "paint by name");

        string path = Path.Combine(Path.GetTempPath(), Guid.NewGuid() + "-山.talus");
        world.Save(path);
        using (World named = World.Open(path), copied = World.Open(File.ReadAllBytes(path)))
            Expect(named.Height(centreM).HeightM == 7 && copied.Height(centreM).HeightM == 7, "a saved world");
        File.Delete(path);
        TalusException absent = Thrown<TalusException>(() => World.Open(path));
        Expect(absent.Status == Status.ErrorFailed && absent.Message.Contains("山"), absent.Message);
    }

    static void MirroredTrianglesFaceUp(World world)
    {
        ColliderMesh mesh = world.MakeCollider(new Region { FromM = new Xz(40, 8), ToM = new Xz(48, 12) }, 1);
        LeftHanded.Mirror(mesh);
        Func<int, int, double> at = (corner, axis) => mesh.VerticesM[3 * mesh.Indices[corner] + axis];
        double areaM2 = 0;
        for (int i = 0; i < mesh.Indices.Length; i += 3)
            areaM2 += ((at(i + 1, 2) - at(i, 2)) * (at(i + 2, 0) - at(i, 0)) -
                       (at(i + 1, 0) - at(i, 0)) * (at(i + 2, 2) - at(i, 2))) / 2;
        Expect(areaM2 == 32 && mesh.OriginM.Z + at(0, 2) <= -8, "a mirrored collider");
    }

    static void StructsMustStartFromTheirDefaults(World world)
    {
        Action<string, Action> refuses = (type, action) =>
            Expect(Thrown<ArgumentException>(action).Message.Contains(type + ".Default"), type);
        refuses("WorldSettings", () => World.Generate(9, 1, 1, new WorldSettings { HasOrigin = true }));
        refuses("Crater", () => world.Apply(new Crater { RadiusM = 1 }));
        refuses("Brush", () => world.Apply(new Brush { RadiusM = 1 }));
        refuses("DrawSettings", () => new Offscreen(world, new DrawSettings()));
    }

    /// <summary>The sources join a game's own assembly, where even an internal name can be ambiguous.</summary>
    static void NoNameIsOneThatAGameImports()
    {
        foreach (string name in "Bounds Camera Collider Color Light Mesh Path Ray Renderer RenderSettings".Split())
            Expect(typeof(World).Assembly.GetType("Talus." + name) == null, name);
    }

    static void Main()
    {
        NoNameIsOneThatAGameImports();
        using (World world = Level())
        {
            QueriesAnswerWithoutGarbage(world);
            AnswersSayWhatTheyRestOn(world);
            EditsAndFilesWork(world);
            MirroredTrianglesFaceUp(world);
            StructsMustStartFromTheirDefaults(world);
        }
        World disposed = World.Generate(9, 1, 1);
        Expect(disposed.Info.Width == 9, "mountains");
        disposed.Dispose();
        Thrown<ObjectDisposedException>(() => disposed.Height(new Xz()));

        Console.WriteLine("#include <talus/talus.h>");
        foreach (Type type in typeof(World).Assembly.GetTypes())
            if (type.IsValueType && type.Namespace == "Talus" && !type.IsNested && type != typeof(Pinned))
                foreach (string claim in Claims(type)) Console.WriteLine($"_Static_assert({claim}, \"\");");
    }
}
