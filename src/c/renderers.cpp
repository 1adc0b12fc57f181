#include <array>
#include <bit>

#include <glm/gtc/type_ptr.hpp>

#include "c/cameras_and_looks.hpp"
#include "c/named_settings.hpp"
#include "c/render_structs.hpp"
#include "c/world_handle.hpp"

using namespace talus;
using namespace talus::c;

struct talus_renderer {
    std::shared_ptr<vulkan::Renderer> own;
    GivenSettings<vulkan::Api> settings;
    Look worlds_look;
    std::vector<std::byte> pipeline_cache;
};

struct talus_view {
    explicit talus_view(const talus_renderer& owner) : renderer(owner.own), worlds_look(owner.worlds_look) {}

    std::shared_ptr<vulkan::Renderer> renderer;  // Shared, so that its handle may go first.
    Look worlds_look;
    NamedLook named_look;
    vulkan::View own;
};

namespace {

constexpr std::array<std::pair<talus_features, bool vulkan::Features::*>, 6> feature_bits{
    {{TALUS_FEATURE_DYNAMIC_RENDERING, &vulkan::Features::dynamic_rendering},
     {TALUS_FEATURE_SYNCHRONIZATION2, &vulkan::Features::synchronization2},
     {TALUS_FEATURE_TESSELLATION_SHADER, &vulkan::Features::tessellation_shader},
     {TALUS_FEATURE_FILL_MODE_NON_SOLID, &vulkan::Features::fill_mode_non_solid},
     {TALUS_FEATURE_TEXTURE_COMPRESSION_BC, &vulkan::Features::texture_compression_bc},
     {TALUS_FEATURE_SAMPLER_ANISOTROPY, &vulkan::Features::sampler_anisotropy}}};

vulkan::HostDevice read_device(const talus_vulkan_device* device) {
    const talus_vulkan_device given = input(device, "talus_vulkan_device");
    vulkan::HostDevice own;
    own.physical_device = static_cast<VkPhysicalDevice>(not_null(given.physical_device, "physical_device"));
    own.device = static_cast<VkDevice>(not_null(given.device, "the VkDevice"));
    own.queue_family = given.queue_family;
    own.debug_labels = given.debug_labels != 0;
    own.pipeline_cache = read_bytes(given.pipeline_cache);
    for (const auto& [bit, feature] : feature_bits) own.enabled.*feature = (given.enabled & bit) != 0;
    return own;
}

template <class Enum>
Enum vulkan_enum(std::int32_t value, const char* name) {
    if (value < 0) fail("{} is no {}", value, name);
    return static_cast<Enum>(value);
}

VkFormat read_format(std::int32_t format) {
    return vulkan_enum<VkFormat>(format, "VkFormat");
}

vulkan::RendererSettings read_hosted_settings(const talus_vulkan_pass* pass,
                                              const talus_render_settings* settings) {
    const talus_vulkan_pass given = input(pass, "talus_vulkan_pass");
    vulkan::RendererSettings own = read_render_settings(settings);
    own.color_format = read_format(given.color_format);
    own.depth_format = read_format(given.depth_format);
    own.stencil_format = read_format(given.stencil_format);
    own.depth_range = read_depth_range(given.depth_range);
    own.render_pass = std::bit_cast<VkRenderPass>(given.render_pass);
    own.subpass = given.subpass;
    own.target_format = read_format(given.target_format);
    return own;
}

vulkan::CasterPass read_caster(const talus_vulkan_caster* caster) {
    const auto given =
        input(caster, "talus_vulkan_caster", {.pixel_error = vulkan::CasterPass().pixel_error});
    return {.clip_from_world = glm::make_mat4(given.clip_from_world),
            .size_px = {given.width_px, given.height_px},
            .depth_format = read_format(given.depth_format),
            .reversed_depth = given.has_ordinary_depth == 0,
            .pixel_error = given.pixel_error,
            .render_pass = std::bit_cast<VkRenderPass>(given.render_pass),
            .subpass = given.subpass};
}

/// It reuses the memory of `own`, since a host moves its shadow maps every frame.
void read_shadows(const talus_vulkan_shadows* shadows, std::optional<vulkan::HostShadows>& own) {
    const auto given = input(shadows, "talus_vulkan_shadows");
    if (given.map_count > max_host_shadow_maps)
        fail("{} shadow maps are too many; give up to {}", given.map_count, max_host_shadow_maps);
    const double* numbers = not_null(given.clip_from_world, "clip_from_world");
    const auto layout = vulkan_enum<VkImageLayout>(given.layout, "VkImageLayout");
    std::vector<glm::dmat4> matrices;
    if (own) matrices.swap(own->clip_from_world);
    matrices.resize(given.map_count);
    for (std::size_t map = 0; map < matrices.size(); ++map)
        matrices[map] = glm::make_mat4(numbers + 16 * map);
    own = {.depths = std::bit_cast<VkImageView>(given.depths),
           .layout = layout,
           .clip_from_world = std::move(matrices),
           .reversed_depth = given.has_ordinary_depth == 0,
           .normal_offset_m = given.normal_offset_m};
}

vulkan::Targets read_targets(const talus_vulkan_targets* targets) {
    const auto given = input(targets, "talus_vulkan_targets");
    return {std::bit_cast<VkImageView>(given.color), std::bit_cast<VkImageView>(given.depth),
            std::bit_cast<VkImage>(given.depth_buffer)};
}

VkCommandBuffer read_commands(void* commands) {
    return static_cast<VkCommandBuffer>(not_null(commands, "the command buffer"));
}

}  // namespace

