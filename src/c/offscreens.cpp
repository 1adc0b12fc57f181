#include "c/cameras_and_looks.hpp"
#include "c/named_settings.hpp"
#include "c/render_structs.hpp"
#include "c/world_handle.hpp"
#include "talus/vulkan/offscreen.hpp"

using namespace talus;
using namespace talus::c;

struct talus_offscreen {
    talus_offscreen(vulkan::Offscreen made, const LiveWorld& world, const vulkan::RendererSettings& first)
        : own(std::move(made)), settings{first}, worlds_look(look_of(world)) {}

    vulkan::Offscreen own;
    GivenSettings<vulkan::Api> settings;
    NamedLook named_look;
    Look worlds_look;
    Look look;
    Picture picture;
};

static_assert(static_cast<int>(DepthKind::planar) == TALUS_DEPTH_KIND_PLANAR);

namespace {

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
        vulkan::OffscreenSettings all;
        all.renderer = read_render_settings(settings);
        all.depth = enum_up_to(DepthKind::planar, given.depth_kind, "talus_depth_kind");
        if (given.device) all.device = given.device;
        return std::make_unique<talus_offscreen>(value_or_fail(vulkan::Offscreen::create(live, all)), live,
                                                 all.renderer);
    });
}

void talus_offscreen_destroy(talus_offscreen* offscreen) {
    delete offscreen;
}

talus_status talus_offscreen_change(talus_offscreen* offscreen, const talus_render_settings* settings) {
    return with_status([&] {
        talus_offscreen& handle = *not_null(offscreen, "the offscreen");
        handle.settings.change(handle.own, read_render_settings(settings));
    });
}

talus_status talus_offscreen_set(talus_offscreen* offscreen, const char* name, const char* text) {
    return with_status([&] {
        talus_offscreen& handle = *not_null(offscreen, "the offscreen");
        is_look_setting(name) ? handle.named_look.set(name, text)
                              : handle.settings.set(handle.own, name, text);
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
