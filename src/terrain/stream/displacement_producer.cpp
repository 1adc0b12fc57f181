// Displacement tiles, which are worked out from the layers' weights.
#include "terrain/material/ground_probe.hpp"
#include "terrain/model/displacement_errors.hpp"
#include "terrain/stream/tile_kinds.hpp"

namespace talus {
namespace {

glm::ivec2 position_of(const TileSource& source, int index) {
    const int columns = source.appearance.displacement_tiles().x;
    return {index % columns, index / columns};
}

void make_displacement(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    const glm::ivec2 position = position_of(source, index);
    const GridRect points = displacement_points(position);
    Grid<float> rise_m(points.size());
    GroundProbe(source.info, source.appearance, source.is_painted(), inputs.get)
        .fill(points, rise_m.values());

    auto& tile = used_as<DisplacementTile>(block);
    const glm::ivec2 first = position * shader::tile_cells - points.first;
    for (int z = 0; z < shader::page_texels; ++z)
        std::copy_n(&rise_m(first.x, first.y + z), shader::page_texels,
                    &tile.rise_m[std::size_t{shader::page_texels} * z]);
    measure_displacement(position, source.layout().last_sample() << -source.appearance.displacement_level(),
                         rise_m.values(), tile.errors);
}

Revision displacement_revision(const TileSource& source, int index) {
    const AppearanceData& appearance = source.appearance;
    const int halvings = -appearance.displacement_level();
    const GridRect points = displacement_points(position_of(source, index));
    const GridRect squares =
        GridRect{points.first >> halvings, ((points.end - 1) >> halvings) + 1}.squares(change_square_cells);
    Revision latest = 0;
    source.edits.squares.for_each_block(squares, 0, [&](GridRect places, const auto& block) {
        places.within(squares).for_each([&](glm::ivec2 at) {
            const SquareEdits& square = block[source.edits.squares.index_in_block(at)];
            latest = std::max({latest, square.paint, appearance.has_rules() ? square.heights : 0});
        });
    });
    return latest;
}

PoolDemand displacement_demand(const TileSource& source, bool /*has_decals*/) {
    const glm::ivec2 tiles = source.appearance.displacement_tiles();
    return {.tile_count = tiles.x * tiles.y,
            .least_slots = 1,
            .most_slots = std::min(tiles.x * tiles.y, shader::max_displacement_tiles),
            .memory_fraction = 0.25};
}

}  // namespace

constinit const TileProducer displacement_producer{.make = make_displacement,
                                                   .revision = displacement_revision,
                                                   .is_derived = [](const TileSource&, int) { return true; },
                                                   .demand = displacement_demand};

}  // namespace talus
