// Finds the least error whose triangles fit the budget, and lists the patches for that.
#include "render/frame.hpp"
#include "render/patch_lists.hpp"

namespace talus::render {

void fit_triangle_budget(FrameContext& frame) {
    if (!frame.technique.weighs_patches) return;
    const auto over_patches = [&](std::string_view file) {
        frame.commands.dispatch(frame.kernel(file, frame.technique.selection_variant()),
                                groups_for_patches(frame));
    };
    over_patches("weigh_patches");
    frame.commands.dispatch(frame.kernel("fit_budget"), {1, 1, 1});
    over_patches("relax_patches");
    over_patches("list_weighed_patches");
}

}  // namespace talus::render
