// Generated from talus.h by `./dev bindings`. Change the header, and not this file.
// The structs and constants. The header's opening comment has the rules for all of them.
using System;

// The library fills and reads fields that no C# code names.
#pragma warning disable 169, 414, 649

namespace Talus
{
    public enum Status : int
    {
        Ok = 0,
        /// <summary>A null pointer, an impossible size or count, or an unknown enum value.</summary>
        ErrorArgument = 1,
        /// <summary>A number out of range, a bad file, a call out of turn, and the rest.</summary>
        ErrorFailed = 2,
        /// <summary>In RAM or on the GPU. The call may succeed once some is freed.</summary>
        ErrorOutOfMemory = 3,
        /// <summary>Destroy all that uses the graphics device, and make it anew.</summary>
        ErrorDeviceLost = 4,
        /// <summary>This library lacks those graphics, or is older than the header.</summary>
        ErrorUnsupported = 5,
    }

    /// <summary>What becomes of samples that have no height.</summary>
    public enum Voids : int
    {
        /// <summary>Those that reach the map's edge are holes, and the others are filled.</summary>
        Automatic = 0,
        /// <summary>All are filled from the samples around them. Queries tell `is_filled`.</summary>
        Fill = 1,
        /// <summary>Every cell that has one for a corner is a hole.</summary>
        Hole = 2,
    }

    /// <summary>What a query does about a tile that is not in RAM.</summary>
    public enum Patience : int
    {
        Wait = 0,
        /// <summary>It answers from coarser data with `is_exact` 0. The tile starts to load.</summary>
        None = 1,
    }

    public enum Outcome : byte
    {
        Hit = 0,
        /// <summary>Off the map, in a hole, past the ground, or for a NaN.</summary>
        Miss = 1,
        /// <summary>A tile could not be read, or a sweep took over 2^20 steps.</summary>
        Failed = 2,
        /// <summary>Only for a sight line: it crosses no ground, but runs under it, as in a host's cave or
        /// tunnel.</summary>
        Underground = 3,
        /// <summary>Only for a sight line: an end is no finite number, or both are over 10^12 m away.</summary>
        Invalid = 4,
    }

    public enum Tool : int
    {
        /// <summary>By `height_m`.</summary>
        Raise = 0,
        /// <summary>By `height_m`.</summary>
        Lower = 1,
        /// <summary>Towards `height_m`, or if that is NaN, the ground's at the centre.</summary>
        Flatten = 2,
        /// <summary>Towards the mean of the samples within `reach_cells`.</summary>
        Smooth = 3,
        /// <summary>With `layer`.</summary>
        Paint = 4,
        /// <summary>In every cell that has a corner within the radius.</summary>
        OpenHole = 5,
        CloseHole = 6,
    }

    public enum StampMode : int
    {
        Add = 0,
        Replace = 1,
        Highest = 2,
        Lowest = 3,
    }

    /// <summary>As `talus render --show` has them.</summary>
    public enum Show : int
    {
        Shaded = 0,
        Normals = 1,
        Plain = 2,
        Wireframe = 3,
        Factors = 4,
        Levels = 5,
        Error = 6,
        Shadow = 7,
        Ao = 8,
        Layers = 9,
        Albedo = 10,
    }

    /// <summary>How patches become pixels.</summary>
    public enum RenderPath : int
    {
        Auto = 0,
        Tessellation = 1,
        Grid = 2,
        Compute = 3,
    }

    public enum Shading : int
    {
        Deferred = 0,
        /// <summary>Slower, but it works with MSAA. Not on the compute path.</summary>
        Forward = 1,
    }

    public enum ShadingCost : int
    {
        Low = 0,
        Medium = 1,
        Full = 2,
    }

    /// <summary>What a frame does about tiles that are not on the GPU yet.</summary>
    public enum Loading : int
    {
        /// <summary>In the background for a renderer, and blocking for an offscreen.</summary>
        Auto = 0,
        /// <summary>It draws coarser ground, without cracks, until they arrive.</summary>
        Background = 1,
        Blocking = 2,
    }

