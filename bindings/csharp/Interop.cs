// What the generated calls need around them.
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
        public static readonly uint Bytes = (uint)Marshal.SizeOf(typeof(T));
    }

    static partial class Native
    {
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
        public static void CheckFromDefault(uint structSize, string type)
        {
            if (structSize == 0) throw new ArgumentException($"start from {type}.Default, and not from new {type}");
        }

        public static byte[] Utf8(string text)
        {
            if (text == null || text.IndexOf('\0') >= 0)
                throw new ArgumentException("the text is null, or holds a null character");
            return Encoding.UTF8.GetBytes(text + '\0');
        }
    }
}
