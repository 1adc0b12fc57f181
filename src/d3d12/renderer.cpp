#include "talus/d3d12/renderer.hpp"

#include "core/failure.hpp"
#include "core/stopwatch.hpp"
#include "d3d12/passes.hpp"
#include "frame/planner.hpp"

namespace talus::d3d12 {
namespace {

void check_attachment(ID3D12Device& device, DXGI_FORMAT format, D3D12_FORMAT_SUPPORT1 use, const char* name,
                      int samples) {
    D3D12_FEATURE_DATA_FORMAT_SUPPORT support{format};
    if (FAILED(device.CheckFeatureSupport(D3D12_FEATURE_FORMAT_SUPPORT, &support, sizeof support)) ||
        (support.Support1 & use) == 0)
        fail("this device cannot draw with DXGI format {} as its {} format; name that of the target's view",
             static_cast<int>(format), name);
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels{format, static_cast<UINT>(samples)};
    if (samples > 1 && (FAILED(device.CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &levels,
                                                          sizeof levels)) ||
                        levels.NumQualityLevels == 0))
        fail("this device cannot draw with {} samples a pixel; every device can with 1 or 4", samples);
}

/// Tier 1 gives a device of feature level 11_0 only eight registers for what shaders write. Direct3D fixes
/// every other limit that Talus needs, such as a rasteriser's 8 bits within a pixel.
void check_binding_tier(ID3D12Device& device) {
    D3D12_FEATURE_DATA_D3D12_OPTIONS options{};
    check(device.CheckFeatureSupport(D3D12_FEATURE_D3D12_OPTIONS, &options, sizeof options),
          "read the device's limits");
    if (options.ResourceBindingTier >= D3D12_RESOURCE_BINDING_TIER_2) return;
    const D3D_FEATURE_LEVEL needed = D3D_FEATURE_LEVEL_11_1;
    D3D12_FEATURE_DATA_FEATURE_LEVELS levels{1, &needed, {}};
    if (FAILED(device.CheckFeatureSupport(D3D12_FEATURE_FEATURE_LEVELS, &levels, sizeof levels)) ||
        levels.MaxSupportedFeatureLevel < needed)
        fail("this device has neither feature level 11_1 nor resource binding tier 2; use another");
}

RendererSettings checked(const HostDevice& host, const RendererSettings& settings) {
    value_or_fail(validate(settings));
    if (!host.device) fail("the host's Direct3D 12 device is null; create it first");
    check(host.device->GetDeviceRemovedReason(), "set up a renderer");
    check_binding_tier(*host.device);
    check_attachment(*host.device, settings.color_format, D3D12_FORMAT_SUPPORT1_RENDER_TARGET, "colour",
                     settings.samples);
    if (settings.depth_format != DXGI_FORMAT_UNKNOWN)
        check_attachment(*host.device, settings.depth_format, D3D12_FORMAT_SUPPORT1_DEPTH_STENCIL, "depth",
                         settings.samples);
    return settings;
}

void check_commands(Commands* commands) {
    if (!commands) fail("the command list is null; pass one that is recording");
    if (commands->GetType() != D3D12_COMMAND_LIST_TYPE_DIRECT)
        fail("the command list is not a direct one; pass one that is");
}

}  // namespace

Result<> validate(const RendererSettings& settings) {
    return guarded([&] {
        check_settings(frame_settings(settings));
        check_samples(settings.samples);
        if (settings.tuning > Tuning::cpu) fail("the tuning is no known one; use the values of its enum");
        if (settings.color_format == DXGI_FORMAT_UNKNOWN)
            fail("the host's colour format is unknown; name it");
    });
}

struct Renderer::State {
    RendererSettings settings;
    HostDevice host;
    Com<ID3D12Device> device;
    FramePlanner planner;
    Technique technique;
    std::shared_ptr<PipelineLibrary> library;  // Shared only so that views can tell whose they are.
    TilePools pools;
    LayerTextures textures;

    State(const HostDevice& given_host, std::optional<LiveWorld> live, World world,
          const RendererSettings& given)
        : settings(checked(given_host, given)),
          host(given_host),
          device(another_reference(*host.device)),
          planner(std::move(live), std::move(world), settings.memory_bytes, pool_limits),
          technique(technique_for(settings)),
          library(std::make_shared<PipelineLibrary>(host)),
          pools(*device, planner.transfers()),
          textures(*device, planner.world().appearance()) {
        // Now, so that a game's first frame does not wait.
        if (!host.is_software) find_pipelines(*library, technique, Show::shaded);
    }