    public enum DepthKind : int
    {
        /// <summary>From the eye along each pixel's ray, as a range finder measures.</summary>
        Ray = 0,
        /// <summary>Along the view axis, as a depth camera reports.</summary>
        Planar = 1,
    }

    public enum GraphicsApi : int
    {
        Vulkan = 0,
        /// <summary>TALUS_ERROR_UNSUPPORTED in a library that was built without it.</summary>
        D3d12 = 1,
    }

    /// <summary>Bits for Vulkan's features of these names. Talus needs the first two.</summary>
    [Flags] internal enum Features : uint
    {
        DynamicRendering = 1,
        Synchronization2 = 2,
        TessellationShader = 4,
        FillModeNonSolid = 8,
        TextureCompressionBc = 16,
        SamplerAnisotropy = 32,
    }

    public partial struct Xz
    {
        public double X;
        public double Z;
    }

    public partial struct Vec3
    {
        public double X;
        public double Y;
        public double Z;
    }

    public partial struct Quat
    {
        public double X;
        public double Y;
        public double Z;
        public double W;
    }

    /// <summary>Two opposite corners. In those that Talus gives, `from_m` is the north-west one.</summary>
    public partial struct Region
    {
        public Xz FromM;
        public Xz ToM;
    }

    public partial struct WorldSettings
    {
        internal uint StructSize;
        /// <summary>Whether `origin_m` takes the place of the file's.</summary>
        public Bool HasOrigin;
        /// <summary>Of the map's north-west corner, at a height of 0.</summary>
        public Vec3 OriginM;
        /// <summary>The most that decoded tiles may take in RAM.</summary>
        public ulong CacheBytes;
        /// <summary>Beyond it the oldest steps are forgotten. 0 keeps none.</summary>
        public ulong UndoBytes;

        internal static WorldSettings Blank => new WorldSettings { StructSize = Size<WorldSettings>.Bytes };

        public static WorldSettings Default
        {
            get
            {
                WorldSettings filled = Blank;
                Native.Check(Native.talus_world_settings_defaults(ref filled));
                return filled;
            }
        }
    }

    /// <summary>Sample (column i, row j) stands at x = i * spacing_m.x, z = j * spacing_m.z.</summary>
    internal partial struct Heightmap
    {
        internal uint StructSize;
        /// <summary>Samples in a row, from 2.</summary>
        public int Width;
        /// <summary>Rows, from 2.</summary>
        public int Height;
        private int padding;
        public Xz SpacingM;
        /// <summary>Row by row from the north, kept to half a millimetre. A NaN is a void.</summary>
        internal IntPtr HeightsM;
        public Voids Voids;
        private int endPadding;

        internal static Heightmap Blank => new Heightmap { StructSize = Size<Heightmap>.Bytes };
    }

    internal partial struct Mountains
    {
        internal uint StructSize;
        /// <summary>Along each side.</summary>
        public int Samples;
        public double SpacingM;
        public uint Seed;
        private int padding;

        internal static Mountains Blank => new Mountains { StructSize = Size<Mountains>.Bytes };
    }

    public partial struct WorldInfo
    {
        internal uint StructSize;
        /// <summary>In samples.</summary>
        public int Width;
        /// <summary>In samples.</summary>
        public int Height;
        public Bool HasHoles;
        public Xz SpacingM;
        public Vec3 OriginM;
        /// <summary>Of the samples, above the origin.</summary>
        public double MinM;
        /// <summary>Of the samples, above the origin.</summary>
        public double MaxM;
        /// <summary>Rises with each edit, undo and redo.</summary>
        public ulong Revision;
        public int UndoCount;
        public int RedoCount;
        public ulong CachedBytes;
        /// <summary>Samples that make holes.</summary>
        public ulong HoleCount;
        /// <summary>The others whose heights were made up to fill voids.</summary>
        public ulong FilledCount;

        internal static WorldInfo Blank => new WorldInfo { StructSize = Size<WorldInfo>.Bytes };
    }

