#include "terrain/format/file_format.hpp"

#include <cstring>

#include "terrain/format/grid_codec.hpp"
#include "terrain/model/patch_records.hpp"

namespace talus::file_format {
namespace {

using shader::PatchRecord;

constexpr std::array patch_fields{&PatchRecord::low,       &PatchRecord::high,
                                  &PatchRecord::reach_low, &PatchRecord::reach_high,
                                  &PatchRecord::own_error, &PatchRecord::inherited_error};
constexpr std::size_t first_error_field = 4;

bool all_within(const Grid<std::int32_t>& grid, std::int32_t low, std::int32_t high) {
    return std::ranges::all_of(grid.values(),
                               [=](std::int32_t value) { return value >= low && value <= high; });
}

std::vector<std::byte> encode_with_flags(std::vector<Grid<std::int32_t>>& grids,
                                         const Grid<std::uint8_t>& flags) {
    if (std::ranges::count(flags.values(), 0) < std::ssize(flags.values()))
        std::ranges::copy(flags.values(), grids.emplace_back(flags.size()).values().begin());
    return encode_grids(grids);
}

bool take_flags(const Grid<std::int32_t>& flags, HeightTile& tile) {
    tile.voids = tile.filled = {};
    for (int z = 0; z < flags.height(); ++z)
        for (int x = 0; x < flags.width(); ++x)
            if (flags(x, z) != 0) tile.set_flags(x, z, flags(x, z));
    return all_within(flags, 0, hole_flag | filled_flag);
}

bool take_flags(const Grid<std::int32_t>& flags, HoleCells& bits) {
    bits = {};
    for (int z = 0; z < flags.height(); ++z)
        for (int x = 0; x < flags.width(); ++x)
            if (flags(x, z) != 0) bits.set(x, z);
    return all_within(flags, 0, 1);
}

/// A chunk from before version 3 has no such grids.
bool take_quadrant_errors(std::span<const Grid<std::int32_t>> grids, HeightTile& tile) {
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const Grid<std::int32_t>& codes = grids[quadrant];
        if (!all_within(codes, 0, shader::unknown_quadrant_code)) return false;
        for (int z = 0; z < shader::tile_patches; ++z)
            for (int x = 0; x < shader::tile_patches; ++x)
                set_quadrant_code(
                    tile.patches[z * shader::tile_patches + x], quadrant,
                    codes.values().empty() ? shader::unknown_quadrant_code : codes.clamped(x, z));
    }
    return true;
}

/// Level 0's are not stored. They would add a tenth to the file, and take little time to work out.
void measure_quadrant_errors(glm::ivec2 cells, HeightTile& tile) {
    const glm::ivec2 last = (cells - 1) / shader::patch_cells;
    std::array<PatchRecord, shader::tile_patches> row{};
    for (int z = 0; z < shader::tile_patches; ++z) {
        const int first_z = z * shader::patch_cells;
        if (z <= last.y)
            measure_finest(&tile.samples(0, first_z), shader::tile_samples,
                           {cells.x, std::min(cells.y - first_z, shader::patch_cells)}, row.data());
        for (int x = 0; x < shader::tile_patches; ++x) {
            PatchRecord& record = tile.patches[z * shader::tile_patches + x];
            record.north_quadrants = row[std::min(x, last.x)].north_quadrants;
            record.south_quadrants = row[std::min(x, last.x)].south_quadrants;
        }
    }
}

}  // namespace

std::uint64_t checksum(const Header& header) {
    return checksum(std::as_bytes(std::span(&header, 1)).first(offsetof(Header, header_checksum)));
}

StoredSamples::StoredSamples(const TileLayout& layout, TileKey key) {
    const glm::ivec2 origin = key.position * shader::tile_cells;
    first = glm::max(-origin, -shader::tile_border);
    size = glm::min(layout.cells(key.level) - origin, shader::tile_cells + shader::tile_border) - first + 1;
}

glm::ivec2 stored_patches(const TileLayout& layout, TileKey key) {
    return glm::min(layout.patches(key.level) - key.position * shader::tile_patches, shader::tile_patches);
}

glm::ivec2 stored_cells(const TileLayout& layout, TileKey key) {
    return glm::min(layout.cells(key.level) - key.position * shader::tile_cells, shader::tile_cells);
}

std::vector<std::byte> encode_heights(int level, Grid<std::int32_t> samples, const Grid<PatchRecord>& patches,
                                      const Grid<std::uint8_t>& flags) {
    std::vector<Grid<std::int32_t>> grids;
    grids.push_back(std::move(samples));
    for (const auto field : patch_fields)
        std::ranges::transform(patches.values(), grids.emplace_back(patches.size()).values().begin(), field);
    for (int quadrant = 0; quadrant < 4 && level > 0; ++quadrant)
        std::ranges::transform(
            patches.values(), grids.emplace_back(patches.size()).values().begin(),
            [&](const PatchRecord& patch) { return shader::quadrant_code(patch, quadrant); });
    return encode_with_flags(grids, flags);
}

