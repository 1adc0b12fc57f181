#include "lod/model_plan.hpp"

#include "core/failure.hpp"

namespace talus {
namespace {

/// A shadow's segments need be no shorter than this many of its texels.
constexpr float shadow_segment_texels = 3;

shader::ModelInstance describe_instance(const Instance& instance, const ModelRequest& request) {
    const Tessellation& tessellation = instance.tessellation;
    const double displacement_m = instance.scale_m * instance.displacement_scale;
    shader::ModelInstance record{
        .rules = instance_factors(instance, std::max(request.camera.focal_px.x, request.camera.focal_px.y)),
        .shape = static_cast<shader::uint>(tessellation.shape),
        .facing = tessellation.winding == Winding::clockwise ? -1.0f : 1.0f,
        .displacement_m = static_cast<float>(displacement_m),
        .reach_m = static_cast<float>(std::abs(displacement_m) * instance.model.data()->displacement_reach)};
    record.rules.selecting_eye_m = request.constants.factor_rules.selecting_eye_m;
    if (!request.divides) {
        record.rules.least = record.rules.greatest = 1;
        record.rules.spacing = shader::spacing_integer;
    }
    return record;
}

}  // namespace

void ModelPlan::make(const ModelRequest& request, shader::ViewScenery& scenery) {
    place(request);
    fit_model_shadows(casters_, request.constants, request.camera.eye_m, request.shadow_side, scenery);
    for (const ShadowCaster& caster : casters_) {
        shader::ModelInstance& record = placed_[caster.index].record;
        record.passes |= caster.cascades;
        record.shadow_segment_m = shadow_segment_texels * caster.texel_m;
    }
    std::erase_if(placed_, [](const Placed& placed) { return placed.record.passes == 0; });
    list();
}

void ModelPlan::place(const ModelRequest& request) {
    placed_.clear();
    models_.clear();
    casters_.clear();
    joints.clear();
    for (const Instance& instance : request.instances) {
        if (request.is_caster && !instance.casts_shadow) continue;
        const std::span<const shader::Joint> pose =
            poser_.pose(instance, request.time_s, request.camera.eye_m);
        const shader::Box box = posed_bounds(instance, pose);
        const bool is_seen = shader::in_frustum(request.constants.geometry, box);
        const bool casts =
            instance.casts_shadow && request.shadow_side > 0 && may_shade_view(box, request.constants);
        if (!is_seen && !casts) continue;
        if (casts) casters_.push_back({.box = box, .index = placed_.size()});

        shader::ModelInstance record = describe_instance(instance, request);
        record.first_joint = static_cast<shader::uint>(joints.size());
        record.passes = is_seen ? shader::seen_in_view : 0;
        joints.insert(joints.end(), pose.begin(), pose.end());
        // In the order of their first use and not of their addresses, so that ties in depth always fall
        // alike.
        const std::size_t order = std::ranges::find(models_, instance.model.data().get()) - models_.begin();
        if (order == models_.size()) models_.push_back(instance.model.data().get());
        const Batch batch{&instance.model.data(), static_cast<FactorSpacing>(record.rules.spacing),
                          instance.tessellation.winding};
        placed_.push_back({&instance, batch, record, order});
    }
}

void ModelPlan::list() {
    const auto key = [](const Placed& placed) {
        return std::tuple(placed.model_order, placed.batch.spacing, placed.batch.winding,
                          placed.record.passes);
    };
    std::ranges::sort(placed_, {},
                      [&](const Placed& placed) { return std::pair(key(placed), placed.instance); });
    batches.clear();
    instances.clear();
    vertex_count = patch_count = 0;
    for (std::size_t index = 0; index < placed_.size(); ++index) {
        const Placed& placed = placed_[index];
        if (index == 0 || key(placed) != key(placed_[index - 1])) {
            Batch& batch = batches.emplace_back(placed.batch);
            batch.passes = placed.record.passes;
            batch.first_instance = static_cast<int>(index);
        }
        ++batches.back().instance_count;
        shader::ModelInstance& record = instances.emplace_back(placed.record);
        record.first_vertex = static_cast<shader::uint>(vertex_count);
        record.first_patch = static_cast<shader::uint>(patch_count);
        vertex_count += placed.instance->model.data()->vertices.size();
        patch_count += placed.instance->model.info().triangles;
    }
    if (patch_count > max_frame_patches)
        fail(
            "the instances in view have {} triangles before tessellation, and the limit is {}; use coarser "
            "models",
            patch_count, max_frame_patches);
}

}  // namespace talus