talus_status talus_vulkan_wanted_features(void* physical_device, talus_features* features) {
    return with_status([&] {
        *not_null(features, "the place for the features") = 0;
        const vulkan::Features wanted = vulkan::wanted_features(
            static_cast<VkPhysicalDevice>(not_null(physical_device, "physical_device")));
        for (const auto& [bit, feature] : feature_bits) *features |= wanted.*feature ? bit : 0;
    });
}

talus_status talus_renderer_create(const talus_world* world, const talus_vulkan_device* device,
                                   const talus_vulkan_pass* pass, const talus_render_settings* settings,
                                   talus_renderer** renderer) {
    return create_handle(renderer, [&] {
        const LiveWorld& live = not_null(world, "the world")->live;
        const vulkan::HostDevice host = read_device(device);
        const vulkan::RendererSettings given = read_hosted_settings(pass, settings);
        const auto own =
            std::make_shared<vulkan::Renderer>(value_or_fail(vulkan::Renderer::create(host, live, given)));
        auto handle =
            std::make_unique<talus_renderer>(talus_renderer{.own = own, .worlds_look = look_of(live)});
        handle->settings.in_structs = given;
        return handle;
    });
}

void talus_renderer_destroy(talus_renderer* renderer) {
    delete renderer;
}

talus_status talus_renderer_change(talus_renderer* renderer, const talus_vulkan_pass* pass,
                                   const talus_render_settings* settings) {
    return with_status([&] {
        talus_renderer& handle = *not_null(renderer, "the renderer");
        handle.settings.change(*handle.own, read_hosted_settings(pass, settings));
    });
}

talus_status talus_renderer_set(talus_renderer* renderer, const char* name, const char* text) {
    return with_status([&] {
        talus_renderer& handle = *not_null(renderer, "the renderer");
        handle.settings.set(*handle.own, name, text);
    });
}

talus_status talus_renderer_pipeline_cache(talus_renderer* renderer, talus_bytes* cache) {
    return with_status([&] {
        talus_renderer& handle = *not_null(renderer, "the renderer");
        lend_bytes(handle.own->pipeline_cache(), handle.pipeline_cache, cache);
    });
}

talus_status talus_view_create(talus_renderer* renderer, talus_view** view) {
    return create_handle(view,
                         [&] { return std::make_unique<talus_view>(*not_null(renderer, "the renderer")); });
}

void talus_view_destroy(talus_view* view) {
    delete view;
}

talus_status talus_view_set(talus_view* view, const char* name, const char* text) {
    return with_status([&] { not_null(view, "the view")->named_look.set(name, text); });
}

talus_status talus_view_set_caster(talus_view* view, const talus_vulkan_caster* caster) {
    return with_status([&] {
        not_null(view, "the view")->own.caster = caster ? std::optional(read_caster(caster)) : std::nullopt;
    });
}

talus_status talus_view_set_shadows(talus_view* view, const talus_vulkan_shadows* shadows) {
    return with_status([&] {
        std::optional<vulkan::HostShadows>& own = not_null(view, "the view")->own.host_shadows;
        shadows ? read_shadows(shadows, own) : own.reset();
    });
}

talus_status talus_view_set_targets(talus_view* view, const talus_vulkan_targets* targets) {
    return with_status([&] {
        not_null(view, "the view")->own.targets =
            targets ? std::optional(read_targets(targets)) : std::nullopt;
    });
}

talus_status talus_view_prepare(talus_view* view, void* commands, const talus_frame* frame,
                                const talus_camera* camera, const talus_look* look) {
    return with_status([&] {
        vulkan::View& own = not_null(view, "the view")->own;
        const talus_frame given = input(frame, "talus_frame");
        own.camera = read_camera(camera);
        own.jitter_px = {given.jitter_x_px, given.jitter_y_px};
        read_look(look, view->worlds_look, own.look);
        view->named_look.apply_to(own.look);
        value_or_fail(view->renderer->prepare(read_commands(commands), {given.current, given.finished}, own));
    });
}

talus_status talus_view_draw(talus_view* view, void* commands) {
    return with_status([&] {
        vulkan::View& own = not_null(view, "the view")->own;
        value_or_fail(view->renderer->draw(read_commands(commands), own));
    });
}

talus_status talus_view_get_statistics(talus_view* view, uint64_t finished_frame,
                                       talus_statistics* statistics) {
    return with_status([&] {
        const Output output(statistics, "talus_statistics");
        const auto own = not_null(view, "the view")->own.statistics(finished_frame);
        output.fill(own ? statistics_to_c(*own) : talus_statistics{});
    });
}