    public partial struct GroundHeight
    {
        public double HeightM;
        public Outcome Outcome;
        private byte isExact;
        public bool IsExact => isExact != 0;
        private byte isFilled;
        /// <summary>The height was made up to fill a void. Coarser data cannot tell, and gives 0.</summary>
        public bool IsFilled => isFilled != 0;
        private byte padding0, padding1, padding2, padding3, padding4;
    }

    public partial struct GroundPoint
    {
        public double HeightM;
        public Outcome Outcome;
        private byte isExact;
        public bool IsExact => isExact != 0;
        private byte isFilled;
        public bool IsFilled => isFilled != 0;
        private byte padding0, padding1, padding2, padding3, padding4;
        public Vec3 Normal;
        /// <summary>The strongest, or -1 if not exact. The built-in materials are plants 0, rock 1 and snow
        /// 2.</summary>
        public int Layer;
        private int endPadding;
    }

    public partial struct GroundRay
    {
        public Vec3 OriginM;
        /// <summary>Of any length but 0.</summary>
        public Vec3 Direction;
        /// <summary>May be infinite.</summary>
        public double MaxDistanceM;
    }

    public partial struct RayHit
    {
        public double DistanceM;
        public Vec3 PointM;
        /// <summary>The surface's, so it points up even for a hit from below.</summary>
        public Vec3 Normal;
        public Outcome Outcome;
        private byte isExact;
        public bool IsExact => isExact != 0;
        private byte isFromBelow;
        public bool IsFromBelow => isFromBelow != 0;
        private byte isInvalid;
        /// <summary>A miss that says nothing of the ground.</summary>
        public bool IsInvalid => isInvalid != 0;
        private byte padding0, padding1, padding2, padding3;
    }

    /// <summary>Its first and last millimetre do not count, so that an end may lie on the ground.</summary>
    public partial struct SightLine
    {
        public Vec3 FromM;
        public Vec3 ToM;
    }

    public partial struct Sight
    {
        /// <summary>A hit if the ground is in the way. Only a miss is clear.</summary>
        public Outcome Outcome;
        private byte isExact;
        public bool IsExact => isExact != 0;
    }

    public partial struct Sweep
    {
        /// <summary>Of the sphere's centre. A distance of 0 only tests for overlap.</summary>
        public GroundRay Path;
        /// <summary>Up to 1,000 km; more is invalid.</summary>
        public double RadiusM;
    }

    public partial struct SweepHit
    {
        /// <summary>How far the centre gets.</summary>
        public double DistanceM;
        /// <summary>For a sphere that starts in the surface: how deep.</summary>
        public double OverlapM;
        public Vec3 ContactM;
        /// <summary>From the contact towards the centre.</summary>
        public Vec3 Normal;
        public Outcome Outcome;
        private byte isExact;
        public bool IsExact => isExact != 0;
        private byte isInvalid;
        /// <summary>A miss that says nothing of the ground.</summary>
        public bool IsInvalid => isInvalid != 0;
        private byte padding0, padding1, padding2, padding3, padding4;
    }

    /// <summary>The arrays are good until the collider is destroyed.</summary>
    internal partial struct MeshArrays
    {
        internal uint StructSize;
        public uint VertexCount;
        public uint TriangleCount;
        private int padding;
        /// <summary>x, y and z, from `origin_m`.</summary>
        internal IntPtr VerticesM;
        /// <summary>Three for each triangle, anticlockwise from above.</summary>
        internal IntPtr Indices;
        public Vec3 OriginM;
        /// <summary>A bound, within the one asked for.</summary>
        public double ErrorM;

        internal static MeshArrays Blank => new MeshArrays { StructSize = Size<MeshArrays>.Bytes };
    }

    public partial struct Change
    {
        internal uint StructSize;
        /// <summary>False if nothing changed. Such an edit makes no step to undo.</summary>
        public Bool HasRegion;
        /// <summary>Holds all that changed.</summary>
        public Region Region;
        public ulong Revision;

