// Displacement tiles, which are worked out from the layers' weights.
#include "terrain/material/ground_probe.hpp"
#include "terrain/stream/tile_kinds.hpp"

namespace talus {
namespace {

void make_displacement(const TileSource& source, int index, const TileInputs& inputs, TileData& block) {
    const int columns = source.appearance.displacement_tiles().x;
    const glm::ivec2 first = glm::ivec2(index % columns, index / columns) * shader::tile_cells;
    GroundProbe(source.info, source.appearance, source.is_painted(), inputs.get)
        .fill({first, first + shader::page_texels}, used_as<DisplacementTile>(block).rise_m);
}

Revision displacement_revision(const TileSource& source, int index) {
    const AppearanceData& appearance = source.appearance;
    const int columns = appearance.displacement_tiles().x;
    const int halvings = -appearance.displacement_level();
    const glm::ivec2 first = glm::ivec2(index % columns, index / columns) * shader::tile_cells;
    const GridRect squares =
        GridRect{first >> halvings, ((first + shader::tile_cells) >> halvings) + 1}.squares(
            change_square_cells);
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
