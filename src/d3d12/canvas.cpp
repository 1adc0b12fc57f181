#include "d3d12/canvas.hpp"

#include "core/alignment.hpp"

namespace talus::d3d12 {

Canvas::Canvas(ID3D12Device& device, glm::ivec2 size_px)
    : color_(device, size_px, color_format),
      depth_(device, size_px, depth_format),
      row_bytes_(aligned(std::size_t{4} * size_px.x, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT)),
      plane_bytes_(aligned(row_bytes_ * size_px.y, D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT)),
      readback_(device, 2 * plane_bytes_) {}

void Canvas::record_readback(Commands& commands) {
    transition(commands, {&color_, &depth_}, D3D12_RESOURCE_STATE_COPY_SOURCE);
    color_.copy_to(commands, {readback_, 0, size_px(), row_bytes_});
    depth_.copy_to(commands, {readback_, plane_bytes_, size_px(), row_bytes_});
}

void Canvas::read(const Camera& camera, DepthKind kind, Picture& picture) const {
    const auto convert = [&](const std::byte* bytes) {
        read_picture({size_px(), row_bytes_, bytes, bytes + plane_bytes_}, camera, kind, picture);
    };
    check(readback_.read(convert), "read a picture");
}

}  // namespace talus::d3d12
