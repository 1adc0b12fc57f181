#include "render/renderer.hpp"

#include <utility>

#include "core/failure.hpp"
#include "core/stopwatch.hpp"
#include "gpu/pipeline_cache.hpp"
#include "render/frame.hpp"
#include "render/targets.hpp"

namespace talus::render {
namespace {

PoolLimits pool_limits(const gpu::Capabilities& device) {
    return {device.max_array_layers, device.offset_alignment_bytes, device.row_alignment_bytes};
}

}  // namespace

Renderer::Renderer(Backend backend, std::optional<LiveWorld> live, World world, Settings settings)
    : backend_(std::move(backend)),
      settings_(suited(std::move(settings))),
      planner_(std::move(live), std::move(world), settings_.memory_bytes,
               pool_limits(device().capabilities())),
      shared_(device(), planner_.transfers(), planner_.world()) {}

Settings Renderer::suited(Settings settings) const {
    check_material(settings, backend_);
    device().check_attachments(settings.attachments);
    check_target_format(settings, device());
    choose_path(settings, device().capabilities());
    return settings;
}

/// It writes down a frame with no tiles, and drops that.
void Renderer::make_first_pipelines() {
    // A software driver compiles on first use anyway.
    if (device().capabilities().kind == gpu::DeviceKind::software) return;
    BasicView view;
    view.camera.size_px = {1, 1};
    ViewState& state = state_of(view);
    HostPasses host;
    if (settings_.native_target_format != 0 && settings_.shading == Shading::deferred)
        host.targets = {.are_own = true};
    write_frame(technique_for(view, host), view, host, state, state.free_frame());
    device().compile_pipelines(&jobs());
}

void Renderer::change(const Settings& settings) {
    if (settings.memory_bytes != settings_.memory_bytes)
        fail("a renderer's memory cannot change; create another");
    check_settings(settings);
    settings_ = suited(settings);
}

void Renderer::set_pixel_error(double pixel_error) {
    value_or_fail(validate_pixel_error(pixel_error));
    settings_.pixel_error = pixel_error;
}

Technique Renderer::technique_for(const BasicView& view, const HostPasses& host) const {
    return {settings_, device().capabilities(), planner_.world(), planner_.is_live(), view, host};
}

ViewState& Renderer::state_of(BasicView& view) const {
    if (!view.state_) view.state_ = std::make_unique<ViewState>(backend_.device);
    if (!view.state_->belongs_to(device())) fail("this view belongs to another renderer; use a new View");
    return *view.state_;
}

ViewImages Renderer::write_frame(const Technique& technique, const BasicView& view, const HostPasses& host,
                                 ViewState& state, FrameInFlight& frame) {
    FrameContext context{.settings = settings_,
                         .technique = technique,
                         .view = view,
                         .host = host,
                         .world = planner_.world(),
                         .plan = planner_.plan(),
                         .scenery = planner_.scenery(),
                         .size_px = host.caster ? host.caster->size_px : view.camera.size_px,
                         .device = device(),
                         .shaders = {backend_, settings_.material},
                         .shared = shared_,
                         .own = state.resources,
                         .commands = frame.commands,
                         .reported_counters = *frame.counters,
                         .last_light = state.light,
                         .light = frame.light};
    frame.light = {};
    record_frame(context);
    return context.images;
}

void Renderer::prepare(gpu::NativeCommands commands, Frame frame, BasicView& view, const HostPasses& host) {
    const Stopwatch stopwatch;
    if (view.state_ && view.state_->belongs_to(device())) view.state_->prepared = nullptr;
    device().check_commands(commands);
    check_frame(frame);
    check_view(view, host, settings_);
    device().check_texture_size(host.caster ? host.caster->size_px : view.camera.size_px);
    check_targets(host, view.camera.size_px, settings_, device());
    ViewState& state = state_of(view);
    if (host.caster && host.caster->attachments != state.checked_caster) {
        device().check_attachments(host.caster->attachments);
        state.checked_caster = host.caster->attachments;
    }

    planner_.follow_edits(frame.current);
    if (shared_.tiles.keep_failing_to_grow()) planner_.pause_growth();
    state.retire(frame.finished);
    shared_.collect();
    const Technique technique = technique_for(view, host);
    FrameInFlight& made = state.free_frame();
    made.report = planner_.make_plan(settings_, technique, view, host, state.history);
    made.report.times_passes = view.times_passes;
    state.images = {};
    const ViewImages images = write_frame(technique, view, host, state, made);
    made.commands.close(&jobs());

    // Nothing from here on can fail.
    planner_.commit();
    shared_.tiles.commit();
    made.commands.record(commands);
    made.is_running = true;
    state.prepared = &made;
    state.images = images;
    state.light = made.light;
    state.history.last_camera = view.camera;
    state.resources.age(1);
    FrameStatistics& statistics = made.report.statistics;
    statistics.swept_cascades = made.light.swept_cascades;
    statistics.draw_calls = made.commands.draw_count();
    statistics.gpu_bytes = shared_.size_bytes() + state.resources.size_bytes();
    statistics.cpu_ms = stopwatch.elapsed_ms();
}

void Renderer::draw(gpu::NativeCommands commands, BasicView& view, const gpu::PassTargets* own_pass) {
    const Stopwatch stopwatch;
    device().check_commands(commands);
    // It is given out once: drawn again in a later frame, its targets could be freed too soon.
    FrameInFlight* frame = view.state_ ? std::exchange(state_of(view).prepared, nullptr) : nullptr;
    if (!frame) fail("this view has no frame to draw; call prepare first, outside the pass");
    planner_.check_still_held(frame->report);
    if (own_pass) {
        frame->commands.record_in_own_pass(commands, *own_pass);
    } else {
        frame->commands.record_in_hosts_pass(commands);
    }
    frame->report.statistics.cpu_ms += stopwatch.elapsed_ms();
}

ViewImages Renderer::images_of(const BasicView& view) {
    return view.state_ ? view.state_->images : ViewImages();
}

}  // namespace talus::render

bool talus::is_pipeline_cache(std::span<const std::byte> bytes) {
    return gpu::has_cache_mark(bytes);
}
