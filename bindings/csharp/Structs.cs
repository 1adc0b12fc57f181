// The structs and constants of talus.h, which says what each field means. All are blittable, so they cross
// without a copy. The binding sets StructSize. Names differ from C's only where UnityEngine or System.IO has
// the same: GroundRay, Pinhole, PointLight, DrawSettings and RenderPath.
using System;

// The library fills and reads fields that no C# code names.
#pragma warning disable 169, 414, 649

namespace Talus
{
    public enum Status { Ok, ErrorArgument, ErrorFailed, ErrorOutOfMemory, ErrorDeviceLost, ErrorUnsupported }
    public enum Patience { Wait, None }
    public enum Outcome : byte { Hit, Miss, Failed, Underground, Invalid }
    public enum Voids { Automatic, Fill, Hole }
    public enum Tool { Raise, Lower, Flatten, Smooth, Paint, OpenHole, CloseHole }
    public enum StampMode { Add, Replace, Highest, Lowest }
    public enum Show { Shaded, Normals, Plain, Wireframe, Factors, Levels, Error, Shadow, Ao, Layers, Albedo }
    public enum RenderPath { Auto, Tessellation, Grid, Compute }
    public enum Shading { Deferred, Forward }
    public enum ShadingCost { Low, Medium, Full }
    public enum Loading { Auto, Background, Blocking }
    public enum DepthKind { Ray, Planar }

    /// <summary>Converts to and from bool, which is not blittable.</summary>
    public struct Bool
    {
        int value;

        public static implicit operator bool(Bool flag) => flag.value != 0;
        public static implicit operator Bool(bool truth) => new Bool { value = truth ? 1 : 0 };
    }

    public struct Xz
    {
        public double X, Z;

        public Xz(double x, double z) { X = x; Z = z; }
    }

    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Region
    {
        public Xz FromM, ToM;
    }

    public struct WorldSettings
    {
        internal int StructSize;
        public Bool HasOrigin;
        public Vec3 OriginM;
        public ulong CacheBytes, UndoBytes;

        public static WorldSettings Default
        {
            get
            {
                var filled = new WorldSettings { StructSize = Size<WorldSettings>.Bytes };
                Native.Check(Native.talus_world_settings_defaults(ref filled));
                return filled;
            }
        }
    }

    struct Heightmap
    {
        public int StructSize, Width, Height;
        public Xz SpacingM;
        public IntPtr HeightsM;
        public Voids Voids;
    }

    struct Mountains
    {
        public int StructSize, Samples;
        public double SpacingM;
        public uint Seed;
    }

    public struct WorldInfo
    {
        internal int StructSize;
        public int Width, Height;
        public Bool HasHoles;
        public Xz SpacingM;
        public Vec3 OriginM;
        public double MinM, MaxM;
        public ulong Revision;
        public int UndoCount, RedoCount;
        public ulong CachedBytes, HoleCount, FilledCount;
    }

    public struct GroundHeight
    {
        public double HeightM;
        public Outcome Outcome;
        byte isExact, isFilled;

        public bool IsExact => isExact != 0;
        public bool IsFilled => isFilled != 0;
    }

    public struct GroundPoint
    {
        public double HeightM;
        public Outcome Outcome;
        byte isExact, isFilled;
        public Vec3 Normal;
        public int Layer;

        public bool IsExact => isExact != 0;
        public bool IsFilled => isFilled != 0;
    }

    public struct GroundRay
    {
        public Vec3 OriginM, Direction;
        public double MaxDistanceM;

        public GroundRay(Vec3 originM, Vec3 direction, double maxDistanceM = double.PositiveInfinity)
        {
            OriginM = originM;
            Direction = direction;
            MaxDistanceM = maxDistanceM;
        }
    }

    public struct RayHit
    {
        public double DistanceM;
        public Vec3 PointM, Normal;
        public Outcome Outcome;
        byte isExact, isFromBelow, isInvalid;

        public bool IsExact => isExact != 0;
        public bool IsFromBelow => isFromBelow != 0;
        public bool IsInvalid => isInvalid != 0;
    }

    public struct SightLine
    {
        public Vec3 FromM, ToM;
    }

    public struct Sight
    {
        public Outcome Outcome;
        byte isExact;

        public bool IsExact => isExact != 0;
        public bool IsClear => Outcome == Outcome.Miss;
    }

    public struct Sweep
    {
        public GroundRay Path;
        public double RadiusM;
    }

    public struct SweepHit
    {
        public double DistanceM, OverlapM;
        public Vec3 ContactM, Normal;
        public Outcome Outcome;
        byte isExact, isInvalid;

        public bool IsExact => isExact != 0;
        public bool IsInvalid => isInvalid != 0;
    }

