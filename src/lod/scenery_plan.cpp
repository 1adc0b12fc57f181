#include "lod/scenery_plan.hpp"

#include "core/failure.hpp"

namespace talus {

void SceneryPlan::make(const WorldData& world, const FrameRequest& frame, FramePlan& terrain,
                       const SceneryRequest& request) {
    // They sink with terrain that is drawn lower.
    Camera camera = frame.camera;
    camera.eye_m.y += terrain.lowered_m;
    const shader::ViewConstants& drawn = terrain.drawn();
    constants.water = {};
    water.tiles.clear();
    water.selected_error_px = frame.pixel_error;
    if (request.water) {
        const Bed& bed = *request.water->data()->bed;
        if (bed.origin_m != world.info().origin_m || bed.extent_m != world.info().shape.extent_m())
            fail(
                "this water was made for a world of another size or place; create it from the one that is "
                "drawn");
        water.make(world, *request.water, request.time_s, on_map(world.info(), camera), drawn.geometry,
                   frame.pixel_error, constants);
        constants.water.is_clipped = frame.slow_path_patches == shader::slow_path_if_clipped ? 1 : 0;
        constants.water.max_triangles = terrain.constants.rasteriser.max_triangles;
    }
    models.make(
        {request.instances, request.time_s, camera, drawn, model_shadow_side(camera.size_px, frame.look),
         request.divides_models, frame.caster != nullptr},
        constants);
}

}  // namespace talus
