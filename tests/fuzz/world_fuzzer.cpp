// Whatever its bytes, a file is either refused with a message, or gives a world that keeps its promises.

#include <cstdio>
#include <cstdlib>

#include "core/failure.hpp"
#include "specimen.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::fuzz {
namespace {

void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
}

template <class T>
void require_message(const Result<T>& result) {
    if (result) return;
    const std::string& message = result.error().message;
    require(message.starts_with("'specimen' ") && message.find('\n') == std::string::npos,
            "a refusal is one line that names the file");
}

class SpecimenReader final : public Reader {
public:
    SpecimenReader(std::vector<std::byte> bytes, std::uint64_t claimed_bytes)
        : bytes_(std::move(bytes)), claimed_bytes_(claimed_bytes) {}

    std::string name() const override { return "specimen"; }
    std::uint64_t size_bytes() const override { return claimed_bytes_; }

    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& /*stop*/) const override {
        require(offset_bytes <= claimed_bytes_ && bytes.size() <= claimed_bytes_ - offset_bytes,
                "reads lie within the reader's size");
        if (offset_bytes + bytes.size() > bytes_.size())
            return tl::unexpected(Error{"'specimen' ends early"});
        std::ranges::copy(std::span(bytes_).subspan(offset_bytes, bytes.size()), bytes.begin());
        return {};
    }

private:
    std::vector<std::byte> bytes_;
    std::uint64_t claimed_bytes_;
};

void repair_checksums(Specimen& file) {
    const Directory directory(file);
    for (std::uint64_t entry = 0; entry < directory.entry_count; ++entry) {
        auto chunk = file.get<file_format::Chunk>(directory.entry_offset(entry));
        chunk.checksum = file_format::checksum(file.part(chunk.offset, chunk.size_bytes));
        file.put(directory.entry_offset(entry), chunk);
    }
    file.put(offsetof(file_format::Header, directory_checksum),
             file_format::checksum(file.part(directory.offset, directory.size_bytes)));
}

/// Under the built-in materials, most paint must be hidden or moved.
void use_paint(const World& world, TileKey key) {
    const Result<World> bare = world.with(Appearance(std::make_shared<MemoryAttachments>()));
    // Too many hidden names are no fault of the file, so that refusal need not name it.
    if (!bare) return;
    require(bare->appearance_info().hidden_paint.size() <= max_layers, "hidden paint fits its planes");
    const WorldData& data = bare->data();
    for (int plane = 0; plane < decal_planes; ++plane)
        require_message(
            guarded([&] { data.tile({data.appearance().decals(plane).page(key), TileKind::pages}); }));
}

void use_world(const World& world, const Plan& plan) {
    const WorldInfo& info = world.info();
    require(info.min_m <= info.max_m && std::max(-info.min_m, info.max_m) <= max_height_m + fine_step_m,
            "heights are within the limit");
    require(info.hole_count + info.filled_count == info.void_count &&
                info.void_count <= info.shape.sample_count(),
            "the counts of voids add up");
    require_message(world.verify());
    require_message(world.provenance());

    const TileKey key = world.data().layout().key(static_cast<int>(plan.tile % info.tile_count));
    require_message(guarded([&] {
        world.data().height_tile(key);
        world.data().slope_tile(key);
    }));
    if (key.level > 0) return;
    use_paint(world, key);

    const glm::ivec2 sample =
        key.position * shader::tile_cells + glm::ivec2(plan.sample & 255, plan.sample >> 8);
    const glm::dvec2 position_m =
        glm::dvec2(info.origin_m.x, info.origin_m.z) + (glm::dvec2(sample) + 0.5) * info.shape.spacing_m;
    if (const auto footing = world.footing_at(info.nearest_on_map(position_m)).value_or(std::nullopt)) {
        const double height_m = footing->height_m - info.origin_m.y;
        const AppearanceInfo& appearance = world.appearance_info();
        require(height_m >= info.min_m + appearance.lowest_rise_m - fine_step_m &&
                    height_m <= info.max_m + appearance.highest_rise_m + fine_step_m,
                "the surface is within the world's lowest and highest");
    }
}

void try_specimen(Specimen file) {
    const auto plan = file.get<Plan>(Specimen::plan_offset);
    if (plan.keep_checksums % 2 == 0) repair_checksums(file);
    file.put(Specimen::plan_offset, file_format::checksum(file.get<file_format::Header>(0)));
    const std::uint64_t claimed_bytes =
        plan.overstate_size % 2 == 0 ? file.bytes.size() : file.get<file_format::Header>(0).file_bytes;
    const Result<World> world = World::open(std::make_shared<SpecimenReader>(file.bytes, claimed_bytes));
    require_message(world);
    if (world) use_world(*world, plan);
}

}  // namespace
}  // namespace talus::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    talus::fuzz::try_specimen(talus::fuzz::Specimen(std::as_bytes(std::span(data, size))));
    return 0;
}
