#include "gpu/device.hpp"

#include <algorithm>
#include <cctype>

#include "core/failure.hpp"
#include "core/stopwatch.hpp"

namespace talus::gpu {

const Pipeline& Device::pipeline(const PipelineDescription& description) {
    const std::uint32_t* first_shader =
        (description.compute ? description.compute : description.vertex).first;
    for (std::size_t index = 0; index < pipelines_.size(); ++index)
        if (first_shaders_[index] == first_shader && pipelines_[index]->description == description)
            return *pipelines_[index];
    const Stopwatch stopwatch;
    std::unique_ptr<Pipeline> made = create_pipeline(description);
    made->description = description;
    for (Slot& slot : made->slots) slot.name_id = name_id(slot.name);
    first_shaders_.resize(pipelines_.size() + 1);
    first_shaders_.back() = first_shader;
    pipeline_ms_ += stopwatch.elapsed_ms();
    return *pipelines_.emplace_back(std::move(made));
}

void Device::compile_pipelines(const Jobs* jobs) {
    const auto count = static_cast<int>(pipelines_.size() - compiled_count_);
    if (count == 0) return;
    const Stopwatch stopwatch;
    // From the last, since a frame ends with its largest shaders.
    const auto compile = [&](int index) { pipelines_.rbegin()[index]->compile(); };
    try {
        if (jobs && capabilities_.compiles_in_parallel) {
            parallel_for(*jobs, count, compile);
        } else {
            for (int index = 0; index < count; ++index) compile(index);
        }
    } catch (...) {
        pipelines_.resize(compiled_count_);
        throw;
    }
    compiled_count_ = pipelines_.size();
    pipeline_ms_ += stopwatch.elapsed_ms();
}

Format Device::format_of(std::uint32_t native) const {
    for (std::size_t index = 0; index < format_count; ++index)
        if (native_format(static_cast<Format>(index)) == native) return static_cast<Format>(index);
    return Format::undefined;
}

void Device::check_texture_size(glm::ivec2 size) const {
    if (std::max(size.x, size.y) > capabilities_.max_texture_side)
        fail("this device draws at most {} pixels a side; use a smaller picture",
             capabilities_.max_texture_side);
}

int Device::name_id(std::string_view name) {
    const std::size_t hash = std::hash<std::string_view>()(name);
    static_assert(sizeof hash == 8, "so that no two names have the same");
    const auto found = std::ranges::lower_bound(name_ids_, std::pair(hash, 0));
    if (found != name_ids_.end() && found->first == hash) return found->second;
    return name_ids_.emplace(found, hash, static_cast<int>(name_ids_.size()))->second;
}

std::shared_ptr<Buffer> create_filled_buffer(Device& device, std::span<const std::byte> bytes) {
    std::shared_ptr<Buffer> buffer = device.create_buffer(bytes.size(), BufferKind::storage);
    buffer->initial_contents.assign(bytes.begin(), bytes.end());
    return buffer;
}

bool names_device(const std::string& choice, int index, const std::string& name) {
    if (choice.size() <= 2 &&
        std::ranges::all_of(choice, [](unsigned char c) { return std::isdigit(c) != 0; }))
        return index == std::stoi(choice);
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return !std::ranges::search(name, choice, {}, lower, lower).empty();
}

}  // namespace talus::gpu
