// What the generated structs have beyond their fields.
namespace Talus
{
    /// <summary>Converts to and from bool, which is not blittable.</summary>
    public struct Bool
    {
        int value;

        public static implicit operator bool(Bool flag) => flag.value != 0;
        public static implicit operator Bool(bool truth) => new Bool { value = truth ? 1 : 0 };
    }

    public partial struct Xz
    {
        public Xz(double x, double z) { X = x; Z = z; }
    }

    public partial struct Vec3
    {
        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    public partial struct Quat
    {
        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
    }

    public partial struct GroundRay
    {
        public GroundRay(Vec3 originM, Vec3 direction, double maxDistanceM = double.PositiveInfinity)
        {
            OriginM = originM;
            Direction = direction;
            MaxDistanceM = maxDistanceM;
        }
    }

    public partial struct Sight
    {
        public bool IsClear => Outcome == Outcome.Miss;
    }

    public partial struct Pinhole
    {
        public static Pinhole LookingAt(Vec3 eyeM, Vec3 targetM, int widthPx, int heightPx, double fovDegrees = 60)
        {
            var lookAt = new LookAt
            {
                StructSize = Size<LookAt>.Bytes, WidthPx = widthPx, HeightPx = heightPx, EyeM = eyeM,
                TargetM = targetM, FovDegrees = fovDegrees
            };
            Pinhole camera = Blank;
            Native.Check(Native.talus_camera_look_at(ref lookAt, ref camera));
            return camera;
        }
    }
}
