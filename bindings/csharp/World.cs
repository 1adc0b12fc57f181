using System;
using System.Runtime.InteropServices;

namespace Talus
{
    /// <summary>A terrain to query, edit and draw. Any number of threads may use it at once.</summary>
    public sealed partial class World : IDisposable
    {
        readonly Handle handle;
        internal Handle Handle => handle.Open(nameof(World));

        World(IntPtr created) { handle = new Handle(created, Native.talus_world_destroy); }

        /// <summary>Calls that other threads have under way finish first. Later ones throw.</summary>
        public void Dispose()
        {
            handle.RefuseCalls();
            handle.Dispose();
        }

        public static World Open(string path, WorldSettings? settings = null)
        {
            WorldSettings own = OrDefault(settings);
            IntPtr created;
            Native.Check(Native.talus_world_open(Native.Utf8(path), ref own, out created));
            return new World(created);
        }

        /// <summary>From the bytes of a .talus file, such as a TextAsset's.</summary>
        public static World Open(byte[] bytes, WorldSettings? settings = null)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            WorldSettings own = OrDefault(settings);
            IntPtr created;
            Native.Check(Native.talus_world_open_memory(bytes, (UIntPtr)bytes.Length, ref own, out created));
            return new World(created);
        }

        /// <summary>From heightsM[row, column], with rows from the north. A NaN is a void.</summary>
        public static World FromHeights(float[,] heightsM, Xz spacingM, WorldSettings? settings = null,
                                        Voids voids = Voids.Automatic)
        {
            if (heightsM == null) throw new ArgumentNullException(nameof(heightsM));
            WorldSettings own = OrDefault(settings);
            using (var pinned = new Pinned(heightsM))
            {
                var map = new Heightmap
                {
                    StructSize = Size<Heightmap>.Bytes, Width = heightsM.GetLength(1), Height = heightsM.GetLength(0),
                    SpacingM = spacingM, HeightsM = pinned.Address, Voids = voids
                };
                IntPtr created;
                Native.Check(Native.talus_world_from_heights(ref map, ref own, out created));
                return new World(created);
            }
        }

        public static World Generate(int samples, double spacingM, uint seed, WorldSettings? settings = null)
        {
            WorldSettings own = OrDefault(settings);
            var mountains = new Mountains
            {
                StructSize = Size<Mountains>.Bytes, Samples = samples, SpacingM = spacingM, Seed = seed
            };
            IntPtr created;
            Native.Check(Native.talus_world_generate(ref mountains, ref own, out created));
            return new World(created);
        }

        public void Save(string path) => Native.Check(Native.talus_world_save(Handle, Native.Utf8(path)));

        public WorldInfo Info
        {
            get
            {
                WorldInfo info = WorldInfo.Blank;
                Native.Check(Native.talus_world_get_info(Handle, ref info));
                return info;
            }
        }

        /// <summary>The look that it was baked with, or else the default one, but for its BakedLights.</summary>
        public Look BakedLook
        {
            get
            {
                Look look = Look.Blank;
                Native.Check(Native.talus_world_get_look(Handle, ref look));
                return look;
            }
        }

        public PointLight[] BakedLights
        {
            get
            {
                // The lights are the world's, which another thread may dispose.
                bool isHeld = false;
                try
                {
                    handle.DangerousAddRef(ref isHeld);
                    Look look = BakedLook;
                    var lights = new PointLight[look.LightCount];
                    for (int i = 0; i < lights.Length; ++i)
                        lights[i] = Marshal.PtrToStructure<PointLight>(look.Lights + i * (int)Size<PointLight>.Bytes);
                    return lights;
                }
                finally
                {
                    if (isHeld) handle.DangerousRelease();
                }
            }
        }

        /// <summary>Triangles within maxErrorM of the surface. Make them again where an edit changes it.</summary>
        public ColliderMesh MakeCollider(Region region, double maxErrorM)
        {
            IntPtr created;
            Native.Check(Native.talus_collider_create(Handle, ref region, maxErrorM, out created));
            using (var collider = new Handle(created, Native.talus_collider_destroy))
            {
                MeshArrays mesh = MeshArrays.Blank;
                Native.Check(Native.talus_collider_get_mesh(collider, ref mesh));
                return new ColliderMesh(mesh);
            }
        }

        static WorldSettings OrDefault(WorldSettings? settings)
        {
            WorldSettings own = settings ?? WorldSettings.Default;
            Native.CheckFromDefault(own.StructSize, nameof(WorldSettings));
            return own;
        }
    }

    public sealed class ColliderMesh
    {
        public Vec3 OriginM;
        /// <summary>X, y and z of each vertex, from OriginM.</summary>
        public readonly float[] VerticesM;
        /// <summary>Three for each triangle.</summary>
        public readonly int[] Indices;

        internal ColliderMesh(MeshArrays mesh)
        {
            OriginM = mesh.OriginM;
            VerticesM = new float[3 * mesh.VertexCount];
            Indices = new int[3 * mesh.TriangleCount];
            if (Indices.Length == 0) return;
            Marshal.Copy(mesh.VerticesM, VerticesM, 0, VerticesM.Length);
            Marshal.Copy(mesh.Indices, Indices, 0, Indices.Length);
        }
    }
}
