#include "io/mesh/load/model_maps.hpp"

#include "core/failure.hpp"

#ifdef TALUS_WITH_GDAL
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/textures/texture_file.hpp"

namespace talus {
namespace {

Bitmap8 read_normal_map(const ModelRecipe& recipe, ReadLog log) {
    Bitmap8 map = read_bitmap(recipe.normal_map, TextureUse::values, log);
    if (map.channels < 3)
        fail("the normal map '{}' is grey; if it holds heights, give it as the displacement-map",
             recipe.normal_map.string());
    if (recipe.normal_is_directx)
        for (std::size_t green = 1; green < map.values.size(); green += map.channels)
            map.values[green] = static_cast<std::uint8_t>(255 - map.values[green]);
    return map;
}

}  // namespace

ModelMaps read_model_maps(const ModelRecipe& recipe, std::vector<std::string>& notes) {
    const GdalMessages offline;
    ModelMaps maps;
    const ReadLog log{notes, maps.files};
    if (!recipe.displacement_map.empty())
        maps.displacement = read_height_bitmap(recipe.displacement_map, log);
    if (!recipe.vector_map.empty()) maps.displacement = read_vector_bitmap(recipe.vector_map, log);
    if (!recipe.albedo_map.empty()) maps.albedo = read_bitmap(recipe.albedo_map, TextureUse::color, log);
    if (!recipe.normal_map.empty()) maps.normal = read_normal_map(recipe, log);
    return maps;
}

}  // namespace talus
#else
namespace talus {

ModelMaps read_model_maps(const ModelRecipe& recipe, std::vector<std::string>& /*notes*/) {
    if (const auto files = recipe.files(); files.size() > 1)
        fail("this build has no GDAL and cannot read '{}'; use the release build", files[1].string());
    return {};
}

}  // namespace talus
#endif
