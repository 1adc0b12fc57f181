#include "files/frame_files.hpp"

#include <charconv>
#include <set>

#include <fmt/core.h>

#include "errors.hpp"
#include "inputs/inputs.hpp"

namespace talus::tool {
namespace fs = std::filesystem;
namespace {

/// Takes any number of frames, for a user who wants only their depth.
constexpr const char* null_device = "/dev/null";

bool is_written(const fs::path& path) {
    return !path.empty() && path != null_device;
}

/// The numbered files that one name stands for.
class Sequence {
public:
    explicit Sequence(const fs::path& path) : folder_(path.parent_path()) {
        const std::string name = path.filename().string();
        const std::size_t start = name.rfind('%');
        const std::size_t end =
            start == std::string::npos ? start : name.find_first_not_of("0123456789", start + 1);
        const bool has_place = end != std::string::npos && name[end] == 'd' && end - start <= 3;
        before_ = has_place ? name.substr(0, start) : path.stem().string() + "_";
        after_ = has_place ? name.substr(end + 1) : path.extension().string();
        if (has_place) digits_ = end > start + 1 ? std::stoi(name.substr(start + 1)) : 0;
    }

    fs::path operator[](std::size_t number) const {
        return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
    }

    std::set<std::size_t> numbers_on_disk() const {
        std::set<std::size_t> numbers;
        std::error_code ignored;
        for (const fs::path& file : fs::directory_iterator(folder_.empty() ? "." : folder_, ignored)) {
            const std::string name = file.filename().string();
            if (name.size() <= before_.size() + after_.size()) continue;
            std::size_t number = 0;
            std::from_chars(name.data() + before_.size(), name.data() + name.size() - after_.size(), number);
            if ((*this)[number].filename() == name) numbers.insert(number);
        }
        return numbers;
    }

private:
    fs::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 6;
};

fs::path path_of_frame(const Options& options, const fs::path& path, std::size_t frame) {
    return is_written(path) && !options.camera_path.empty() ? Sequence(path)[frame] : path;
}

/// A number added to the name of a folder or a device would put files where nobody looks for them.
void check_file_name(const Options& options, const fs::path& path, const char* extension) {
    if (!is_written(path)) return;
    if (extension == std::string_view(".png") && path.has_extension() && !has_extension(path, extension))
        fail<UsageError>("'{}' would hold a PNG; end its name in .png", path.string());
    std::error_code ignored;
    if (!path.has_filename() || is_directory(path, ignored))
        fail<UsageError>("'{}' is a folder; give a file's name, such as '{}{}'", path.string(),
                         (path / "frame").string(), extension);
    // Redirected, /dev/stdout is a link to a plain file.
    if (!options.camera_path.empty() && (is_other(path, ignored) || path.parent_path() == "/dev"))
        fail<UsageError>(
            "--camera-path writes numbered files, which '{}' cannot hold; give a file's name, or {}",
            path.string(), null_device);
}

/// A file that only happens to fit the name, as shot2024.png fits shot%d.png, is no old frame.
void add_old_frames(const outputs::Output& named, std::size_t frame_count,
                    std::vector<outputs::Output>& all) {
    const Sequence sequence(named.path);
    std::size_t next = frame_count;
    for (const std::size_t number : sequence.numbers_on_disk()) {
        if (number < frame_count) continue;
        const outputs::Output old{sequence[number], named.kind, outputs::Role::old_frame};
        std::error_code ignored;
        if (!fs::is_regular_file(old.path, ignored) ||
            (number != next && !outputs::was_written_by_talus(old)))
            continue;
        all.push_back(old);
        next = number + 1;
    }
}

}  // namespace

FrameFiles frame_files(const Options& options, std::size_t frame) {
    return {path_of_frame(options, options.output, frame), path_of_frame(options, options.depth_file, frame),
            path_of_frame(options, options.statistics_file, frame),
            path_of_frame(options, options.labels_file, frame)};
}

std::vector<outputs::Output> frame_outputs(const Options& options, std::size_t frame_count) {
    check_file_name(options, options.output, ".png");
    check_file_name(options, options.labels_file, ".png");
    check_file_name(options, options.depth_file, ".pfm");
    check_file_name(options, options.statistics_file, ".json");
    std::vector<outputs::Output> names{{options.output},
                                       {options.depth_file, outputs::Kind::depth},
                                       {options.statistics_file, outputs::Kind::statistics},
                                       {options.labels_file}};
    std::erase_if(names, [](const outputs::Output& named) { return !is_written(named.path); });
    if (options.camera_path.empty()) return names;

    std::vector<outputs::Output> all;
    for (const outputs::Output& named : names) add_old_frames(named, frame_count, all);
    for (const outputs::Output& named : names) {
        const Sequence sequence(named.path);
        for (std::size_t frame = 0; frame < frame_count; ++frame)
            all.push_back({sequence[frame], named.kind, outputs::Role::side_file});
    }
    return all;
}

void remove_old_frames(const std::vector<outputs::Output>& outputs) {
    for (const outputs::Output& output : outputs) {
        std::error_code error;
        if (output.role == outputs::Role::old_frame) fs::remove(output.path, error);
        if (error)
            fail("the frames are written, but the old '{}' cannot be removed: {}", output.path.string(),
                 error.message());
    }
}

}  // namespace talus::tool