        internal static Change Blank => new Change { StructSize = Size<Change>.Bytes };
    }

    /// <summary>A bowl whose centre drops by `depth_m`, with the crest of its rim at `radius_m`. Nothing changes beyond
    /// twice that.</summary>
    public partial struct Crater
    {
        internal uint StructSize;
        private int padding;
        public Xz CentreM;
        public double RadiusM;
        public double DepthM;
        /// <summary>Its height, as a fraction of the depth.</summary>
        public double Rim;
        /// <summary>A fraction.</summary>
        public double Scorch;

        internal static Crater Blank => new Crater { StructSize = Size<Crater>.Bytes };

        public static Crater Default
        {
            get
            {
                Crater filled = Blank;
                Native.Check(Native.talus_crater_defaults(ref filled));
                return filled;
            }
        }
    }

    public partial struct Brush
    {
        internal uint StructSize;
        public Tool Tool;
        public Xz CentreM;
        public double RadiusM;
        /// <summary>The outer fraction of the radius, over which it fades out.</summary>
        public double Softness;
        /// <summary>NaN by default, which raising and lowering refuse.</summary>
        public double HeightM;
        /// <summary>The fraction of the way that it flattens, smooths or paints.</summary>
        public double Strength;
        /// <summary>From 1 to 64.</summary>
        public int ReachCells;
        public int Layer;
        /// <summary>Unless it is null or empty, it chooses the layer instead.</summary>
        internal IntPtr LayerName;

        internal static Brush Blank => new Brush { StructSize = Size<Brush>.Bytes };

        public static Brush Default
        {
            get
            {
                Brush filled = Blank;
                Native.Check(Native.talus_brush_defaults(ref filled));
                return filled;
            }
        }
    }

    /// <summary>A heightmap, laid on the ground as a rectangle with its corner samples at the corners.</summary>
    public partial struct Stamp
    {
        internal uint StructSize;
        public StampMode Mode;
        /// <summary>In samples, from 2.</summary>
        internal int Width;
        /// <summary>In samples, from 2.</summary>
        internal int Height;
        /// <summary>Row by row. Beside a NaN the ground stays as it is.</summary>
        internal IntPtr HeightsM;
        public Xz CentreM;
        /// <summary>Along its rows, and across them.</summary>
        public Xz ExtentM;
        /// <summary>The fraction of the way to its centre over which its edges fade.</summary>
        public double Softness;
        /// <summary>The direction of its rows; zero for east.</summary>
        public Xz Along;

        internal static Stamp Blank => new Stamp { StructSize = Size<Stamp>.Bytes };
    }

    /// <summary>A bed that is level from side to side, along a smooth curve through the points.</summary>
    public partial struct Road
    {
        internal uint StructSize;
        /// <summary>From 2 to 4,096.</summary>
        internal uint PointCount;
        /// <summary>A NaN height stands for the ground's.</summary>
        internal IntPtr PointsM;
        public double WidthM;
        /// <summary>On each side, over which it blends into the ground.</summary>
        public double ShoulderM;
        /// <summary>The bed, with `layer`.</summary>
        public Bool Paints;
        public int Layer;
        /// <summary>As for a brush. It paints without `paints`.</summary>
        internal IntPtr LayerName;

        internal static Road Blank => new Road { StructSize = Size<Road>.Bytes };
    }

    /// <summary>A pinhole camera. Unrotated, it looks along -Z with +X to its right and +Y up.</summary>
    public partial struct Pinhole
    {
        internal uint StructSize;
        public int WidthPx;
        public int HeightPx;
        private int padding;
        public Vec3 EyeM;
        public Quat WorldFromView;
        public double FocalXPx;
        public double FocalYPx;
        /// <summary>From the top left corner; the first pixel's centre is at 0.5, 0.5.</summary>
        public double CentreXPx;
        /// <summary>From the top left corner; the first pixel's centre is at 0.5, 0.5.</summary>
        public double CentreYPx;
        public double NearM;

