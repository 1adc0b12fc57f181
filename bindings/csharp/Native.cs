// Generated from talus.h by `./dev bindings`. Change the header, and not this file.
// The calls themselves. There are no callbacks, and no marshalling but of handles, so IL2CPP needs no hints.
using System;
using System.Runtime.InteropServices;

namespace Talus
{
    static partial class Native
    {
        const string Library = "talus";

        // ---- Basics ----

        /// <summary>One line on this thread's latest failure, good until its next one. Empty if there has been
        /// none.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr talus_error_message();

        /// <summary>The library's, such as "0.1.0".</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr talus_version();

        // ---- Worlds ----

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_settings_defaults(ref WorldSettings settings);

        /// <summary>Opens a `.talus` file. Tiles are read, and checked, when first needed.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_open(byte[] path, ref WorldSettings settings, out IntPtr world);

        /// <summary>The same from a copy of a file's bytes, as for an asset in an engine's archive.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_open_memory(
            byte[] bytes, UIntPtr sizeBytes, ref WorldSettings settings, out IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_from_heights(
            ref Heightmap map, ref WorldSettings settings, out IntPtr world);

        /// <summary>The same mountains as `talus generate` makes, and with null its default ones.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_generate(
            ref Mountains mountains, ref WorldSettings settings, out IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void talus_world_destroy(IntPtr world);

        /// <summary>Writes a `.talus` file, with the edits. On failure an older file of that name is
        /// untouched.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_save(Handle world, byte[] path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_get_info(Handle world, ref WorldInfo info);

