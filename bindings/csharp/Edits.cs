// Start a Crater or a Brush from its Default. An edit that throws has changed nothing.
using System;

namespace Talus
{
    public sealed partial class World
    {
        public Change Apply(Crater crater)
        {
            Native.CheckFromDefault(crater.StructSize, nameof(Crater));
            Change change = Change.Blank;
            Native.Check(Native.talus_edit_crater(Handle, ref crater, ref change));
            return change;
        }

        /// <summary>A layer's name chooses the paint instead of its number.</summary>
        public Change Apply(Brush brush, string layerName = null)
        {
            Native.CheckFromDefault(brush.StructSize, nameof(Brush));
            Change change = Change.Blank;
            using (var name = PinnedName(layerName))
            {
                brush.LayerName = name.Address;
                Native.Check(Native.talus_edit_brush(Handle, ref brush, ref change));
            }
            return change;
        }

        public Change Apply(Stamp stamp, float[,] heightsM)
        {
            if (heightsM == null) throw new ArgumentNullException(nameof(heightsM));
            stamp.StructSize = Size<Stamp>.Bytes;
            stamp.Width = heightsM.GetLength(1);
            stamp.Height = heightsM.GetLength(0);
            Change change = Change.Blank;
            using (var pinned = new Pinned(heightsM))
            {
                stamp.HeightsM = pinned.Address;
                Native.Check(Native.talus_edit_stamp(Handle, ref stamp, ref change));
            }
            return change;
        }

        public Change Apply(Road road, Vec3[] pointsM, string layerName = null)
        {
            if (pointsM == null) throw new ArgumentNullException(nameof(pointsM));
            road.StructSize = Size<Road>.Bytes;
            road.PointCount = (uint)pointsM.Length;
            Change change = Change.Blank;
            using (Pinned pinned = new Pinned(pointsM), name = PinnedName(layerName))
            {
                road.LayerName = name.Address;
                road.PointsM = pinned.Address;
                Native.Check(Native.talus_edit_road(Handle, ref road, ref change));
            }
            return change;
        }

        public Change Undo()
        {
            Change change = Change.Blank;
            Native.Check(Native.talus_edit_undo(Handle, ref change));
            return change;
        }

        public Change Redo()
        {
            Change change = Change.Blank;
            Native.Check(Native.talus_edit_redo(Handle, ref change));
            return change;
        }

        public void JoinLastSteps() => Native.Check(Native.talus_edit_join_last_steps(Handle));

        static readonly byte[] NoName = { 0 };
        static Pinned PinnedName(string name) => new Pinned(name == null ? NoName : Native.Utf8(name));
    }
}
