#include "query/ground.hpp"

#include "core/failure.hpp"

namespace talus::query {
namespace {

constexpr int known_rise_side = 64;

/// Leaves a `GroundProbe`, which cannot do without a tile.
struct TileLacking : std::exception {};

glm::dvec2 range_of(glm::dvec4 codes) {
    return {std::min({codes[0], codes[1], codes[2], codes[3]}),
            std::max({codes[0], codes[1], codes[2], codes[3]})};
}

}  // namespace

Ground::Ground(World world, TileAllowance& allowance)
    : world_(std::move(world)),
      space_(world_),
      displaces_(world_.data().appearance().displaces()),
      uses_displacement_(displaces_),
      tiles_(world_.data(), allowance),
      known_rises_(displaces_ ? known_rise_side * known_rise_side : 0) {}

void Ground::move_to(World world) {
    tiles_.move_to(world.data());
    probe_.reset();
    std::ranges::fill(known_rises_, KnownRise{});
    world_ = std::move(world);
    space_ = GridSpace(world_);
}

void Ground::drop_tiles() {
    tiles_.drop_all();
    probe_.reset();
}

bool Ground::is_lack_of_memory(const std::exception& failure) {
    const auto* own = dynamic_cast<const Failure*>(&failure);
    return own ? own->kind == ErrorKind::out_of_memory
               : dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
}

void Ground::coarsen() {
    lacks_tile_ = false;
    if (std::exchange(uses_displacement_, false)) return;
    is_outline_ = level_ == layout().base_level();
    level_ = is_outline_ ? tile_log2 : level_ + 1;
}

const HeldTiles::Entry* Ground::tile_of(glm::ivec2 cell) {
    const HeldTiles::Entry* entry = tiles_.get({level_, cell >> tile_log2}, patience_);
    if (!entry) lacks_tile_ = true;
    return entry;
}

double Ground::outline_code(glm::ivec2 corner) const {
    double sum = 0;
    GridRect{corner - 1, corner + 1}.for_each([&](glm::ivec2 at) {
        const TileSummary& tile =
            world_.data().summary({0, glm::clamp(at, glm::ivec2(0), layout().tiles(0) - 1)});
        sum += tile.low + tile.high;
    });
    return sum / 8;
}

std::optional<Cell> Ground::stored_cell(glm::ivec2 at, bool covers_holes) {
    const glm::ivec2 first = at << level_;
    const glm::ivec2 size = glm::min(space_.cells - first, 1 << level_);
    if (is_outline_)
        return Cell::from_corners(first, size,
                                  {outline_code(at), outline_code({at.x + 1, at.y}),
                                   outline_code({at.x, at.y + 1}), outline_code(at + 1)});
    const HeldTiles::Entry* entry = tile_of(at);
    if (!entry || (!covers_holes && entry->is_hole(at))) return std::nullopt;
    return Cell::from_corners(first, size, corner_codes(*entry->tile, at));
}

double Ground::stored_code(glm::dvec2 place) {
    const std::optional<Cell> cell = stored_cell(glm::ivec2(place) >> level_, true);
    return cell ? cell->code_at(place) : 0;
}

bool Ground::is_filled(glm::dvec2 place) {
    if (level_ > 0) return false;
    const glm::ivec2 cell = glm::min(glm::ivec2(place), space_.cells - 1);
    const HeldTiles::Entry* entry = tile_of(cell);
    return entry != nullptr && entry->is_filled(cell, place - glm::dvec2(cell));
}

std::optional<Cell> Ground::leaf(glm::ivec2 at) {
    if (!uses_displacement_) return stored_cell(at);
    const std::optional<Cell> whole = stored_cell(at >> -leaf_log2());
    if (!whole) return std::nullopt;
    const glm::dvec2 size(Square{leaf_log2(), at}.size());
    const Cell part = whole->part(glm::dvec2(at) * size, size);
    const glm::dvec4 rises(rise(at), rise({at.x + 1, at.y}), rise({at.x, at.y + 1}), rise(at + 1));
    return Cell::from_corners(part.first, size, part.corners() + rises);
}

std::optional<glm::dvec2> Ground::code_range(Square square) {
    const int above_cell = square.size_log2 - level_;
    if (above_cell <= 0) {
        const std::optional<Cell> cell = stored_cell(square.at >> -above_cell);
        if (!cell) return std::nullopt;
        const glm::dvec2 size(square.size());
        return range_of((above_cell == 0 ? *cell : cell->part(glm::dvec2(square.at) * size, size)).corners());
    }
    if (is_outline_) return glm::dvec2(space_.low.y, space_.high.y);
    if (above_cell >= tile_log2) {
        const TileSummary& summary = world_.data().summary({square.size_log2 - tile_log2, square.at});
        return glm::dvec2(summary.low, summary.high);
    }
    const HeldTiles::Entry* entry = tile_of(square.at << above_cell);
    if (!entry) return std::nullopt;
    const glm::ivec2 first = (square.at << above_cell) & (shader::tile_cells - 1);
    if (above_cell >= patch_log2) {
        const shader::PatchRecord& block = entry->tile->block(first >> patch_log2, above_cell - patch_log2);
        return glm::dvec2(block.low, block.high);
    }
    glm::ivec2 range(max_code, -max_code);
    GridRect{first, first + (1 << above_cell) + 1}.for_each([&](glm::ivec2 at) {
        const int code = entry->tile->samples(at.x, at.y);
        range = {std::min(range.x, code), std::max(range.y, code)};
    });
    return range;
}

std::optional<Box> Ground::box(Square square) {
    const glm::dvec2 first = glm::dvec2(square.at) * square.size();
    if (first.x >= space_.cells.x || first.y >= space_.cells.y) return std::nullopt;
    std::optional<glm::dvec2> range = code_range(square);
    if (!range) return std::nullopt;
    if (uses_displacement_) *range += space_.rise;
    const glm::dvec2 last = glm::min(first + square.size(), glm::dvec2(space_.cells));
    return Box{{first.x, range->x, first.y}, {last.x, range->y, last.y}};
}

GroundProbe& Ground::probe() {
    if (!probe_)
        probe_.emplace(world_.data().probe([this](TileId id) {
            TilePointer tile = tiles_.get_once(id, patience_);
            if (!tile) throw TileLacking();
            return tile;
        }));
    return *probe_;
}

double Ground::rise(glm::ivec2 point) {
    KnownRise& known = known_rises_[point.y % known_rise_side * known_rise_side + point.x % known_rise_side];
    try {
        if (known.point != point && !lacks_tile_) known = {point, probe().lattice_rise_m(point)};
    } catch (const TileLacking&) {
        lacks_tile_ = true;
    }
    return known.rise_m * space_.per_m.y;
}

std::optional<int> Ground::layer(glm::dvec2 place) {
    if (!is_exact() || lacks_tile_) return std::nullopt;
    try {
        if (world_.appearance_info().layers.empty())
            return probe().built_in_layer(Climate(world_.data().first_info()), place);
        std::array<float, max_layers> ranks = probe().weights(place);
        for (int index = 0; index < max_layers; ++index)
            ranks[index] = shader::label_rank(ranks[index], index);
        return static_cast<int>(std::ranges::max_element(ranks) - ranks.begin());
    } catch (const TileLacking&) {
        return std::nullopt;
    }
}

}  // namespace talus::query
