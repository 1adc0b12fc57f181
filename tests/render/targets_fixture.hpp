#pragma once

// On either API: what compute leaves in a host's images, against what `draw` leaves in its pass.

#include <gmock/gmock.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include "model/shapes.hpp"
#include "render/canvas.hpp"
#include "render/drawing.hpp"
#include "render/host_image.hpp"

namespace talus::test {

/// Linear, and how far the format may have rounded it.
inline std::pair<glm::vec4, float> decoded_color(const HostImage& image, gpu::Format format,
                                                 glm::ivec2 pixel) {
    using enum gpu::Format;
    if (format == rgba16_float) return {glm::unpackHalf4x16(image.at<std::uint64_t>(pixel)), 1e-3f};
    const auto bits = image.at<std::uint32_t>(pixel);
    if (format == rgb10a2_unorm) return {glm::unpackUnorm3x10_1x2(bits), 1e-3f};
    if (format == rg11b10_float)
        return {glm::vec4(glm::max(glm::unpackF2x11_1x10(bits), 0.0f), NAN), 1 / 64.0f};
    glm::vec4 color = glm::unpackUnorm4x8(bits);
    if (format == bgra8_srgb || format == bgra8_unorm) std::swap(color.r, color.b);
    if (format == rgba8_srgb || format == bgra8_srgb) return {glm::convertSRGBToLinear(color), 1e-5f};
    return {color, 0.51f / 255};
}

template <class Api, class Device>
class TargetsFixture : public testing::Test {
protected:
    using Settings = BasicRendererSettings<Api>;
    /// No multiple of a group of threads, or of a row's alignment.
    static constexpr glm::ivec2 size_px{53, 35};

    /// A sea to the horizon, a cliff and a ball, under no sky.
    TargetsFixture() {
        view.camera = camera_at({300, 40, 500}, {300, 10, 0}, 60, size_px);
        view.camera.near_m = 2;
        view.look.show = Show::normals;
        view.water = must(Water::create(coast, {.wind_m_per_s = 0}));
        view.instances = {at_factor(icosphere(), 1)};
        view.instances[0].position_m = {280, 30, 400};
        view.instances[0].scale_m = 15;
    }

    virtual typename Api::StorageImage handle_of(const HostImage& image) const = 0;

    void change(Settings settings, gpu::Format target_format) {
        settings.loading = Loading::blocking;
        settings.tuning = Tuning::gpu;
        settings.target_format = static_cast<typename Api::Format>(device.gpu.native_format(target_format));
        must(renderer.change(settings));
    }

    /// `record` calls `prepare`.
    void run_frame(const std::function<void(typename Api::Commands)>& record) {
        ++frame.current;
        record(static_cast<typename Api::Commands>(submission->record()));
        submission->submit();
        submission->wait();
        frame.finished = frame.current;
    }

    /// Its distances are the near plane over what the depth buffer holds.
    Picture drawn_in_a_pass() {
        const render::Canvas canvas(device.gpu, size_px);
        view.targets.reset();
        run_frame([&](typename Api::Commands commands) {
            must(renderer.prepare(commands, frame, view));
            canvas.begin_pass(commands);
            canvas.clear_depth(renderer.settings().depth_range.reversed ? 0 : 1);
            must(renderer.draw(commands, view));
            canvas.end_pass();
            canvas.record_readback();
        });
        Picture picture;
        canvas.read(view.camera, DepthKind::planar, picture);
        return picture;
    }

    void expect_depths(const Picture& expected, const std::function<double(glm::ivec2)>& depth_at) const {
        for (int index = 0; index < size_px.x * size_px.y; ++index) {
            const double distance_m = expected.distance_m[index];
            ASSERT_NEAR(depth_at({index % size_px.x, index / size_px.x}), distance_m > 0 ? 2 / distance_m : 0,
                        2e-7)
                << index;
        }
    }

