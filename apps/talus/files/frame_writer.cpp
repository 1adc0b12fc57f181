#include "files/frame_writer.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <thread>

#include "errors.hpp"
#include "talus/picture_files.hpp"

namespace talus::tool {
namespace fs = std::filesystem;
namespace {

/// Each frame that waits holds its pixels.
constexpr unsigned max_writers = 32;

std::vector<OutputFile> write_frame(const FrameFiles& paths, const Picture& picture,
                                    const std::string& statistics) {
    std::vector<OutputFile> files;
    const auto open = [&](const fs::path& path) -> OutputFile& {
        return files.emplace_back(take(OutputFile::create(path)));
    };
    take(write_png(open(paths.color), picture));
    if (!paths.depth.empty()) take(write_pfm(open(paths.depth), picture));
    if (!paths.labels.empty()) take(write_labels_png(open(paths.labels), picture));
    if (!paths.statistics.empty()) take(open(paths.statistics).write(std::as_bytes(std::span(statistics))));
    for (OutputFile& file : files) take(file.finish());
    return files;
}

}  // namespace

FrameWriter::FrameWriter() {
    // A finished file stays nameless, so that a killed process leaves nothing, only while it can stay open.
    constexpr rlim_t most_open_files = 65'536;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= most_open_files) return;
    limit.rlim_cur = std::min(limit.rlim_max, most_open_files);
    setrlimit(RLIMIT_NOFILE, &limit);
}

Picture FrameWriter::write(FrameFiles files, Picture picture, std::string statistics) {
    const bool busy = writing_.size() >= std::clamp(std::thread::hardware_concurrency(), 1U, max_writers);
    Picture spare = busy ? finish_oldest() : Picture();
    writing_.push_back(std::async(std::launch::async, [files = std::move(files), picture = std::move(picture),
                                                       statistics = std::move(statistics)]() mutable {
        return Written{write_frame(files, picture, statistics), std::move(picture)};
    }));
    return spare;
}

Picture FrameWriter::finish_oldest() {
    Written written = writing_.front().get();
    writing_.pop_front();
    std::ranges::move(written.files, std::back_inserter(finished_));
    return std::move(written.picture);
}

void FrameWriter::commit() {
    while (!writing_.empty()) finish_oldest();
    for (OutputFile& file : finished_) take(file.commit());
}

}  // namespace talus::tool
