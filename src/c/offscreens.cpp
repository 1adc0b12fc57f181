#include "c/cameras_and_looks.hpp"
#include "c/named_settings.hpp"
#include "c/render_structs.hpp"
#include "c/world_handle.hpp"
#include "talus/vulkan/offscreen.hpp"
#ifdef TALUS_WITH_D3D12
#include "talus/d3d12/offscreen.hpp"
#endif

using namespace talus;
using namespace talus::c;

struct talus_offscreen {
    talus_offscreen(BasicOffscreen made, const LiveWorld& world, const RenderSettings& first)
        : own(std::move(made)), settings{first}, worlds_look(look_of(world)) {}

    BasicOffscreen own;
    GivenSettings<AnyApi> settings;
    NamedLook named_look;
    Look worlds_look;
    Look look;
    Picture picture;
    std::vector<std::byte> pipeline_cache;
};

static_assert(static_cast<int>(DepthKind::planar) == TALUS_DEPTH_KIND_PLANAR);

namespace {

BasicOffscreen open_offscreen(const LiveWorld& world, const talus_offscreen_settings& given,
                              const RenderSettings& renderer) {
    const OffscreenSettingsOn<AnyApi> settings{
        .renderer = renderer,
        .device = given.device ? given.device : "",
        .depth = enum_up_to(DepthKind::planar, given.depth_kind, "talus_depth_kind"),
        .pipeline_cache = read_bytes(given.pipeline_cache)};
    if (given.api == TALUS_GRAPHICS_API_VULKAN)
        return value_or_fail(vulkan::Offscreen::create(world, settings_for<vulkan::Api>(settings)));
    if (given.api != TALUS_GRAPHICS_API_D3D12) refuse_enum("talus_graphics_api", given.api);
#ifdef TALUS_WITH_D3D12
    return value_or_fail(d3d12::Offscreen::create(world, settings_for<d3d12::Api>(settings)));
#else
    throw Refusal(
        TALUS_ERROR_UNSUPPORTED,
        "this Talus was built without Direct3D 12; choose Vulkan, or build it with TALUS_WITH_D3D12");
#endif
}

void submit_frame(talus_offscreen& offscreen, const talus_camera* camera, const talus_look* look) {
    read_look(look, offscreen.worlds_look, offscreen.look);
    offscreen.named_look.apply_to(offscreen.look);
    value_or_fail(offscreen.own.submit(read_camera(camera), offscreen.look));
}

/// A host's structs for a frame. They are checked before the frame is touched.
class FrameOutput {
public:
    FrameOutput(talus_picture* picture, talus_statistics* statistics)
        : picture_(picture, "talus_picture"),
          statistics_(Output<talus_statistics>::optional(statistics, "talus_statistics")) {}

    void receive_from(talus_offscreen& offscreen) const {
        Picture& own = offscreen.picture;
        value_or_fail(offscreen.own.receive(own));
        picture_.fill({.width_px = own.size_px.x,
                       .height_px = own.size_px.y,
                       .color = own.color.data(),
                       .distance_m = own.distance_m.empty() ? nullptr : own.distance_m.data()});
        statistics_.fill(statistics_to_c(own.statistics));
    }

private:
    Output<talus_picture> picture_;
    Output<talus_statistics> statistics_;
};

}  // namespace

talus_status talus_offscreen_create(const talus_world* world, const talus_offscreen_settings* own,
                                    const talus_render_settings* settings, talus_offscreen** offscreen) {
    return create_handle(offscreen, [&] {
        const LiveWorld& live = not_null(world, "the world")->live;
        const talus_offscreen_settings given = optional_input(own, "talus_offscreen_settings");
        const RenderSettings first = settings_for<AnyApi>(read_render_settings(settings));
        return std::make_unique<talus_offscreen>(open_offscreen(live, given, first), live, first);
    });
}

void talus_offscreen_destroy(talus_offscreen* offscreen) {
    delete offscreen;
}

talus_status talus_offscreen_change(talus_offscreen* offscreen, const talus_render_settings* settings) {
    return with_status([&] {
        talus_offscreen& handle = *not_null(offscreen, "the offscreen");
        handle.settings.change(handle.own, settings_for<AnyApi>(read_render_settings(settings)));
    });
}

talus_status talus_offscreen_set(talus_offscreen* offscreen, const char* name, const char* text) {
    return with_status([&] {
        talus_offscreen& handle = *not_null(offscreen, "the offscreen");
        is_look_setting(name) ? handle.named_look.set(name, text)
                              : handle.settings.set(handle.own, name, text);
    });
}

talus_status talus_offscreen_pipeline_cache(talus_offscreen* offscreen, talus_bytes* cache) {
    return with_status([&] {
        talus_offscreen& handle = *not_null(offscreen, "the offscreen");
        lend_bytes(handle.own.pipeline_cache(), handle.pipeline_cache, cache);
    });
}

talus_status talus_offscreen_submit(talus_offscreen* offscreen, const talus_camera* camera,
                                    const talus_look* look) {
    return with_status([&] { submit_frame(*not_null(offscreen, "the offscreen"), camera, look); });
}

talus_status talus_offscreen_receive(talus_offscreen* offscreen, talus_picture* picture,
                                     talus_statistics* statistics) {
    return with_status(
        [&] { FrameOutput(picture, statistics).receive_from(*not_null(offscreen, "the offscreen")); });
}

talus_status talus_offscreen_render(talus_offscreen* offscreen, const talus_camera* camera,
                                    const talus_look* look, talus_picture* picture,
                                    talus_statistics* statistics) {
    return with_status([&] {
        const FrameOutput output(picture, statistics);
        if (not_null(offscreen, "the offscreen")->own.pending_frames() > 0)
            fail("other frames are pending; receive them first");
        submit_frame(*offscreen, camera, look);
        output.receive_from(*offscreen);
    });
}
