#include "terrain/format/grid_codec.hpp"

#include <bit>
#include <cstring>
#include <memory>

#include <zstd.h>
#include <zstd_errors.h>

#include "core/failure.hpp"
#include "core/vectorised.hpp"

namespace talus {
namespace {

// Residuals are noise with few repeats: higher levels search longer and find nothing.
constexpr int zstd_level = 1;

struct GridHeader {
    std::uint32_t base;        // The first value.
    std::uint8_t shift;        // Low bits in which no value differs from it.
    std::uint8_t plane_count;  // Bytes kept of each residual.
    std::uint16_t reserved;
};
static_assert(sizeof(GridHeader) == 8);

std::uint32_t zigzag(std::uint32_t value) {
    return (value << 1) ^ (0U - (value >> 31));
}

std::uint32_t unzigzag(std::uint32_t value) {
    return (value >> 1) ^ (0U - (value & 1));
}

/// Each value minus the plane through its west, north and north-west neighbours. Sums wrap.
TALUS_VECTORISED GridHeader predict(const Grid<std::int32_t>& grid, std::span<std::uint32_t> residuals) {
    const auto base = static_cast<std::uint32_t>(grid(0, 0));
    std::uint32_t differing_bits = 0;
    for (const std::int32_t value : grid.values()) differing_bits |= value - base;
    const int shift = std::countr_zero(differing_bits) % 32;

    const std::size_t width = grid.width();
    const std::int32_t* values = grid.values().data();
    const auto at = [=](std::size_t i) -> std::uint32_t {
        return static_cast<std::int32_t>(values[i] - base) >> shift;
    };
    // The first column is put right afterwards, so that this is one long loop.
    for (std::size_t i = width + 1; i < residuals.size(); ++i)
        residuals[i] = zigzag(at(i) - at(i - 1) - at(i - width) + at(i - width - 1));
    residuals[0] = 0;
    for (std::size_t i = 1; i < width; ++i) residuals[i] = zigzag(at(i) - at(i - 1));
    for (std::size_t i = width; i < residuals.size(); i += width)
        residuals[i] = zigzag(at(i) - at(i - width));

    std::uint32_t used_bits = 0;
    for (const std::uint32_t residual : residuals) used_bits |= residual;
    return {.base = base,
            .shift = static_cast<std::uint8_t>(shift),
            .plane_count = static_cast<std::uint8_t>((std::bit_width(used_bits) + 7) / 8)};
}

TALUS_VECTORISED void take_plane(std::span<const std::uint32_t> residuals, int byte,
                                 std::span<std::byte> plane) {
    for (std::size_t i = 0; i < plane.size(); ++i)
        plane[i] = static_cast<std::byte>(residuals[i] >> (8 * byte));
}

void restore(std::span<const std::uint32_t> residuals, const GridHeader& header, Grid<std::int32_t>& grid) {
    const int width = grid.width();
    std::vector<std::uint32_t> columns(width);
    for (int z = 0; z < grid.height(); ++z) {
        std::uint32_t above_north = 0;
        for (int x = 0; x < width; ++x) {
            above_north += unzigzag(residuals[z * width + x]);
            columns[x] += above_north;
            grid(x, z) = static_cast<std::int32_t>(header.base + (columns[x] << header.shift));
        }
    }
}

/// A lack of memory must not pass for a corrupt file.
bool has_failed(std::size_t zstd_result) {
    if (ZSTD_getErrorCode(zstd_result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return ZSTD_isError(zstd_result) != 0;
}

/// One zstd frame, with a block for each piece so that each gets an entropy code of its own.
class FrameWriter {
public:
    FrameWriter() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
        if (!context_) throw std::bad_alloc();
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, zstd_level);
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_minMatch, 7);
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_windowLog, 17);
    }

    void append(std::span<const std::byte> bytes, ZSTD_EndDirective directive) {
        ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
        std::size_t pending = 0;
        do {
            const std::size_t written = frame_.size();
            frame_.resize(written + ZSTD_compressBound(bytes.size()));
            ZSTD_outBuffer output{frame_.data(), frame_.size(), written};
            pending = ZSTD_compressStream2(context_.get(), &output, &input, directive);
            if (has_failed(pending)) fail("cannot compress a tile: {}", ZSTD_getErrorName(pending));
            frame_.resize(output.pos);
        } while (input.pos < input.size || (directive != ZSTD_e_continue && pending > 0));
    }

    std::vector<std::byte> finish() {
        append({}, ZSTD_e_end);
        return std::move(frame_);
    }

private:
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_;
    std::vector<std::byte> frame_;
};

}  // namespace

std::vector<std::byte> encode_grids(std::span<const Grid<std::int32_t>> grids) {
    FrameWriter frame;
    for (const Grid<std::int32_t>& grid : grids) {
        std::vector<std::uint32_t> residuals(grid.values().size());
        const GridHeader header = predict(grid, residuals);
        frame.append(std::as_bytes(std::span(&header, 1)), ZSTD_e_continue);
        std::vector<std::byte> plane(residuals.size());
        for (unsigned byte = 0; byte < header.plane_count; ++byte) {
            take_plane(residuals, byte, plane);
            frame.append(plane, ZSTD_e_flush);
        }
    }
    return frame.finish();
}

bool decode_grids(std::span<const std::byte> chunk, std::span<Grid<std::int32_t>> grids,
                  std::size_t optional_count) {
    std::size_t capacity = 0;
    for (const auto& grid : grids)
        capacity += sizeof(GridHeader) + grid.values().size() * sizeof(std::int32_t);
    std::vector<std::byte> bytes(capacity);
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), chunk.data(), chunk.size());
    if (has_failed(size)) return false;

    std::span<const std::byte> rest(bytes.data(), size);
    for (Grid<std::int32_t>& grid : grids) {
        if (rest.empty() && std::cmp_less(&grids.back() - &grid, optional_count)) {
            grid = {};
            continue;
        }
        GridHeader header{};
        if (rest.size() < sizeof header) return false;
        std::memcpy(&header, rest.data(), sizeof header);
        rest = rest.subspan(sizeof header);

        const std::size_t count = grid.values().size();
        if (header.shift > 31 || header.plane_count > 4 || rest.size() < count * header.plane_count)
            return false;
        std::vector<std::uint32_t> residuals(count);
        for (unsigned byte = 0; byte < header.plane_count; ++byte) {
            for (std::size_t i = 0; i < count; ++i)
                residuals[i] |= static_cast<std::uint32_t>(rest[i]) << (8 * byte);
            rest = rest.subspan(count);
        }
        restore(residuals, header, grid);
    }
    return rest.empty();
}

}  // namespace talus
