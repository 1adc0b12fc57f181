#include "talus/load_models.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/failure.hpp"
#include "io/mesh/load/model_maps.hpp"
#include "io/scene/model_messages.hpp"
#include "talus/model_files.hpp"

namespace talus {
namespace {

DisplacementKind displacement_kind_of(const ModelRecipe& recipe) {
    if (recipe.noise_seed) return DisplacementKind::noise;
    if (!recipe.displacement_map.empty()) return DisplacementKind::scalar;
    return recipe.vector_map.empty() ? DisplacementKind::none : DisplacementKind::vector;
}

Displacement displacement_of(const ModelRecipe& recipe, Bitmap16 map) {
    return {.kind = displacement_kind_of(recipe),
            .map = std::move(map),
            .scale = recipe.displacement_scale,
            .midlevel = recipe.midlevel,
            .direction = recipe.direction,
            .noise_size = recipe.noise_size,
            .noise_seed = recipe.noise_seed.value_or(0)};
}

ModelSource with_maps(ModelSource source, const ModelMaps& maps) {
    // Only a material can hold a map.
    const auto plain = static_cast<int>(source.materials.size());
    for (ModelPart& part : source.parts) {
        if (part.material >= 0) continue;
        part.material = plain;
        source.materials.resize(plain + 1, {.color = {0.5f, 0.5f, 0.5f, 1}});
    }
    for (ModelMaterial& material : source.materials) {
        if (!maps.normal.empty()) material.normal = maps.normal;
        if (maps.albedo.empty()) continue;
        material.albedo = maps.albedo;
        material.color = {1, 1, 1, material.color.a};
    }
    return source;
}

class ModelReader {
public:
    void add(ModelRecipe recipe) {
        if (find_model(read_.made, recipe)) return;
        const ModelFile& file = file_at(recipe.file);
        std::vector<std::string> notes = file.notes;
        ModelMaps maps = read_model_maps(recipe, notes);
        const ModelSettings settings{displacement_of(recipe, std::exchange(maps.displacement, {})),
                                     recipe.crease_degrees, recipe.replace_normals};
        const Model model = value_or_fail(recipe.albedo_map.empty() && recipe.normal_map.empty()
                                              ? Model::create(file.source, settings)
                                              : Model::create(with_maps(file.source, maps), settings));
        notes.insert(notes.end(), model.info().notes.begin(), model.info().notes.end());
        for (const std::string& note : notes) {
            std::string named = fmt::format("'{}': {}", recipe.file.filename().string(), note);
            if (std::ranges::count(read_.notes, named) == 0) read_.notes.push_back(std::move(named));
        }
        for (const auto& paths : {file.files, maps.files})
            read_.files.insert(read_.files.end(), paths.begin(), paths.end());
        read_.made.push_back({std::move(recipe), model});
    }

    ReadModels take() {
        std::ranges::sort(read_.files);
        read_.files.erase(std::ranges::unique(read_.files).begin(), read_.files.end());
        return std::move(read_);
    }

private:
    const ModelFile& file_at(const std::filesystem::path& path) {
        const std::filesystem::path name = path.lexically_normal();
        if (const auto known = files_.find(name); known != files_.end()) return known->second;
        return files_.emplace(name, value_or_fail(read_model(path))).first->second;
    }

    std::map<std::filesystem::path, ModelFile> files_;
    ReadModels read_;
};

}  // namespace

Result<ReadModels> read_models(std::span<const SceneModel> models) {
    return guarded([&] {
        ModelReader reader;
        for (const SceneModel& model : models) {
            value_or_fail(validate(model));
            naming_model(model, [&] { reader.add(model.recipe); });
        }
        return reader.take();
    });
}

Result<LoadedModels> load_models(const Scene& scene, const World& world) {
    return guarded([&] {
        const std::vector<SceneModel> models = models_of(scene);
        ReadModels read = value_or_fail(read_models(models));
        return LoadedModels{value_or_fail(place_models(models, read.made, world)), std::move(read.notes),
                            std::move(read.files)};
    });
}

}  // namespace talus
