#pragma once

#include <filesystem>

namespace host {

struct Options {
    bool render_pass = false;     ///< Instead of dynamic rendering.
    bool ordinary_depth = false;  ///< With a far plane, instead of reversed depth with none.
    bool msaa = false;            ///< Four samples, and so forward shading.
    bool allocator = false;       ///< Talus takes its memory from the host.
    bool material = false;        ///< heather.hlsl colours the ground.
    bool targets = false;         ///< Talus fills the attachments before the pass, and draws nothing in it.
    bool validate = false;
    std::filesystem::path png;
};

}  // namespace host
