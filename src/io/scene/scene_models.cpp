#include "talus/scene_models.hpp"

#include "io/scene/model_messages.hpp"
#include "io/scene/scene_tables.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

void check_recipe(const ModelRecipe& recipe) {
    if (recipe.file.empty()) fail("this model has no file; give file = \"NAME\"");
    for (const std::filesystem::path& file : recipe.files())
        if (is_url(file)) fail("a model or its map cannot be a URL; download it, and give its path");
    const bool has_scalars = recipe.noise_seed || !recipe.displacement_map.empty();
    if ((recipe.noise_seed && !recipe.displacement_map.empty()) ||
        (has_scalars && !recipe.vector_map.empty()))
        fail("a model has one displacement; give only one of displacement-map, vector-map and noise");
    if (recipe.noise_size && !recipe.noise_seed)
        fail("there is a noise-size but no noise; give noise a seed");
    if (recipe.displacement_scale.value_or(0) != 0 && !recipe.displaces())
        fail("the model has nothing to displace by; give a displacement-map, a vector-map or noise");
    if (recipe.direction && !has_scalars)
        fail("a displacement-direction needs a displacement-map or noise; give one, or leave it out");
}

}  // namespace

std::vector<std::filesystem::path> ModelRecipe::files() const {
    std::vector<std::filesystem::path> all{file, displacement_map, vector_map, albedo_map, normal_map};
    std::erase(all, std::filesystem::path());
    return all;
}

Result<> validate(const SceneModel& model) {
    return guarded([&] {
        naming_model(model, [&] {
            SceneModel copy = model;
            check_ranges(fields_of(copy), "a model: ");
            check_recipe(model.recipe);
            if (model.places.empty())
                fail(
                    "this model is nowhere; give it position = [X, Z], which is on the ground, or [X, Y, Z]");
            if (model.tessellation.rule == MeshRule::texels && !model.recipe.displaces())
                fail("the texels rule follows a displacement; give a displacement-map, or another lod");
            value_or_fail(validate(model.tessellation));
        });
    });
}

}  // namespace talus
