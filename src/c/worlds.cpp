#include <string_view>

#include "c/world_handle.hpp"
#include "talus/bake.hpp"
#include "talus/generate.hpp"
#include "terrain/format/readers.hpp"

using namespace talus;
using namespace talus::c;

namespace {

Voids read_voids(talus_voids voids) {
    if (voids == TALUS_VOIDS_FILL) return Voids::fill;
    if (voids == TALUS_VOIDS_HOLE) return Voids::hole;
    if (voids != TALUS_VOIDS_AUTOMATIC) refuse_enum("talus_voids", voids);
    return Voids::automatic;
}

talus_world_settings default_world_settings() {
    return {.cache_bytes = WorldSettings().cache_bytes, .undo_bytes = LiveSettings().undo_bytes};
}

/// Windows would take plain chars for its own code page.
std::filesystem::path utf8_path(const char* path) {
    const std::string_view text = not_null(path, "the path");
    return std::u8string(text.begin(), text.end());
}

template <class Make>
talus_status create_world(const talus_world_settings* settings, talus_world** world, const Make& make) {
    return create_handle(world, [&] {
        const auto given = optional_input(settings, "talus_world_settings", default_world_settings());
        WorldSettings own{.cache_bytes = given.cache_bytes};
        if (given.has_origin != 0) own.origin_m = from_c(given.origin_m);
        return std::make_unique<talus_world>(value_or_fail(make(own)), LiveSettings{given.undo_bytes});
    });
}

}  // namespace

talus_status talus_world_settings_defaults(talus_world_settings* settings) {
    return with_status([&] { Output(settings, "talus_world_settings").fill(default_world_settings()); });
}

talus_status talus_world_open(const char* path, const talus_world_settings* settings, talus_world** world) {
    return create_world(settings, world,
                        [&](const WorldSettings& own) { return World::open(utf8_path(path), own); });
}

talus_status talus_world_open_memory(const void* bytes, size_t size_bytes,
                                     const talus_world_settings* settings, talus_world** world) {
    return create_world(settings, world, [&](const WorldSettings& own) {
        check_count(size_bytes, 1, "the file's array");
        const auto* first = static_cast<const std::byte*>(not_null(bytes, "the file's array"));
        return World::open(
            std::make_shared<MemoryReader>("the file in memory", std::vector(first, first + size_bytes)),
            own);
    });
}

talus_status talus_world_from_heights(const talus_heightmap* map, const talus_world_settings* settings,
                                      talus_world** world) {
    return create_world(settings, world, [&](const WorldSettings& own) {
        const talus_heightmap given = input(map, "talus_heightmap");
        const GridShape shape{given.width, given.height, from_c(given.spacing_m)};
        value_or_fail(validate_for_memory(shape));
        return World::from_heights({not_null(given.heights_m, "heights_m"), shape.sample_count()}, shape, own,
                                   read_voids(given.voids));
    });
}

talus_status talus_world_generate(const talus_mountains* mountains, const talus_world_settings* settings,
                                  talus_world** world) {
    return create_world(settings, world, [&](const WorldSettings& own) {
        const GenerateSettings usual;
        const talus_mountains given =
            optional_input(mountains, "talus_mountains",
                           {.samples = usual.samples, .spacing_m = usual.spacing_m, .seed = usual.seed});
        return build_world(*value_or_fail(mountain_source({given.samples, given.spacing_m, given.seed})),
                           own);
    });
}

void talus_world_destroy(talus_world* world) {
    delete world;
}

talus_status talus_world_save(const talus_world* world, const char* path) {
    return with_status(
        [&] { value_or_fail(not_null(world, "the world")->live.now().save(utf8_path(path))); });
}

talus_status talus_world_get_info(const talus_world* world, talus_world_info* info) {
    return with_status([&] {
        const LiveWorld& live = not_null(world, "the world")->live;
        const World now = live.now();
        const WorldInfo& own = now.info();
        Output(info, "talus_world_info")
            .fill({.width = own.shape.width,
                   .height = own.shape.height,
                   .has_holes = to_c(own.voids == Voids::hole),
                   .spacing_m = to_c(own.shape.spacing_m),
                   .origin_m = to_c(own.origin_m),
                   .min_m = own.min_m,
                   .max_m = own.max_m,
                   .revision = now.revision(),
                   .undo_count = live.undo_count(),
                   .redo_count = live.redo_count(),
                   .cached_bytes = now.load_statistics().cached_bytes,
                   .hole_count = own.hole_count,
                   .filled_count = own.filled_count});
    });
}