std::vector<std::byte> encode_smoothed(Grid<std::int32_t> samples, const Grid<std::uint8_t>& holes) {
    std::vector<Grid<std::int32_t>> grids;
    grids.push_back(std::move(samples));
    return encode_with_flags(grids, holes);
}

bool decode_heights(const TileLayout& layout, TileKey key, std::span<const std::byte> chunk,
                    HeightTile& tile) {
    const StoredSamples stored(layout, key);
    std::vector<Grid<std::int32_t>> grids;
    grids.emplace_back(stored.size);
    const bool is_finest = key.level == 0;
    grids.resize(1 + patch_fields.size() + (is_finest ? 0 : 4),
                 Grid<std::int32_t>(stored_patches(layout, key)));
    const Grid<std::int32_t> no_flags;
    if (is_finest) grids.emplace_back(stored_cells(layout, key) + 1);
    if (!decode_grids(chunk, grids, is_finest ? 1 : 4) || !all_within(grids[0], -max_code, max_code) ||
        !take_flags(is_finest ? grids.back() : no_flags, tile))
        return false;

    tile.samples.cut_from(grids[0], -stored.first);
    if (is_finest) {
        measure_quadrant_errors(stored_cells(layout, key), tile);
    } else if (!take_quadrant_errors(std::span(grids).last(4), tile)) {
        return false;
    }
    for (std::size_t field = 0; field < patch_fields.size(); ++field) {
        const Grid<std::int32_t>& grid = grids[1 + field];
        const bool is_error = field >= first_error_field;
        if (!all_within(grid, is_error ? 0 : -max_code, is_error ? max_error_code : max_code)) return false;
        for (int z = 0; z < shader::tile_patches; ++z)
            for (int x = 0; x < shader::tile_patches; ++x)
                tile.patches[z * shader::tile_patches + x].*patch_fields[field] = grid.clamped(x, z);
    }
    return true;
}

bool decode_smoothed(const TileLayout& layout, TileKey key, std::span<const std::byte> chunk,
                     SampleTile& tile, HoleCells& holes) {
    const StoredSamples stored(layout, key);
    std::array grids{Grid<std::int32_t>(stored.size), Grid<std::int32_t>(stored_cells(layout, key))};
    if (!decode_grids(chunk, grids, 1) || !all_within(grids[0], -max_code, max_code) ||
        !take_flags(grids[1], holes))
        return false;
    tile.cut_from(grids[0], -stored.first);
    return true;
}

bool makes_sense(const Georeference& place) {
    const glm::dvec4 numbers(place.first_sample, place.step);
    return !glm::any(glm::isnan(numbers)) && !glm::any(glm::isinf(numbers)) && place.step.x != 0 &&
           place.step.y != 0 && place.crs_wkt.size() <= max_crs_bytes;
}

std::vector<std::byte> encode_georeference(const Georeference& place) {
    const glm::dvec4 numbers(place.first_sample, place.step);
    std::vector<std::byte> bytes(sizeof numbers + place.crs_wkt.size());
    std::memcpy(bytes.data(), &numbers, sizeof numbers);
    std::ranges::copy(std::as_bytes(std::span(place.crs_wkt)), bytes.begin() + sizeof numbers);
    return bytes;
}

std::optional<Georeference> decode_georeference(std::span<const std::byte> bytes) {
    std::array<double, 4> numbers{};
    if (bytes.size() < sizeof numbers) return std::nullopt;
    std::memcpy(numbers.data(), bytes.data(), sizeof numbers);
    Georeference place{
        std::string(bytes.size() - sizeof numbers, ' '), {numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    std::ranges::copy(bytes.subspan(sizeof numbers),
                      std::as_writable_bytes(std::span(place.crs_wkt)).begin());
    return makes_sense(place) ? std::optional(place) : std::nullopt;
}

bool makes_sense(const Provenance& provenance) {
    return std::max(provenance.command.size(), provenance.input_name.size()) <= max_provenance_text_bytes &&
           provenance.command.find('\0') == std::string::npos;
}

std::vector<std::byte> encode_provenance(const Provenance& provenance) {
    const std::string text = provenance.command + '\0' + provenance.input_name;
    std::vector<std::byte> bytes(sizeof provenance.input_key + text.size());
    std::memcpy(bytes.data(), &provenance.input_key, sizeof provenance.input_key);
    std::ranges::copy(std::as_bytes(std::span(text)), bytes.begin() + sizeof provenance.input_key);
    return bytes;
}

std::optional<Provenance> decode_provenance(std::span<const std::byte> bytes) {
    Provenance provenance;
    if (bytes.size() < sizeof provenance.input_key) return std::nullopt;
    std::memcpy(&provenance.input_key, bytes.data(), sizeof provenance.input_key);
    bytes = bytes.subspan(sizeof provenance.input_key);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::size_t end = text.find('\0');
    if (end == std::string_view::npos) return std::nullopt;
    provenance.command = text.substr(0, end);
    provenance.input_name = text.substr(end + 1);
    return makes_sense(provenance) ? std::optional(provenance) : std::nullopt;
}

}  // namespace talus::file_format
