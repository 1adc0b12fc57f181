#pragma once

#include "c/using_c.hpp"
#include "render/hosts.hpp"

namespace talus::test {

/// An engine's device and pass, from which only plain handles go to the library.
struct VulkanHost {
    explicit VulkanHost(bool validate = false) : own(validate) {
        EXPECT_OK(talus_vulkan_wanted_features(device.physical_device, &device.enabled));
    }

    /// A whole frame, of which `canvas` then has the pixels.
    talus_status draw(talus_view* view, const talus_look* look = nullptr) {
        VkCommandBuffer commands = submission.begin();
        talus_status status = talus_view_prepare(view, commands, &frame, &camera, look);
        if (status == TALUS_OK) {
            canvas.begin_pass(commands);
            status = talus_view_draw(view, commands);
            canvas.end_pass();
            canvas.record_readback();
        }
        finish_frame();
        return status;
    }

    void finish_frame() {
        submission.submit();
        submission.wait();
        frame.finished = frame.current++;
    }

    VulkanDevice own;
    render::Canvas canvas{own.gpu, {side_px, side_px}};
    vulkan::Submission submission{own};
    talus_vulkan_device device = sized<talus_vulkan_device>({.queue_family = own.host().queue_family,
                                                             .physical_device = own.host().physical_device,
                                                             .device = own.host().device});
    talus_vulkan_pass pass = sized<talus_vulkan_pass>(
        {.color_format = VK_FORMAT_R8G8B8A8_SRGB, .depth_format = VK_FORMAT_D32_SFLOAT});
    talus_frame frame = sized<talus_frame>({.current = 1});
    talus_camera camera = overhead_camera();
};

/// Quick to compile on a software driver, and complete in the first frame.
inline talus_render_settings light_settings() {
    auto settings = defaults(talus_render_settings_defaults);
    settings.path = TALUS_PATH_GRID;
    settings.memory_bytes = 8 << 20;
    settings.loading = TALUS_LOADING_BLOCKING;
    settings.shading_cost = TALUS_SHADING_COST_LOW;
    settings.occlusion_culling = 0;
    return settings;
}

inline talus_look look_showing(talus_show show) {
    auto look = defaults(talus_look_defaults);
    look.show = show;
    return look;
}

}  // namespace talus::test
