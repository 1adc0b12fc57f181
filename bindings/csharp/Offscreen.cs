using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Talus
{
    /// <summary>Rows run from the top. Receiving into it again reuses its arrays.</summary>
    public sealed class Frame
    {
        public int WidthPx, HeightPx;
        /// <summary>Red, green, blue and alpha, in sRGB.</summary>
        public byte[] Color = new byte[0];
        /// <summary>0 where nothing is drawn. Empty with MSAA.</summary>
        public float[] DistanceM = new float[0];
        public Statistics Statistics;
    }

    /// <summary>Draws with a graphics device of its own. Threads that share it take turns.</summary>
    public sealed class Offscreen : IDisposable
    {
        static readonly PointLight[] NoLights = new PointLight[0];
        readonly Handle handle;
        readonly object turn = new object();
        readonly Look bakedLook;
        readonly PointLight[] bakedLights;

        public Offscreen(World world, DrawSettings settings, DepthKind depthKind = DepthKind.Ray, string device = "",
                         GraphicsApi api = GraphicsApi.Vulkan)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            Native.CheckFromDefault(settings.StructSize, nameof(DrawSettings));
            bakedLook = world.BakedLook;
            bakedLights = world.BakedLights;
            using (var name = new Pinned(Native.Utf8(device)))
            {
                var own = new OffscreenSettings
                {
                    StructSize = Size<OffscreenSettings>.Bytes, DepthKind = depthKind, Device = name.Address, Api = api
                };
                IntPtr created;
                Native.Check(Native.talus_offscreen_create(world.Handle, ref own, ref settings, out created));
                handle = new Handle(created, Native.talus_offscreen_destroy);
            }
        }

        /// <summary>Waits for a call that another thread has under way.</summary>
        public void Dispose()
        {
            // First, since locks are not fair, and threads that call on and on would keep it waiting.
            handle.RefuseCalls();
            lock (turn) handle.Dispose();
        }

        public void Change(DrawSettings settings)
        {
            Native.CheckFromDefault(settings.StructSize, nameof(DrawSettings));
            lock (turn) Native.Check(Native.talus_offscreen_change(Handle, ref settings));
        }

        /// <summary>
        /// Takes a setting of the renderer or the look by its flag's name and text. It goes before what the structs
        /// say, until a null text takes it back.
        /// </summary>
        public void Set(string name, string text)
        {
            byte[] bytes = text == null ? null : Native.Utf8(text);
            lock (turn) Native.Check(Native.talus_offscreen_set(Handle, Native.Utf8(name), bytes));
        }

        public void Set(string name, bool isOn) => Set(name, isOn ? "on" : "off");

        /// <summary>Whatever the player's culture writes for a decimal point.</summary>
        public void Set(string name, double first, params double[] others)
        {
            string text = first.ToString("R", CultureInfo.InvariantCulture);
            foreach (double number in others) text += "," + number.ToString("R", CultureInfo.InvariantCulture);
            Set(name, text);
        }

        /// <summary>With the world's baked look and lights.</summary>
        public void Submit(Pinhole camera) => Submit(camera, bakedLook, bakedLights);

        /// <summary>Returns while the GPU draws. Up to three frames may be pending.</summary>
        public void Submit(Pinhole camera, Look look, PointLight[] lights = null)
        {
            using (Prepare(ref camera, ref look, lights))
                lock (turn) Native.Check(Native.talus_offscreen_submit(Handle, ref camera, ref look));
        }

        /// <summary>Waits for the oldest pending frame, whichever thread submitted it.</summary>
        public void Receive(Frame frame)
        {
            Picture picture = PictureFor(frame);
            lock (turn)
            {
                Native.Check(Native.talus_offscreen_receive(Handle, ref picture, ref frame.Statistics));
                Copy(picture, frame);
            }
        }

        /// <summary>With the world's baked look and lights.</summary>
        public void Render(Frame frame, Pinhole camera) => Render(frame, camera, bakedLook, bakedLights);

        /// <summary>Submits and receives in one turn, so each thread gets its own frame. None may be pending.</summary>
        public void Render(Frame frame, Pinhole camera, Look look, PointLight[] lights = null)
        {
            Picture picture = PictureFor(frame);
            using (Prepare(ref camera, ref look, lights))
                lock (turn)
                {
                    Native.Check(Native.talus_offscreen_render(
                        Handle, ref camera, ref look, ref picture, ref frame.Statistics));
                    Copy(picture, frame);
                }
        }

        Handle Handle => handle.Open(nameof(Offscreen));

        /// <summary>The look points at the lights until the result is disposed.</summary>
        static Pinned Prepare(ref Pinhole camera, ref Look look, PointLight[] lights)
        {
            camera.StructSize = Size<Pinhole>.Bytes;
            Native.CheckFromDefault(look.StructSize, nameof(Look));
            lights = lights ?? NoLights;
            var pinned = new Pinned(lights);
            look.LightCount = (uint)lights.Length;
            look.Lights = pinned.Address;
            return pinned;
        }

        static Picture PictureFor(Frame frame)
        {
            if (frame == null) throw new ArgumentNullException(nameof(frame));
            frame.Statistics.StructSize = Size<Statistics>.Bytes;
            return Picture.Blank;
        }

        /// <summary>The pixels are the offscreen's, so the turn must last until they are copied.</summary>
        void Copy(Picture picture, Frame frame)
        {
            frame.WidthPx = picture.WidthPx;
            frame.HeightPx = picture.HeightPx;
            int pixels = picture.WidthPx * picture.HeightPx;
            Array.Resize(ref frame.Color, 4 * pixels);
            Array.Resize(ref frame.DistanceM, picture.DistanceM == IntPtr.Zero ? 0 : pixels);
            Marshal.Copy(picture.Color, frame.Color, 0, frame.Color.Length);
            if (frame.DistanceM.Length > 0) Marshal.Copy(picture.DistanceM, frame.DistanceM, 0, pixels);
            GC.KeepAlive(handle);
        }
    }
}
