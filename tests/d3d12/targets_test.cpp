// A Direct3D 12 host's own images, filled by compute.
#include "d3d12/offscreens.hpp"
#include "render/targets_fixture.hpp"
#include "talus_dxbc.hpp"

namespace talus::test {
namespace {

class Direct3DTargets : public TargetsFixture<d3d12::Api, Direct3DDevice> {
protected:
    // Water would take the largest shader, and reaches the targets by the same code as on Vulkan.
    Direct3DTargets() {
        view.water.reset();
        view.look = plain;
    }

    ID3D12Resource* handle_of(const HostImage& image) const override {
        return d3d12::native(image.texture()).get();
    }

    HostImage half_floats{device.gpu, {size_px, gpu::Format::rgba16_float, gpu::TextureKind::storage}};
    HostImage depth_buffer{device.gpu, {size_px, gpu::Format::depth32_float, gpu::TextureKind::target}};
};

TEST_F(Direct3DTargets, GetWhatItsPassWouldInEveryFormatAndDepthRange) {
    view.look.show = Show::normals;
    expect_every_format_and_depth_range();
}

TEST_F(Direct3DTargets, IncludeADepthBuffer) {
    change({}, gpu::Format::rgba16_float);
    const Picture expected = drawn_in_a_pass();
    view.targets = {.color = handle_of(half_floats), .depth_buffer = handle_of(depth_buffer)};
    run_frame([&](d3d12::Commands* commands) {
        for (const HostImage* image : {&half_floats, &depth_buffer}) image->hand_over(commands);
        must(renderer.prepare(commands, frame, view));
        depth_buffer.read_back();
    });
    expect_depths(expected, [&](glm::ivec2 pixel) { return depth_buffer.at<float>(pixel); });
}

TEST_F(Direct3DTargets, ThatCannotBeFilledAreNamed) {
    using testing::HasSubstr;
    change({}, gpu::Format::rgba8_srgb);
    view.targets = {handle_of(half_floats)};
    EXPECT_THAT(refusal(), HasSubstr("colour target has DXGI format 10"));
    change({}, gpu::Format::rgba16_float);
    view.targets = {.color = handle_of(half_floats), .depth = handle_of(depth_buffer)};
    EXPECT_THAT(refusal(), HasSubstr("depth target does not allow unordered access"));
    view.targets = {.color = handle_of(half_floats), .depth_buffer = handle_of(depth_buffer)};
    view.camera.size_px = size_px + 1;
    EXPECT_THAT(refusal(), HasSubstr("colour target has 53x35 pixels and the picture 54x36"));
    view.camera.size_px = size_px - 1;
    EXPECT_THAT(refusal(), HasSubstr("depth buffer has 53x35 pixels"));
    change({.depth_format = DXGI_FORMAT_D32_FLOAT_S8X24_UINT}, gpu::Format::rgba16_float);
    EXPECT_THAT(refusal(), HasSubstr("depth cannot be copied"));
}

TEST(Direct3DPipelines, AreCompiledOnceForAllTheirVariants) {
    Direct3DDevice device;
    const auto variant = [&](int constant) -> const auto& {
        return static_cast<const d3d12::Pipeline&>(
            device.gpu.pipeline({.compute = gpu::Code(talus_dxbc_motion), .specialisation = {constant}}));
    };
    const d3d12::Pipeline& first = variant(1);
    const d3d12::Pipeline& second = variant(2);
    device.gpu.compile_pipelines(nullptr);
    EXPECT_EQ(second.description.specialisation[0], 2);
    EXPECT_NE(second.state(), nullptr);
    EXPECT_EQ(second.state(), first.state());
}

}  // namespace
}  // namespace talus::test
