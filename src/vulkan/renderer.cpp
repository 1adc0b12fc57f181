#include "talus/vulkan/renderer.hpp"

#include "core/failure.hpp"
#include "core/stopwatch.hpp"
#include "frame/planner.hpp"
#include "vulkan/host_links.hpp"
#include "vulkan/passes.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {

namespace {

HostDevice checked_host(const HostDevice& device, const RendererSettings& settings) {
    value_or_fail(validate(settings));
    check_host(device);
    return device;
}

}  // namespace

struct Renderer::State {
    HostDevice host;
    RendererSettings settings;
    Technique technique;  // Before the planner, which waits for tiles, so that a mistake is told at once.
    FramePlanner planner;
    std::shared_ptr<PipelineLibrary> library;  // Shared only so that views can tell whose they are.
    DebugLabels labels;
    TilePools pools;
    LayerTextures textures;
    ModelCache models;
    SceneryPlan scenery;
    const Look unlit{.show = Show::plain};  // For a light's picture.

    State(const HostDevice& device, std::optional<LiveWorld> live, World world, RendererSettings given)
        : host(checked_host(device, given)),
          settings(std::move(given)),
          technique(choose_technique(settings, host, world.data(), live.has_value())),
          planner(std::move(live), std::move(world), settings.memory_bytes, pool_limits(host)),
          library(std::make_shared<PipelineLibrary>(host)),
          labels(host),
          pools(host, planner.transfers()),
          textures(host, planner.world().appearance()),
          models(host) {
        // Now, so that a game's first frame does not wait. A software driver compiles on first use anyway.
        find_pipelines(*library, technique, Show::shaded);
    }

    Technique technique_for(const RendererSettings& given) const {
        return choose_technique(given, host, planner.world(), planner.is_live());
    }

    const Look& look_of(const View& view) const { return view.caster ? unlit : view.look; }

    FrameRequest request_of(const View& view, const Technique& own) const {
        FrameRequest request =
            request_for(view, look_of(view), settings.detail,
                        view.caster ? view.caster->pixel_error : settings.pixel_error, own);
        if (view.caster) request.caster = &view.caster->clip_from_world;
        return request;
    }

    TargetShape shape_of(const View& view) const {
        const HostShadows none;
        const HostShadows& shadows = view.host_shadows ? *view.host_shadows : none;
        return {
            for_view(technique, view),
            view.caster ? view.caster->size_px : view.camera.size_px,
            cascade_sizes(planner.world(), view.camera.size_px, look_of(view), settings.detail.shading_cost),
            shadows.depths,
            shadows.layout,
            view.instances.empty() ? 0 : model_shadow_side(view.camera.size_px, look_of(view)),
            view.water ? view.water->data()->bed : nullptr};
    }

    /// Selects, and stages the tiles and models that are new.
    void plan_frame(const View& view, const Technique& own, const FrameRequest& request, ViewState& state,
                    FrameRecord& record) {
        planner.make_plan(frame_settings(settings), view, request, state.streaming);
        FramePlan& plan = planner.plan();
        link_material(view.material_constants, view.camera, plan.drawn().host_material);
        if (view.host_shadows) link_host_shadows(*view.host_shadows, view.camera, plan.drawn());
        if (own.tracks_motion)
            link_previous_frame(view.previous_camera.value_or(state.last_camera.value_or(view.camera)),
                                view.camera, plan.drawn().motion);
        scenery.make(planner.world(), request, plan,
                     {view.instances, own.has_water && view.water ? &*view.water : nullptr, view.time_s,
                      own.divides_models});
        models.drop_unowned();
        record.models.stage(host, *library, models, scenery.models, own, request.look.show,
                            settings.detail.max_model_triangles);
        pools.stage(record.staging);
    }

    /// What the planner does not know of the frame.
    void describe(const View& view, const FrameRequest& request, FrameRecord& record) const {
        record.has_sky = view.look.sky;
        record.has_models = !record.models.draws.empty();
        record.host_depth_scale = static_cast<float>(view.camera.near_m / view.camera.ground_near_m());
        record.water_error_px = scenery.water.selected_error_px;
        FrameStatistics& statistics = record.statistics;
        statistics.bound_met = statistics.bound_met && record.water_error_px == request.pixel_error;
        statistics.gpu_bytes = pools.size_bytes() + textures.size_bytes() + record.targets->size_bytes() +
                               models.size_bytes() + record.models.size_bytes();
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

Path Renderer::path() const {
    return state_->technique.path;
}

const RendererSettings& Renderer::settings() const {
    return state_->settings;
}

Result<> Renderer::change(const RendererSettings& settings) {
    return guarded([&] {
        check_change(frame_settings(state_->settings), frame_settings(settings));
        state_->technique = state_->technique_for(settings);
        state_->settings = settings;
    });
}

Result<> Renderer::set_pixel_error(double pixel_error) {
    return validate_pixel_error(pixel_error).map([&] { state_->settings.pixel_error = pixel_error; });
}

Result<> Renderer::prepare(VkCommandBuffer commands, Frame frame, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        State& own = *state_;
        if (view.state_ && view.state_->belongs_to(own.library.get())) view.state_->forget_prepared();
        if (!commands) fail("the command buffer is null; pass one that is recording");
        check_frame(frame);
        check_view(view);
        if (!view.caster) check_depth_range(own.settings.depth_range, view.camera.near_m);
        if (!view.state_) view.state_ = std::make_unique<ViewState>(own.host, own.library);
        ViewState& state = *view.state_;
        state.check_owner(own.library.get());
        if (view.caster && view.caster->depth_format != state.checked_caster_format) {
            check_format(own.host.physical_device, view.caster->depth_format, Attachment::depth);
            state.checked_caster_format = view.caster->depth_format;
        }

        if (own.planner.follow_edits(frame.current)) own.technique = own.technique_for(own.settings);
        state.retire(frame.finished);
        const TargetShape shape = own.shape_of(view);
        const FrameRequest request = own.request_of(view, shape.technique);
        state.suit(*own.library, own.pools, own.textures, shape, request.look.show);
        FrameRecord& record = state.free_record(own.host);
        own.plan_frame(view, shape.technique, request, state, record);

        // Nothing from here on can fail.
        state.start(record);
        state.equip(record);
        state.last_camera = view.camera;
        own.planner.commit(shape.technique, request, state.streaming, record);
        own.describe(view, request, record);
        record.texture_staging = own.textures.record_upload(commands);
        Passes(commands, own.labels, record).prepare(own.pools, own.planner.plan(), own.scenery);
        record.statistics.cpu_ms = stopwatch.elapsed_ms();
    });
}

Result<> Renderer::draw(VkCommandBuffer commands, View& view) {
    return guarded([&] {
        const Stopwatch stopwatch;
        if (!commands) fail("the command buffer is null; pass one that is recording");
        FrameRecord& record = ViewState::take_prepared(view.state_.get(), state_->library.get());
        if (record.pipelines.reads_heights_in_hosts_pass()) state_->planner.check_still_held(record);
        Passes(commands, state_->labels, record).draw_in_hosts_pass();
        record.statistics.cpu_ms += stopwatch.elapsed_ms();
    });
}

}  // namespace talus::vulkan
