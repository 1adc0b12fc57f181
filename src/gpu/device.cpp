#include "gpu/device.hpp"

#include <algorithm>
#include <cctype>

#include "core/failure.hpp"

namespace talus::gpu {

const Pipeline& Device::pipeline(const PipelineDescription& description) {
    // There are some dozens, and most differ in their first words.
    for (const std::unique_ptr<Pipeline>& made : pipelines_)
        if (made->description == description) return *made;
    std::unique_ptr<Pipeline> made = create_pipeline(description);
    made->description = description;
    for (Slot& slot : made->slots) slot.name_id = name_id(slot.name);
    return *pipelines_.emplace_back(std::move(made));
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
    if (const auto found = name_ids_.find(name); found != name_ids_.end()) return found->second;
    return name_ids_.emplace(name, static_cast<int>(name_ids_.size())).first->second;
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