    static void expect_colors(const Picture& expected, const HostImage& image, gpu::Format format) {
        int empty_pixels = 0;
        for (int index = 0; index < size_px.x * size_px.y; ++index) {
            const auto [color, rounding] =
                decoded_color(image, format, {index % size_px.x, index / size_px.x});
            const std::uint8_t* bytes = &expected.color[std::size_t{4} * index];
            const glm::vec3 encoded(bytes[0], bytes[1], bytes[2]);
            const glm::vec3 least =
                glm::convertSRGBToLinear(glm::max(encoded - 1.0f, 0.0f) / 255.0f) - rounding;
            const glm::vec3 most = glm::convertSRGBToLinear((encoded + 1.0f) / 255.0f) + rounding;
            ASSERT_TRUE(glm::clamp(glm::vec3(color), least, most) == glm::vec3(color)) << index;
            // Some formats have two bits of alpha, or none.
            ASSERT_FALSE(std::abs(color.a - static_cast<float>(bytes[3]) / 255) > 0.2f) << index;
            empty_pixels += bytes[3] == 0 ? 1 : 0;
        }
        EXPECT_THAT(empty_pixels, testing::AllOf(testing::Gt(100), testing::Lt(1200)));
    }

    /// Into new images that are larger than the picture.
    void expect_filled_as(const Picture& expected, gpu::Format format) {
        SCOPED_TRACE(static_cast<int>(format));
        const HostImage color(device.gpu,
                              {size_px + 3, gpu::without_srgb(format), gpu::TextureKind::storage});
        const HostImage depth(device.gpu, {size_px + 5, gpu::Format::r32_float, gpu::TextureKind::storage});
        view.targets = {handle_of(color), handle_of(depth)};
        run_frame([&](typename Api::Commands commands) {
            for (const HostImage* image : {&color, &depth}) image->hand_over(commands);
            must(renderer.prepare(commands, frame, view));
            for (const HostImage* image : {&color, &depth}) image->read_back();
        });
        expect_colors(expected, color, format);
        expect_depths(expected, [&](glm::ivec2 pixel) { return depth.at<float>(pixel); });
    }

    void expect_every_format_and_depth_range() {
        using enum gpu::Format;
        change({}, rgba8_srgb);
        const Picture shaded = drawn_in_a_pass();
        // The second time, nothing but the images has changed.
        expect_filled_as(shaded, rgba8_srgb);
        expect_filled_as(shaded, rgba8_srgb);

        // A filter is quicker to compile for each format than shading is.
        const Settings filtered{
            .fxaa = true, .sharpen = 0.5, .depth_range = {.reversed = false, .far_m = 300}};
        change(filtered, undefined);
        const Picture sharpened = drawn_in_a_pass();
        EXPECT_NE(sharpened.color, shaded.color);
        for (const gpu::Format format :
             {rgba8_unorm, bgra8_srgb, bgra8_unorm, rgb10a2_unorm, rg11b10_float, rgba16_float}) {
            // A device need not write BGRA8, and vkd3d does not.
            if (gpu::without_srgb(format) == bgra8_unorm && !device.gpu.stores(bgra8_unorm)) {
                const auto native = static_cast<typename Api::Format>(device.gpu.native_format(format));
                EXPECT_THAT(error_of(renderer.change({.target_format = native})),
                            testing::HasSubstr("cannot write"));
                continue;
            }
            change(filtered, format);
            expect_filled_as(sharpened, format);
        }
    }

    std::string refusal() {
        std::string message;
        run_frame([&](typename Api::Commands commands) {
            message = error_of(renderer.prepare(commands, frame, view));
        });
        return message;
    }

    Device device;
    World coast = make_world({65, 65, {8, 8}}, [](int x, int z) { return x < 30 ? 400.0 : z - 45.0; });
    RendererOn<Api> renderer = must(RendererOn<Api>::create(device.host(), coast));
    ViewOn<Api> view;
    std::unique_ptr<gpu::Submission> submission = device.create_submission();
    Frame frame;
};

}  // namespace talus::test
