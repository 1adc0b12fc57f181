#pragma once

#include <memory>
#include <string>

#include <ogr_srs_api.h>

namespace talus::exports {

/// While one lives, GDAL prints nothing on this thread.
class GdalFailures {
public:
    GdalFailures();
    GdalFailures(const GdalFailures&) = delete;
    GdalFailures& operator=(const GdalFailures&) = delete;
    ~GdalFailures();

    /// As one line; empty if there was none.
    const std::string& first() const { return first_; }

private:
    mutable std::string first_;
};

/// Owns a handle of GDAL's C interface.
template <auto Release>
using GdalHandle = std::unique_ptr<void, std::integral_constant<decltype(Release), Release>>;

using CoordinateSystem = GdalHandle<OSRRelease>;

/// Easting or longitude first. Null unless the text is WKT: it is never taken for a file's name or a URL.
CoordinateSystem read_wkt(std::string wkt);

}  // namespace talus::exports
