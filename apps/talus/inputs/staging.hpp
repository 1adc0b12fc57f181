#pragma once

// From a scene to all that is drawn of it: the ground, the water and the models.

#include "inputs/inputs.hpp"
#include "inputs/views.hpp"
#include "talus/load_models.hpp"

namespace talus::tool {

struct Staged : LoadedWorld {
    Scene scene;  ///< With the world's own look under its file and the flags.
    std::vector<MadeModel> models;
    std::optional<Bounds> subject;  ///< Of a model that is shown in place of a terrain.
    Scenery scenery;

    /// As `given_view`, but it frames a subject, and picks no eye under water.
    LookAt view() const;
    LookAt above_water(LookAt picked) const;
    /// Throws a UsageError.
    Camera camera(const LookAt& look_at) const;
    /// With the scenery in it.
    BasicOffscreen offscreen(const Options& options) const;
    /// Where a model is shown, its figures take the place of the floor's.
    FrameStatistics reported(FrameStatistics statistics) const;
    const char* rule_name() const;
};

/// `ground` is the scene's terrain with its materials, and `models` are those of the scene.
Staged stage(const Scene& scene, LoadedWorld ground, std::vector<MadeModel> models);
/// For a scene that shows a model. Its ground is the floor.
Staged stage_subject(const Scene& scene, const WorldSettings& settings);
/// Either, with the notes on the flags too.
Staged load_staged(const Options& options);

}  // namespace talus::tool
