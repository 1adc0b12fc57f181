#include "render/patch_lists.hpp"

#include "lod/factor_grid.hpp"

namespace talus::render {
namespace {

constexpr std::size_t counter_bytes = sizeof(shader::uint);

/// The view's pool keeps the ground's resources apart from the water's.
struct ListNames {
    std::string_view tiles, patches, counters, depth;
};
constexpr ListNames ground_names{"ground_tiles", "ground_patches", "ground_counters", "depth_target"};
constexpr ListNames water_names{"water_tiles", "water_patches", "water_counters", "water_depth"};

/// Empty lists, whose arguments lack only the number of batches, and then an empty histogram.
using Counters = std::array<shader::uint, shader::counter_count + shader::budget_steps>;

Counters first_counters(const Technique& technique, shader::uint capacity) {
    Counters counters{};
    counters[shader::counter_capacity] = capacity;
    const auto for_dispatch = [&](shader::uint list, shader::uint groups_per_batch) {
        counters[list] = groups_per_batch;
        counters[list + 2] = 1;
    };
    for_dispatch(shader::candidate_list, 1);
    if (technique.path == Path::compute) {
        for_dispatch(shader::slow_path_list, shader::batch_size);
        for_dispatch(shader::band_list, shader::batch_size);
        const auto groups_for = [&](int cells) {
            return shader::batch_size * cells * cells / technique.cells_per_thread(cells) /
                   (shader::patch_cells * shader::patch_cells);
        };
        for_dispatch(shader::drawn_list, groups_for(shader::patch_cells));
        for_dispatch(shader::halved_list, groups_for(shader::halved_cells));
    } else if (technique.mesh == GroundMesh::factor_patches) {
        counters[shader::drawn_list] = 1;
    } else {
        set_index_arguments(counters);
        if (technique.path == Path::tessellation) counters[shader::drawn_list] = shader::batch_size;
    }
    if (!technique.lists_halved_apart()) counters[shader::halved_list] = 0;
    return counters;
}

void start_depth(FrameContext& frame, PatchLists& lists, std::string_view name) {
    if (lists.technique.path != Path::compute) {
        lists.depth =
            &frame.texture(name, {frame.size_px, gpu::Format::depth32_float, gpu::TextureKind::target});
        return;
    }
    lists.depth = &frame.texture(name, {.size = frame.size_px,
                                        .format = gpu::Format::r32_uint,
                                        .kind = gpu::TextureKind::storage,
                                        .is_read_as_float = true});
    frame.commands.bind("depth_bits", *lists.depth);
    if (lists.technique.tuning == Tuning::cpu && frame.device.capabilities().writes_inline) {
        frame.commands.clear(*lists.depth);
    } else {
        // It runs beside the first dispatch of selection, which leaves most of a large GPU idle.
        frame.commands.dispatch(frame.kernel("clear_depth"), groups_over(frame.size_px, {16, 64}));
    }
}

}  // namespace

void set_index_arguments(std::span<shader::uint> counters) {
    counters[shader::drawn_list] = counters[shader::slow_path_list] = grid_index_count;
    counters[shader::halved_list] = halved_index_count;
    counters[shader::halved_list + 2] = grid_index_count;  // The first index.
}

shader::uint tiles_to_allow_for(std::span<const shader::ViewTile> tiles) {
    constexpr shader::uint usual = 512;
    return tiles.size() <= usual ? usual : shader::max_view_tiles;
}

void start_lists(FrameContext& frame, PatchLists& lists, std::span<const shader::ViewTile> tiles) {
    const Technique& technique = lists.technique;
    const ListNames& names = technique.draws_water ? water_names : ground_names;
    lists.tiles =
        &frame.upload(names.tiles, std::as_bytes(tiles), sizeof(shader::ViewTile) * shader::max_view_tiles);

    const shader::uint capacity = technique.mesh == GroundMesh::error_patches
                                      ? shader::patch_capacity(tiles_to_allow_for(tiles))
                                      : max_patches_across * max_patches_across;
    lists.patches = &frame.buffer(
        names.patches, sizeof(shader::ListedPatch) * capacity * (technique.lists_halved_apart() ? 2 : 1),
        technique.draws_patches_in_hosts_pass() ? Lifetime::view : Lifetime::scratch);

    const Counters counters = first_counters(technique, capacity);
    const bool has_budget =
        frame.settings.detail.max_triangles != 0 || technique.mesh == GroundMesh::factor_patches;
    const std::span<const shader::uint> used(counters.data(),
                                             has_budget ? counters.size() : shader::counter_count);
    lists.counters = &frame.upload(names.counters, std::as_bytes(used), sizeof counters);

    bind_lists(frame, lists);
    if (technique.shading == Shading::deferred) start_depth(frame, lists, names.depth);
}

void bind_lists(FrameContext& frame, const PatchLists& lists) {
    frame.commands.bind("view_tiles", *lists.tiles);
    frame.commands.bind("patch_list", *lists.patches);
    frame.commands.bind("counters", *lists.counters);
}

gpu::Indirect arguments_of(const PatchLists& lists, shader::uint list) {
    return {lists.counters, list * counter_bytes};
}

glm::ivec3 groups_for_patches(const FrameContext& frame) {
    static_assert(shader::selection_group_size == shader::tile_patches);
    return {shader::tile_patches / frame.technique.patches_per_thread(),
            frame.plan.constants.geometry.tile_count, 1};
}

}  // namespace talus::render