    struct Mesh
    {
        public int StructSize, VertexCount, TriangleCount;
        public IntPtr VerticesM, Indices;
        public Vec3 OriginM;
        public double ErrorM;
    }

    public struct Change
    {
        internal int StructSize;
        public Bool HasRegion;
        public Region Region;
        public ulong Revision;
    }

    public struct Crater
    {
        internal int StructSize;
        public Xz CentreM;
        public double RadiusM, DepthM, Rim, Scorch;

        public static Crater Default
        {
            get
            {
                var filled = new Crater { StructSize = Size<Crater>.Bytes };
                Native.Check(Native.talus_crater_defaults(ref filled));
                return filled;
            }
        }
    }

    public struct Brush
    {
        internal int StructSize;
        public Tool Tool;
        public Xz CentreM;
        public double RadiusM, Softness, HeightM, Strength;
        public int ReachCells, Layer;
        internal IntPtr LayerName;

        public static Brush Default
        {
            get
            {
                var filled = new Brush { StructSize = Size<Brush>.Bytes };
                Native.Check(Native.talus_brush_defaults(ref filled));
                return filled;
            }
        }
    }

    public struct Stamp
    {
        internal int StructSize;
        public StampMode Mode;
        internal int Width, Height;
        internal IntPtr HeightsM;
        public Xz CentreM, ExtentM;
        public double Softness;
        public Xz Along;
    }

    public struct Road
    {
        internal int StructSize, PointCount;
        internal IntPtr PointsM;
        public double WidthM, ShoulderM;
        public Bool Paints;
        public int Layer;
        internal IntPtr LayerName;
    }

    public struct Pinhole
    {
        internal int StructSize;
        public int WidthPx, HeightPx;
        public Vec3 EyeM;
        public Quat WorldFromView;
        public double FocalXPx, FocalYPx, CentreXPx, CentreYPx, NearM;

        public static Pinhole LookingAt(Vec3 eyeM, Vec3 targetM, int widthPx, int heightPx, double fovDegrees = 60)
        {
            var lookAt = new LookAt
            {
                StructSize = Size<LookAt>.Bytes, WidthPx = widthPx, HeightPx = heightPx, EyeM = eyeM,
                TargetM = targetM, FovDegrees = fovDegrees
            };
            var camera = new Pinhole { StructSize = Size<Pinhole>.Bytes };
            Native.Check(Native.talus_camera_look_at(ref lookAt, ref camera));
            return camera;
        }
    }

    struct LookAt
    {
        public int StructSize, WidthPx, HeightPx;
        public Vec3 EyeM, TargetM;
        public double FovDegrees;
        public Vec3 Up;
    }

    public struct PointLight
    {
        public Vec3 PositionM, Color;
        public double Intensity, RangeM;
    }

    public struct Look
    {
        internal int StructSize;
        public Show Show;
        public double SunAzimuthDegrees, SunElevationDegrees;
        public Bool Sky, Haze, ToneMap, Shadows, AmbientOcclusion;
        internal int LightCount;
        internal IntPtr Lights;
        public double HazeScale, ExposureStops, FogDensityPerM, ValleyFogDensityPerM, FogBaseM, FogThicknessM;
        public Vec3 FogColor;

        public static Look Default
        {
            get
            {
                var filled = new Look { StructSize = Size<Look>.Bytes };
                Native.Check(Native.talus_look_defaults(ref filled));
                return filled;
            }
        }
    }

    public struct DrawSettings
    {
        internal int StructSize;
        public RenderPath Path;
        public double PixelError;
        public ulong MemoryBytes, MaxTriangles;
        public Shading Shading;
        public ShadingCost ShadingCost;
        public Loading Loading;
        public int MaxUploadsPerFrame, Samples;
        public Bool Fxaa, Morph, OcclusionCulling;

        public static DrawSettings Default
        {
            get
            {
                var filled = new DrawSettings { StructSize = Size<DrawSettings>.Bytes };
                Native.Check(Native.talus_render_settings_defaults(ref filled));
                return filled;
            }
        }
    }

    public struct Statistics
    {
        internal int StructSize;
        public RenderPath Path;
        public ulong Frame, Triangles, GpuBytes;
        public double CpuMs, GpuMs, SelectedErrorPx;
        public Bool BoundMet;
        public int DrawCalls, Tiles, UploadedTiles, MissingTiles, FailedTiles;
        public Bool IsEyeUnderground;
    }

    struct OffscreenSettings
    {
        public int StructSize;
        public DepthKind DepthKind;
        public IntPtr Device;
    }

    struct Picture
    {
        public int StructSize, WidthPx, HeightPx;
        public IntPtr Color, DistanceM;
    }
}
