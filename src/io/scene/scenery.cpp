#include "talus/scenery.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "io/scene/model_messages.hpp"
#include "io/scene/toml_text.hpp"
#include "talus/world.hpp"

namespace talus {
namespace {

int animation_named(const ModelInfo& info, const std::string& name) {
    const auto count = static_cast<int>(info.animations.size());
    if (name == no_animation) return -1;
    if (name == first_animation) return count > 0 ? 0 : -1;
    const auto named = std::ranges::find(info.animations, name, &AnimationInfo::name);
    if (named != info.animations.end()) return static_cast<int>(named - info.animations.begin());
    std::vector<std::string> choices;
    for (int index = 0; index < count; ++index) {
        if (name == std::to_string(index)) return index;
        choices.push_back(fmt::format("{}: {}", index, one_line(info.animations[index].name)));
    }
    if (count == 0) fail("the model has no animations; leave '{}' out", one_line(name));
    fail("the model has no animation '{}'; give a name or a number of these: {}", one_line(name),
         fmt::join(choices, ", "));
}

glm::dquat rotation_of(const SceneModel& model, const ModelPlace& place) {
    return glm::angleAxis(glm::radians(-model.turn_degrees - place.turn_degrees), glm::dvec3(0, 1, 0)) *
           glm::angleAxis(glm::radians(model.pitch_degrees), glm::dvec3(1, 0, 0)) *
           glm::angleAxis(glm::radians(model.roll_degrees), glm::dvec3(0, 0, 1));
}

/// Of its box at rest, so that an animation does not move it up and down.
double lowest_point_m(const Instance& instance) {
    const ModelInfo& info = instance.model.info();
    const glm::dvec3 up = glm::conjugate(instance.rotation) * glm::dvec3(0, 1, 0);
    return instance.scale_m * glm::dot(glm::min(up * info.low, up * info.high), glm::dvec3(1));
}

double ground_under_m(const World& world, const ModelPlace& place) {
    const std::optional<Footing> ground = value_or_fail(world.footing_at({place.x_m, place.z_m}));
    if (!ground)
        fail("{},{} is off the map, with no ground to drop onto; move it, or give [X, Y, Z] without drop",
             place.x_m, place.z_m);
    return ground->height_m;
}

void add_instances(const SceneModel& model, const Model& made, const World& world,
                   std::vector<Instance>& instances) {
    Instance instance{.model = made,
                      .scale_m = model.scale_m,
                      .tessellation = model.tessellation,
                      .playback = {animation_named(made.info(), model.animation), model.animation_start_s,
                                   model.animation_speed},
                      .casts_shadow = model.casts_shadow};
    for (const ModelPlace& place : model.places) {
        instance.rotation = rotation_of(model, place);
        instance.position_m = {place.x_m, place.y_m.value_or(0), place.z_m};
        if (model.is_dropped || !place.y_m)
            instance.position_m.y += ground_under_m(world, place) - lowest_point_m(instance);
        value_or_fail(validate(instance));
        instances.push_back(instance);
        instance.playback.start_s += model.stagger_s;
    }
}

}  // namespace

bool Scenery::moves() const {
    return water || std::ranges::any_of(instances, [](const Instance& instance) {
               return instance.playback.animation >= 0 && instance.playback.speed != 0;
           });
}

std::vector<SceneModel> models_of(const Scene& scene) {
    std::vector<SceneModel> models = scene.models;
    if (!shows_model(scene)) return models;
    SceneModel& subject = *models.insert(models.begin(), scene.subject);
    subject.recipe.file = scene.terrain;
    subject.places = {{.y_m = 0}};
    subject.tessellation.factors = scene.renderer.detail.factors;
    return models;
}

const Model* find_model(std::span<const MadeModel> made, const ModelRecipe& recipe) {
    const auto found = std::ranges::find(made, recipe, &MadeModel::recipe);
    return found == made.end() ? nullptr : &found->model;
}

Result<std::vector<Instance>> place_models(std::span<const SceneModel> models,
                                           std::span<const MadeModel> made, const World& world) {
    return guarded([&] {
        std::vector<Instance> instances;
        for (const SceneModel& model : models)
            naming_model(model, [&] {
                const Model* found = find_model(made, model.recipe);
                if (!found) fail("the model has not been read; pass it to read_models first");
                add_instances(model, *found, world, instances);
            });
        return instances;
    });
}

Result<std::optional<Water>> make_water(const SceneWater& water, const World& world) {
    return guarded([&]() -> std::optional<Water> {
        const std::optional<WaterSettings> settings = water.settings(world.info().origin_m);
        if (!settings) return std::nullopt;
        return value_or_fail(Water::create(world, *settings));
    });
}

}  // namespace talus