        internal static Pinhole Blank => new Pinhole { StructSize = Size<Pinhole>.Bytes };
    }

    internal partial struct LookAt
    {
        internal uint StructSize;
        public int WidthPx;
        public int HeightPx;
        private int padding;
        public Vec3 EyeM;
        public Vec3 TargetM;
        /// <summary>Vertical, from 1 to 170.</summary>
        public double FovDegrees;
        /// <summary>Zero for +Y, or for north in a camera that looks straight down or up.</summary>
        public Vec3 Up;

        internal static LookAt Blank => new LookAt { StructSize = Size<LookAt>.Bytes };
    }

    /// <summary>How a host's depth buffer runs. All zeros are reversed depth with no far plane.</summary>
    internal partial struct DepthRange
    {
        /// <summary>From 0 at the near plane to 1 at the far one.</summary>
        public Bool IsOrdinary;
        private int padding;
        /// <summary>Along the view axis; 0 for none.</summary>
        public double FarM;
    }

    public partial struct PointLight
    {
        public Vec3 PositionM;
        /// <summary>Linear red, green and blue, from 0 to 1.</summary>
        public Vec3 Color;
        /// <summary>At 1, a metre away it is as bright as a high sun.</summary>
        public double Intensity;
        public double RangeM;
    }

    /// <summary>A setting that has no field here is as in the world's own look, unless it is set by name.</summary>
    public partial struct Look
    {
        internal uint StructSize;
        public Show Show;
        /// <summary>Clockwise from north.</summary>
        public double SunAzimuthDegrees;
        public double SunElevationDegrees;
        /// <summary>A host that has its own turns these off.</summary>
        public Bool Sky;
        /// <summary>A host that has its own turns these off.</summary>
        public Bool Haze;
        /// <summary>A host that has its own turns these off.</summary>
        public Bool ToneMap;
        public Bool Shadows;
        public Bool AmbientOcclusion;
        /// <summary>Up to 32.</summary>
        internal uint LightCount;
        /// <summary>May be null if there are none.</summary>
        internal IntPtr Lights;
        public double HazeScale;
        public double ExposureStops;
        /// <summary>The fraction of light lost in a metre, at every height.</summary>
        public double FogDensityPerM;
        /// <summary>More fog has this density at `fog_base_m`, and thins by a factor of e with each `fog_thickness_m`
        /// above.</summary>
        public double ValleyFogDensityPerM;
        public double FogBaseM;
        public double FogThicknessM;
        public Vec3 FogColor;

        internal static Look Blank => new Look { StructSize = Size<Look>.Bytes };

        public static Look Default
        {
            get
            {
                Look filled = Blank;
                Native.Check(Native.talus_look_defaults(ref filled));
                return filled;
            }
        }
    }

    public partial struct DrawSettings
    {
        internal uint StructSize;
        public RenderPath Path;
        /// <summary>How far the picture may be from the surface: from 0.1 to 1,000.</summary>
        public double PixelError;
        /// <summary>For tiles on the GPU, from 8 MB. The world's `cache_bytes` caps it, down to that least. It alone
        /// cannot change later.</summary>
        public ulong MemoryBytes;
        /// <summary>0 for no cap, or else at least 1,000.</summary>
        public ulong MaxTriangles;
        public Shading Shading;
        public ShadingCost ShadingCost;
        public Loading Loading;
        /// <summary>Tiles, when loading in the background.</summary>
        public int MaxUploadsPerFrame;
        /// <summary>For MSAA: 1, 2, 4 or 8.</summary>
        public int Samples;
        /// <summary>Needs deferred shading.</summary>
        public Bool Fxaa;
        /// <summary>New vertices blend in, so that nothing pops.</summary>
        public Bool Morph;
        public Bool OcclusionCulling;

        internal static DrawSettings Blank => new DrawSettings { StructSize = Size<DrawSettings>.Bytes };

        public static DrawSettings Default
        {
            get
            {
                DrawSettings filled = Blank;
                Native.Check(Native.talus_render_settings_defaults(ref filled));
                return filled;
            }
        }
    }