    Technique technique_for(const RendererSettings& given) const {
        const DeviceChoices choices{.path = given.detail.lod == Lod::chunks ? Path::grid : Path::tessellation,
                                    .tuning = tuning_for(given.tuning, host.is_software),
                                    .occlusion_culling = false};
        return {frame_technique(frame_settings(given), choices, planner.world(), planner.is_live()),
                given.color_format, given.depth_format, given.samples};
    }

    /// Makes sure of pipelines and targets that suit.
    void suit(ViewState& state, const View& view) {
        if (!state.pipelines.shade || state.pipelines.technique != technique ||
            state.pipelines.show != view.look.show)
            state.pipelines = find_pipelines(*library, technique, view.look.show);
        const TargetShape shape{
            technique, view.camera.size_px,
            cascade_sizes(planner.world(), view.camera.size_px, view.look, settings.detail.shading_cost)};
        if (!state.targets || *state.targets != shape)
            state.targets = std::make_shared<ViewTargets>(*device, pools, textures, shape);
    }
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const HostDevice& device, const World& world,
                                  const RendererSettings& settings) {
    return guarded([&] { return Renderer(std::make_unique<State>(device, std::nullopt, world, settings)); });
}

Result<Renderer> Renderer::create(const HostDevice& device, const LiveWorld& world,
                                  const RendererSettings& settings) {
    return guarded([&] { return Renderer(std::make_unique<State>(device, world, world.now(), settings)); });
}

const RendererSettings& Renderer::settings() const {
    return state_->settings;
}

Result<> Renderer::change(const RendererSettings& settings) {
    return guarded([&] {
        check_change(frame_settings(state_->settings), frame_settings(checked(state_->host, settings)));
        state_->technique = state_->technique_for(settings);
        state_->settings = settings;
    });
}

Result<> Renderer::prepare(ID3D12GraphicsCommandList* commands, Frame frame, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        State& own = *state_;
        if (view.state_ && view.state_->belongs_to(own.library.get())) view.state_->forget_prepared();
        check_commands(commands);
        check_frame(frame);
        check_basic_view(view);
        check_depth_range(own.settings.depth_range, view.camera.near_m);
        check(own.device->GetDeviceRemovedReason(), "prepare a frame");
        if (!view.state_) view.state_ = std::make_unique<ViewState>(own.library);
        ViewState& state = *view.state_;
        state.check_owner(own.library.get());

        if (own.planner.follow_edits(frame.current)) own.technique = own.technique_for(own.settings);
        state.retire(frame.finished);
        own.suit(state, view);
        FrameRecord& record = state.free_record(own.host);
        const FrameRequest request =
            request_for(view, view.look, own.settings.detail, own.settings.pixel_error, own.technique);
        own.planner.make_plan(frame_settings(own.settings), view, request, state.streaming);
        const FramePlan& plan = own.planner.plan();
        record.staging.start(*own.device, own.planner.transfers(),
                             own.pools.other_staging_bytes() + Passes::staging_bytes(*state.targets, plan));

        // Nothing from here on can fail.
        state.start(record);
        record.pipelines = state.pipelines;
        record.targets = state.targets;
        own.planner.commit(own.technique, request, state.streaming, record);
        record.statistics.gpu_bytes =
            own.pools.size_bytes() + own.textures.size_bytes() + record.targets->size_bytes();
        record.texture_staging = own.textures.record_upload(*commands);
        Passes(*commands, *own.library, record).prepare(own.pools, plan);
        record.statistics.cpu_ms = stopwatch.elapsed_ms();
    });
}

Result<> Renderer::draw(ID3D12GraphicsCommandList* commands, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        check_commands(commands);
        FrameRecord& record = ViewState::take_prepared(view.state_.get(), state_->library.get());
        if (is_overlay(record.pipelines.show)) state_->planner.check_still_held(record);
        Passes(*commands, *state_->library, record).draw_in_hosts_pass();
        record.statistics.cpu_ms += stopwatch.elapsed_ms();
    });
}

}  // namespace talus::d3d12
