#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <thread>

#include "talus/export.hpp"
#include "talus/output_file.hpp"

namespace talus::exports {

/// The rectangle of a map's samples that is exported.
struct Area {
    glm::ivec2 first{0, 0};
    glm::ivec2 size{2, 2};

    glm::ivec2 cells() const { return size - 1; }
    glm::ivec2 last() const { return first + size - 1; }
};

/// One export: what its stages share.
struct Job {
    const World& world;
    const std::filesystem::path& path;
    const ExportSettings& settings;
    Area area;
    int part = 0;  ///< Which of the export's files this is.

    const std::thread::id host_thread = std::this_thread::get_id();
    mutable Progress progress{};
    mutable std::atomic<bool> is_stopped = false;

    /// Fails if the host asks to stop. It is for the host's thread.
    void report(Progress::Stage stage, double fraction) const;
    /// The same within a long step, from any thread.
    void check_stop() const;
    /// As `parallel_for`, while the host's thread goes on asking whether to stop.
    void in_parallel(int count, const std::function<void(int)>& work) const;
    /// Of the area, at that many samples.
    GridShape shape(glm::ivec2 size) const;
    /// The host's (x, z) of the area's first sample.
    glm::dvec2 corner_m() const;
};

/// Checks for a stop at every so many steps of a loop whose steps are too short to check each.
class StopCheck {
public:
    explicit StopCheck(const Job& job) : job_(job) {}

    void step() {
        if (++steps_ % 1024 == 0) job_.check_stop();
    }

private:
    const Job& job_;
    unsigned steps_ = 0;
};

Area area_of(const WorldInfo& info, const std::optional<Region>& region, std::vector<std::string>& notes);

enum class FileKind : std::uint8_t { geotiff, png, raw16, raw32, exr, mesh };

/// By its extension. Fails for an unknown one.
FileKind kind_of(const std::filesystem::path& path);

inline bool is_raw(FileKind kind) {
    return kind == FileKind::raw16 || kind == FileKind::raw32;
}

// Each fills the file, ready to commit, and says in `exported` what it wrote.

void write_picture(const Job& job, FileKind kind, OutputFile& file, Exported& exported);
void write_mesh(const Job& job, OutputFile& file, Exported& exported);

}  // namespace talus::exports