    public partial struct Statistics
    {
        internal uint StructSize;
        /// <summary>The one that drew.</summary>
        public RenderPath Path;
        /// <summary>0, like all else, if none has finished.</summary>
        public ulong Frame;
        public ulong Triangles;
        public ulong GpuBytes;
        public double CpuMs;
        public double GpuMs;
        /// <summary>The requested error, or more if it was relaxed to fit.</summary>
        public double SelectedErrorPx;
        /// <summary>False if it was, if tiles are missing, or if the eye is underground.</summary>
        public Bool BoundMet;
        public int DrawCalls;
        public int Tiles;
        public int UploadedTiles;
        public int MissingTiles;
        /// <summary>Those of them whose last read failed.</summary>
        public int FailedTiles;
        /// <summary>The frame is drawn, but nothing is promised of it.</summary>
        public Bool IsEyeUnderground;
        private int padding;

        internal static Statistics Blank => new Statistics { StructSize = Size<Statistics>.Bytes };
    }

    public partial struct Bytes
    {
        internal IntPtr Data;
        public UIntPtr Size;
    }

    /// <summary>All zeros are the defaults.</summary>
    internal partial struct OffscreenSettings
    {
        internal uint StructSize;
        public DepthKind DepthKind;
        /// <summary>An index or part of a name, as `talus doctor` lists them; null for the best.</summary>
        internal IntPtr Device;
        public GraphicsApi Api;
        private int padding;
        /// <summary>From talus_offscreen_pipeline_cache in an earlier run. Bad bytes are ignored.</summary>
        public Bytes PipelineCache;

        internal static OffscreenSettings Blank => new OffscreenSettings { StructSize = Size<OffscreenSettings>.Bytes };
    }

    /// <summary>Rows run from the top. The arrays are the offscreen's, and good until it is next asked for a
    /// picture.</summary>
    internal partial struct Picture
    {
        internal uint StructSize;
        public int WidthPx;
        public int HeightPx;
        private int padding;
        /// <summary>Red, green, blue and alpha, in sRGB.</summary>
        internal IntPtr Color;
        /// <summary>0 where nothing is drawn. Null with MSAA.</summary>
        internal IntPtr DistanceM;

        internal static Picture Blank => new Picture { StructSize = Size<Picture>.Bytes };
    }

    internal partial struct VulkanDevice
    {
        internal uint StructSize;
        /// <summary>It must do graphics and compute.</summary>
        public uint QueueFamily;
        /// <summary>A VkPhysicalDevice.</summary>
        internal IntPtr PhysicalDevice;
        /// <summary>A VkDevice, of Vulkan 1.3.</summary>
        internal IntPtr Device;
        public Features Enabled;
        /// <summary>Whether the instance has VK_EXT_debug_utils enabled.</summary>
        public Bool DebugLabels;
        /// <summary>From talus_renderer_pipeline_cache in an earlier run. Bad bytes are ignored.</summary>
        public Bytes PipelineCache;

        internal static VulkanDevice Blank => new VulkanDevice { StructSize = Size<VulkanDevice>.Bytes };
    }

    /// <summary>The host's pass, with one colour attachment and no multiview. Talus writes linear colour.</summary>
    internal partial struct VulkanPass
    {
        internal uint StructSize;
        /// <summary>Each a VkFormat, and 0 if there is none.</summary>
        public int ColorFormat;
        /// <summary>Each a VkFormat, and 0 if there is none.</summary>
        public int DepthFormat;
        /// <summary>Each a VkFormat, and 0 if there is none.</summary>
        public int StencilFormat;
        public DepthRange DepthRange;
        /// <summary>A VkRenderPass that outlives the renderer, or 0 for dynamic rendering.</summary>
        public ulong RenderPass;
        public uint Subpass;
        private int padding;
        /// <summary>The VkFormat of the colour in any talus_vulkan_targets, and 0 if there are none: RGBA8 or BGRA8,
        /// plain or sRGB; A2B10G10R10; B10G11R11; or RGBA16F.</summary>
        public int TargetFormat;
        private int endPadding;

