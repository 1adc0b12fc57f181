#include "talus/vulkan/renderer.hpp"

#include <bit>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "lod/horizon.hpp"
#include "lod/slope_selection.hpp"
#include "lod/tile_selection.hpp"
#include "vulkan/passes.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

RendererSettings fit_to_device(RendererSettings settings, const HostDevice& device) {
    if (!device.physical_device || !device.device) fail("the host's Vulkan device is null; create it first");
    if (const std::string missing = missing_features(device.enabled); !missing.empty())
        fail("the host's Vulkan device does not have {} enabled; use enable_features", missing);
    if (const char* lack = lacking_limit(device.physical_device))
        fail("this device has {}; use another", lack);
    const auto families = queue_families(device.physical_device);
    if (device.queue_family >= families.size() || !can_draw(families[device.queue_family]))
        fail("queue family {} does not do graphics and compute; name one that does", device.queue_family);
    const VkPhysicalDeviceLimits limits = properties(device.physical_device).limits;
    if ((limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts & settings.samples) == 0)
        fail("this device cannot draw with {} samples a pixel; every device can with 1 or 4",
             static_cast<int>(settings.samples));
    if (settings.path == Path::tessellation && !device.enabled.tessellation_shader)
        fail("this device does not have tessellationShader enabled; use the grid or compute path");
    if (settings.path == Path::automatic)
        settings.path = automatic_path(device.physical_device, device.enabled, settings.shading).path;
    if (settings.tuning == Tuning::automatic)
        settings.tuning = properties(device.physical_device).deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
                              ? Tuning::cpu
                              : Tuning::gpu;
    return settings;
}

}  // namespace

struct Renderer::State {
    HostDevice host;
    World world;
    double pixel_error;
    std::shared_ptr<Pipelines> pipelines;  // Shared only so that views can tell whose they are.
    TilePools pools;
    TileSelection tile_selection;
    SlopeSelection slope_selection;

    State(const HostDevice& device, World source, const RendererSettings& settings)
        : host(device),
          world(std::move(source)),
          pixel_error(settings.pixel_error),
          pipelines(std::make_shared<Pipelines>(host.device, settings)),
          pools(host, world.data(), settings.memory_bytes) {}

    void check_owner(const ViewState& view) const {
        if (!view.belongs_to(pipelines)) fail("this view belongs to another renderer; use a new View");
    }
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<> validate(const RendererSettings& settings) {
    return guarded([&] {
        value_or_fail(validate_pixel_error(settings.pixel_error));
        if (settings.memory_bytes < min_memory_bytes)
            fail("{} bytes are too few for tiles; allow at least {} MB", settings.memory_bytes,
                 min_memory_bytes >> 20);
        if (settings.path > Path::compute || settings.shading > Shading::forward ||
            settings.tuning > Tuning::cpu)
            fail("the path, the shading or the tuning is no known one; use the values of their enums");
        if (!std::has_single_bit(static_cast<unsigned>(settings.samples)))
            fail("{} samples a pixel are no power of two; give 1, 2, 4 or 8",
                 static_cast<int>(settings.samples));
        if (settings.color_format == VK_FORMAT_UNDEFINED)
            fail("the host's colour format is undefined; name it");
        if (settings.shading != Shading::forward) return;
        if (settings.path == Path::compute)
            fail(
                "the compute path has no forward shading, which MSAA needs; use the tessellation or grid "
                "path");
        if (settings.depth_format == VK_FORMAT_UNDEFINED)
            fail("forward shading needs a depth attachment; name its format");
    });
}

Result<Renderer> Renderer::create(const HostDevice& device, const World& world,
                                  const RendererSettings& settings) {
    return guarded([&] {
        value_or_fail(validate(settings));
        return Renderer(std::make_unique<State>(device, world, fit_to_device(settings, device)));
    });
}

Path Renderer::path() const {
    return state_->pipelines->settings.path;
}

Result<> Renderer::set_pixel_error(double pixel_error) {
    return validate_pixel_error(pixel_error).map([&] { state_->pixel_error = pixel_error; });
}

Result<> Renderer::prepare(VkCommandBuffer commands, Frame frame, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        State& own = *state_;
        const Camera& camera = view.camera;
        if (view.state_ && view.state_->belongs_to(own.pipelines)) view.state_->take_prepared();
        if (!commands) fail("the command buffer is null; pass one that is recording");
        if (frame.current <= frame.finished)
            fail("frame {} cannot be recorded when frame {} has finished; count frames upwards",
                 frame.current, frame.finished);
        value_or_fail(validate(camera));
        value_or_fail(validate(view.look));
        if (!view.state_) view.state_ = std::make_unique<ViewState>(own.host, own.pipelines);
        own.check_owner(*view.state_);

        const RendererSettings& settings = own.pipelines->settings;
        own.pipelines->prepare_shading(view.look.show);
        view.state_->retire(frame.finished);
        FrameRecord& record = view.state_->free_record(*own.pipelines, own.pools, camera.size_px);
        const WorldData& world = own.world.data();
        gpu::ViewConstants constants = make_view_constants(world, camera, view.look);
        constants.rasteriser.awkward = own.pipelines->awkward_patches();
        if (settings.occlusion_culling) constants.horizon = make_view_horizon(own.world, camera);
        const double selected_error_px =
            own.tile_selection.select(world, camera, own.pixel_error,
                                      {gpu::max_view_tiles, own.pools.height_capacity()}, constants.geometry);
        own.slope_selection.select(world, own.pools.slope_capacity(), constants);
        const int uploaded_tiles =
            own.pools.stage(own.tile_selection.stored_tiles(), own.slope_selection.tiles(), record.staging);

        // Nothing from here on can fail.
        view.state_->start(record);
        record.look = view.look;
        record.shaded_in_compute = own.pipelines->shades_in_compute();
        record.pool_clock = own.pools.clock();
        record.statistics = {
            .frame = frame.current,
            .path = settings.path,
            .tiles = static_cast<int>(constants.geometry.tile_count),
            .uploaded_tiles = uploaded_tiles,
            .gpu_bytes = own.pools.size_bytes() + record.targets->size_bytes(),
            .bound_met = selected_error_px == own.pixel_error &&
                         std::max(camera.focal_px.x, camera.focal_px.y) <= max_promised_focal_px,
            .selected_error_px = selected_error_px};
        Passes passes(commands, *own.pipelines, record);
        passes.begin();
        own.pools.record_uploads(commands, record.staging);
        own.tile_selection.set_slots([&](TileKey key) { return own.pools.height_slot(key); });
        passes.upload_view(constants, own.tile_selection.tiles());
        passes.select_patches(constants);
        if (settings.shading == Shading::deferred) passes.draw_depth();
        if (record.shaded_in_compute) passes.shade();
        passes.end();
        record.statistics.cpu_ms = stopwatch.elapsed_ms();
    });
}

Result<> Renderer::draw(VkCommandBuffer commands, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        if (!commands) fail("the command buffer is null; pass one that is recording");
        if (view.state_) state_->check_owner(*view.state_);
        FrameRecord* record = view.state_ ? view.state_->take_prepared() : nullptr;
        if (!record) fail("this view has no frame to draw; call prepare first, outside the pass");
        if (state_->pipelines->settings.shading == Shading::forward &&
            !state_->pools.still_holds(record->pool_clock))
            fail(
                "another view has pushed this one's tiles off the GPU; allow more memory, or draw each view "
                "before preparing the next");
        Passes(commands, *state_->pipelines, *record).draw_in_hosts_pass();
        record->statistics.cpu_ms += stopwatch.elapsed_ms();
    });
}

}  // namespace talus::vulkan
