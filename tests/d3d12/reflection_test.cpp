// Two compilers and two readers must agree on what each shader binds.
#include <map>

#include <gmock/gmock.h>

#include "d3d12/offscreens.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"
#include "render/mutations.hpp"
#include "talus_dxbc.hpp"
#include "vulkan/devices.hpp"

namespace talus::test {
namespace {

TEST(Direct3DReflection, FindsWhatThatOfSpirvDoes) {
    int compared = 0;
    for (const CompiledShader& spirv : vulkan::own_shaders()) {
        const CompiledShader* dxbc = std::ranges::find(talus_dxbc, spirv.name, &CompiledShader::name);
        if (dxbc == std::end(talus_dxbc)) continue;
        std::map<std::string_view, gpu::SlotKind> expected;
        for (const vulkan::SpirvResource& resource : vulkan::reflect_spirv(spirv.code).resources)
            expected[resource.slot.name] = resource.slot.kind;
        std::map<std::string_view, gpu::SlotKind> found;
        for (const d3d12::DxbcResource& resource : d3d12::reflect_dxbc(dxbc->code))
            if (resource.slot.name != "Variant" && resource.slot.name != "Draw")
                found[resource.slot.name] = resource.slot.kind;
        // Under libvkd3d it works its factors out again.
        if (spirv.name.starts_with("factor_domain")) found.erase("importance_table");
        EXPECT_EQ(found, expected) << spirv.name;
        ++compared;
    }
    EXPECT_GT(compared, 60);
}

TEST(Direct3DReflection, SurvivesDamage) {
    expect_survives_damage(std::ranges::find(talus_dxbc, "pose_models", &CompiledShader::name)->code, 80,
                           d3d12::reflect_dxbc);
}

}  // namespace
}  // namespace talus::test
