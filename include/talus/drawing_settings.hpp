#pragma once

#include "talus/renderer_settings.hpp"

namespace talus {

/// A renderer's settings as a user gives them, in flags, in a scene or by name.
struct DrawingSettings : RenderSettings {
    Quality quality = Quality::ultra;  ///< The tier that `detail` started from.
    bool is_shading_automatic = true;  ///< Then `shading` is ignored.

    /// Where it is automatic, deferred if MSAA and the normals allow it.
    Shading shading_in_use() const {
        if (!is_shading_automatic) return shading;
        return samples > 1 || normals == Normals::derivatives ? Shading::forward : Shading::deferred;
    }
};

}  // namespace talus