        // ---- Queries ----
        // Each answers `count` questions, all from one revision of the world, straight into the caller's array. With a
        // count of 0 the arrays may be null. If some outcomes are TALUS_OUTCOME_FAILED, the status is
        // TALUS_ERROR_FAILED and the other answers hold. A ray or a sweep that makes no sense gives a miss with
        // `is_invalid`: one with a NaN, no direction, or a negative `max_distance_m` or `radius_m`.

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_query_heights(
            Handle world, ref Xz positionsM, UIntPtr count, Patience patience, out GroundHeight answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_query_points(
            Handle world, ref Xz positionsM, UIntPtr count, Patience patience, out GroundPoint answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_query_rays(
            Handle world, ref GroundRay rays, UIntPtr count, Patience patience, out RayHit answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_query_sight(
            Handle world, ref SightLine lines, UIntPtr count, Patience patience, out Sight answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_query_sweeps(
            Handle world, ref Sweep sweeps, UIntPtr count, Patience patience, out SweepHit answers);

        /// <summary>The region grows to whole cells, up to 4,096 a side. The error is up or down from the surface, from
        /// 1 mm.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_collider_create(
            Handle world, ref Region region, double maxErrorM, out IntPtr collider);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_collider_get_mesh(Handle collider, ref MeshArrays mesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void talus_collider_destroy(IntPtr collider);

        // ---- Edits ----
        // Queries and pictures follow them at once, and never wait for one. An edit gives the same samples on every
        // machine. On failure nothing changes. `change` may be null. Fractions run from 0 to 1.

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_crater_defaults(ref Crater crater);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_brush_defaults(ref Brush brush);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_crater(Handle world, ref Crater crater, ref Change change);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_brush(Handle world, ref Brush brush, ref Change change);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_stamp(Handle world, ref Stamp stamp, ref Change change);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_road(Handle world, ref Road road, ref Change change);

        /// <summary>These two fail if there is no such step. A new edit forgets the steps that were undone.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_undo(Handle world, ref Change change);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_redo(Handle world, ref Change change);

        /// <summary>Makes one step of the last two, as for the dabs of a stroke.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_edit_join_last_steps(Handle world);

        // ---- Cameras and light ----

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_camera_look_at(ref LookAt lookAt, ref Pinhole camera);

        /// <summary>16 numbers, column by column, that place a host's objects among the terrain. Clip space has y up,
        /// for a viewport of negative height. `range` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_camera_clip_from_world(
            ref Pinhole camera, ref DepthRange range, out double matrix);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_look_defaults(ref Look look);

        /// <summary>The look that the world was baked with, or else the defaults, which is also what a null look draws.
        /// Its lights last as long as the world.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_world_get_look(Handle world, ref Look look);

        // ---- Drawing ----
        // In a library built without graphics, all from here on returns TALUS_ERROR_UNSUPPORTED.

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_render_settings_defaults(ref DrawSettings settings);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_create(
            Handle world, ref OffscreenSettings own, ref DrawSettings settings, out IntPtr offscreen);

        /// <summary>Waits for the frames that are pending.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void talus_offscreen_destroy(IntPtr offscreen);

        /// <summary>On failure nothing changes.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_change(Handle offscreen, ref DrawSettings settings);

        /// <summary>Gives any setting of the renderer or the look by its name in docs/reference/settings.md, with a
        /// text as its flag takes it: "sun" and "120,35". From now on it goes before what the structs say, until a null
        /// text takes it back. On failure nothing changes.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_set(Handle offscreen, byte[] name, byte[] text);

        /// <summary>The pipelines compiled so far. The bytes are good until the next such call, or the offscreen's
        /// end.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_pipeline_cache(Handle offscreen, out Bytes cache);

        /// <summary>Starts a frame, and returns while the GPU draws it. Up to three may be pending.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_submit(Handle offscreen, ref Pinhole camera, ref Look look);

        /// <summary>Waits for the oldest pending frame. `statistics` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_receive(
            Handle offscreen, ref Picture picture, ref Statistics statistics);

        /// <summary>Submits a frame and receives that same one. It fails if others are pending.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_offscreen_render(
            Handle offscreen, ref Pinhole camera, ref Look look, ref Picture picture, ref Statistics statistics);

        // ---- Drawing in a host's Vulkan pass ----
        // Talus records into the host's command buffers; it never submits, waits or presents. Submit them, in the order
        // recorded, to one queue. Destroy a renderer or a view once its frames have finished, and before the device.

        /// <summary>Those of Talus's features that a VkPhysicalDevice has, for the host to enable.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_vulkan_wanted_features(IntPtr physicalDevice, out Features features);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_renderer_create(
            Handle world, ref VulkanDevice device, ref VulkanPass pass, ref DrawSettings settings, out IntPtr renderer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void talus_renderer_destroy(IntPtr renderer);

        /// <summary>Between frames. On failure nothing changes.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_renderer_change(
            Handle renderer, ref VulkanPass pass, ref DrawSettings settings);

        /// <summary>As talus_offscreen_set, for the settings of the renderer.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_renderer_set(Handle renderer, byte[] name, byte[] text);

        /// <summary>As talus_offscreen_pipeline_cache.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_renderer_pipeline_cache(Handle renderer, out Bytes cache);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_create(Handle renderer, out IntPtr view);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void talus_view_destroy(IntPtr view);

        /// <summary>As talus_offscreen_set, for the settings of the look.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_set(Handle view, byte[] name, byte[] text);

        /// <summary>These three hold for the frames from now on, and null turns them off.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_set_caster(Handle view, ref VulkanCaster caster);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_set_shadows(Handle view, ref VulkanShadows shadows);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_set_targets(Handle view, ref VulkanTargets targets);

        /// <summary>Outside the host's pass: uploads tiles and selects patches, with all the barriers that takes.
        /// `commands` is a VkCommandBuffer. On failure it records nothing.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_prepare(
            Handle view, IntPtr commands, ref HostFrame frame, ref Pinhole camera, ref Look look);

        /// <summary>Inside the pass, once for each prepare and in the same frame. It changes the pipeline, descriptor
        /// sets, push constants, index buffer, viewport and scissor.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_draw(Handle view, IntPtr commands);

        /// <summary>Of the view's latest frame up to `finished_frame`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status talus_view_get_statistics(
            Handle view, ulong finishedFrame, ref Statistics statistics);
    }
}