        internal static VulkanPass Blank => new VulkanPass { StructSize = Size<VulkanPass>.Bytes };
    }

    /// <summary>The host's own images, which talus_view_prepare then fills, so that the view needs no talus_view_draw.
    /// It takes deferred shading. Every pixel is overwritten, so draw your own objects afterwards. Each has one sample
    /// and is at least as large as the picture. Talus records no barrier for them: compute shaders write the first two
    /// in VK_IMAGE_LAYOUT_GENERAL, and a copy writes the third in VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL.</summary>
    internal partial struct VulkanTargets
    {
        internal uint StructSize;
        private int padding;
        /// <summary>A 2D VkImageView with storage usage. For an sRGB format, give the UNORM view.</summary>
        public ulong Color;
        /// <summary>0, or the same of one 32-bit float a pixel.</summary>
        public ulong Depth;
        /// <summary>0, or a VkImage in the pass's depth format: 32-bit floats, or those or 24 bits beside a
        /// stencil.</summary>
        public ulong DepthBuffer;

        internal static VulkanTargets Blank => new VulkanTargets { StructSize = Size<VulkanTargets>.Bytes };
    }

    /// <summary>A pass that draws only depth, into one of the host's shadow maps. The view's camera then sets the
    /// detail, but all that is within the light's sides is drawn.</summary>
    internal partial struct VulkanCaster
    {
        internal uint StructSize;
        /// <summary>A VkFormat.</summary>
        public int DepthFormat;
        public int WidthPx;
        public int HeightPx;
        /// <summary>The light's, in the form of a camera's.</summary>
        public double
            ClipFromWorld0, ClipFromWorld1, ClipFromWorld2, ClipFromWorld3, ClipFromWorld4, ClipFromWorld5,
            ClipFromWorld6, ClipFromWorld7, ClipFromWorld8, ClipFromWorld9, ClipFromWorld10, ClipFromWorld11,
            ClipFromWorld12, ClipFromWorld13, ClipFromWorld14, ClipFromWorld15;
        /// <summary>As the camera would see it. About 4 is enough.</summary>
        public double PixelError;
        public Bool HasOrdinaryDepth;
        public uint Subpass;
        /// <summary>As in talus_vulkan_pass.</summary>
        public ulong RenderPass;

        internal static VulkanCaster Blank => new VulkanCaster { StructSize = Size<VulkanCaster>.Bytes };
    }

    /// <summary>The host's shadow maps of the sun, which darken the terrain.</summary>
    internal partial struct VulkanShadows
    {
        internal uint StructSize;
        /// <summary>Up to 4, the finest first.</summary>
        public uint MapCount;
        /// <summary>A VkImageView of a 2D array. If its image is destroyed, take a new view.</summary>
        public ulong Depths;
        /// <summary>16 numbers for each map.</summary>
        internal IntPtr ClipFromWorld;
        /// <summary>The VkImageLayout that it has whenever the view's commands run.</summary>
        public int Layout;
        public Bool HasOrdinaryDepth;
        /// <summary>If the terrain is in the maps too, give about a texel.</summary>
        public double NormalOffsetM;

        internal static VulkanShadows Blank => new VulkanShadows { StructSize = Size<VulkanShadows>.Bytes };
    }

    /// <summary>The host counts its frames from 1. Talus reuses what a frame used once that has finished on the
    /// GPU.</summary>
    internal partial struct HostFrame
    {
        internal uint StructSize;
        private int padding;
        public ulong Current;
        /// <summary>Every frame up to this one is done.</summary>
        public ulong Finished;
        /// <summary>For TAA: to the right and down, by up to half a pixel.</summary>
        public double JitterXPx;
        /// <summary>For TAA: to the right and down, by up to half a pixel.</summary>
        public double JitterYPx;

        internal static HostFrame Blank => new HostFrame { StructSize = Size<HostFrame>.Bytes };
    }
}
