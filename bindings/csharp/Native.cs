// The calls themselves. There are no callbacks, and no marshalling but of handles, so IL2CPP needs no hints.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Talus
{
    public sealed class TalusException : Exception
    {
        /// <summary>Tells a lack of memory and a lost device from the rest.</summary>
        public Status Status { get; }

        internal TalusException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>Keeps the library's object alive through each call, even if another thread disposes it.</summary>
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> destroy;
        volatile bool isRefusing;

        public Handle(IntPtr created, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
        {
            this.destroy = destroy;
            SetHandle(created);
        }

        /// <summary>Itself, for a call. A SafeHandle alone takes new calls for as long as others overlap.</summary>
        public Handle Open(string owner)
        {
            if (isRefusing) throw new ObjectDisposedException(owner);
            return this;
        }

        public void RefuseCalls() => isRefusing = true;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            return true;
        }
    }

    /// <summary>Holds an array still for a struct to point at.</summary>
    struct Pinned : IDisposable
    {
        GCHandle pin;

        public Pinned(Array array) { pin = GCHandle.Alloc(array, GCHandleType.Pinned); }
        public IntPtr Address => pin.AddrOfPinnedObject();
        public void Dispose() => pin.Free();
    }

    static class Size<T> where T : struct
    {
        public static readonly int Bytes = Marshal.SizeOf(typeof(T));
    }

    static class Native
    {
        const string Library = "talus";

        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            IntPtr message = talus_error_message();
            int length = 0;
            while (Marshal.ReadByte(message, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(message, bytes, 0, length);
            throw new TalusException(status, Encoding.UTF8.GetString(bytes));
        }

        /// <summary>A struct made with new has zeros where its Default has working values.</summary>
        public static void CheckFromDefault(int structSize, string type)
        {
            if (structSize == 0) throw new ArgumentException($"start from {type}.Default, and not from new {type}");
        }

        public static byte[] Utf8(string text)
        {
            if (text == null || text.IndexOf('\0') >= 0)
                throw new ArgumentException("the text is null, or holds a null character");
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        [DllImport(Library)] public static extern IntPtr talus_error_message();

        [DllImport(Library)] public static extern Status talus_world_settings_defaults(ref WorldSettings settings);
        [DllImport(Library)] public static extern Status talus_world_open(
            byte[] path, ref WorldSettings settings, out IntPtr world);
        [DllImport(Library)] public static extern Status talus_world_open_memory(
            byte[] bytes, UIntPtr sizeBytes, ref WorldSettings settings, out IntPtr world);
        [DllImport(Library)] public static extern Status talus_world_from_heights(
            ref Heightmap map, ref WorldSettings settings, out IntPtr world);
        [DllImport(Library)] public static extern Status talus_world_generate(
            ref Mountains mountains, ref WorldSettings settings, out IntPtr world);
        [DllImport(Library)] public static extern void talus_world_destroy(IntPtr world);
        [DllImport(Library)] public static extern Status talus_world_save(Handle world, byte[] path);
        [DllImport(Library)] public static extern Status talus_world_get_info(Handle world, ref WorldInfo info);
        [DllImport(Library)] public static extern Status talus_world_get_look(Handle world, ref Look look);

        [DllImport(Library)] public static extern Status talus_query_heights(
            Handle world, ref Xz positionsM, UIntPtr count, Patience patience, out GroundHeight answers);
        [DllImport(Library)] public static extern Status talus_query_points(
            Handle world, ref Xz positionsM, UIntPtr count, Patience patience, out GroundPoint answers);
        [DllImport(Library)] public static extern Status talus_query_rays(
            Handle world, ref GroundRay rays, UIntPtr count, Patience patience, out RayHit answers);
        [DllImport(Library)] public static extern Status talus_query_sight(
            Handle world, ref SightLine lines, UIntPtr count, Patience patience, out Sight answers);
        [DllImport(Library)] public static extern Status talus_query_sweeps(
            Handle world, ref Sweep sweeps, UIntPtr count, Patience patience, out SweepHit answers);
        [DllImport(Library)] public static extern Status talus_collider_create(
            Handle world, ref Region region, double maxErrorM, out IntPtr collider);
        [DllImport(Library)] public static extern Status talus_collider_get_mesh(Handle collider, ref Mesh mesh);
        [DllImport(Library)] public static extern void talus_collider_destroy(IntPtr collider);

        [DllImport(Library)] public static extern Status talus_crater_defaults(ref Crater crater);
        [DllImport(Library)] public static extern Status talus_brush_defaults(ref Brush brush);
        [DllImport(Library)] public static extern Status talus_edit_crater(
            Handle world, ref Crater crater, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_brush(
            Handle world, ref Brush brush, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_stamp(
            Handle world, ref Stamp stamp, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_road(
            Handle world, ref Road road, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_undo(Handle world, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_redo(Handle world, ref Change change);
        [DllImport(Library)] public static extern Status talus_edit_join_last_steps(Handle world);

        [DllImport(Library)] public static extern Status talus_camera_look_at(ref LookAt lookAt, ref Pinhole camera);
        [DllImport(Library)] public static extern Status talus_look_defaults(ref Look look);
        [DllImport(Library)] public static extern Status talus_render_settings_defaults(ref DrawSettings settings);
        [DllImport(Library)] public static extern Status talus_offscreen_create(
            Handle world, ref OffscreenSettings own, ref DrawSettings settings, out IntPtr offscreen);
        [DllImport(Library)] public static extern void talus_offscreen_destroy(IntPtr offscreen);
        [DllImport(Library)] public static extern Status talus_offscreen_change(
            Handle offscreen, ref DrawSettings settings);
        [DllImport(Library)] public static extern Status talus_offscreen_submit(
            Handle offscreen, ref Pinhole camera, ref Look look);
        [DllImport(Library)] public static extern Status talus_offscreen_receive(
            Handle offscreen, ref Picture picture, ref Statistics statistics);
        [DllImport(Library)] public static extern Status talus_offscreen_render(
            Handle offscreen, ref Pinhole camera, ref Look look, ref Picture picture, ref Statistics statistics);
    }
}
