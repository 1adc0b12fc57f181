#include "files/kept_pipelines.hpp"

#include <algorithm>
#include <exception>
#include <fstream>

#include <fmt/core.h>

#include "errors.hpp"
#include "files/output_guard.hpp"
#include "talus/output_file.hpp"
#include "terminal/console.hpp"

namespace talus::tool {

std::vector<std::byte> read_kept_pipelines(const Options& options) {
    const std::filesystem::path& path = options.pipeline_cache;
    if (path.empty()) return {};
    check_output_names(options, {{path}});
    if (!exists(path)) return {};
    if (!is_regular_file(path))
        fail<UsageError>("'{}' is not a file; give --pipeline-cache a file's name", path.string());
    std::ifstream file(path, std::ios::binary);
    const auto first = [&](std::size_t size_bytes) {
        std::vector<std::byte> bytes(std::min<std::size_t>(size_bytes, file_size(path)));
        if (!file.seekg(0).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
            fail("cannot read '{}'", path.string());
        return bytes;
    };
    if (const std::vector<std::byte> start = first(16); !start.empty() && !is_pipeline_cache(start))
        fail<UsageError>("'{}' is not a pipeline cache, and would be lost; give another name", path.string());
    return first(SIZE_MAX);
}

void keep_pipelines(const BasicOffscreen& offscreen, const Options& options) {
    if (options.pipeline_cache.empty()) return;
    try {
        const std::vector<std::byte> bytes = take(offscreen.pipeline_cache());
        if (bytes == read_kept_pipelines(options)) return;
        OutputFile file = take(OutputFile::create(options.pipeline_cache));
        take(file.write(bytes));
        take(file.commit());
    } catch (const std::exception& error) {
        print_message("warning", fmt::format("the pipeline cache was not kept: {}", error.what()));
    }
}

}  // namespace talus::tool
