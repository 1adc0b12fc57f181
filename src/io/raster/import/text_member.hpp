#pragma once

#include <string>

namespace talus {

/// A VRT's members are read by GDAL. This fails for a text grid in which GDAL finds other heights than the
/// table reader does. Keep a `GdalMessages` while calling it.
void check_text_member(const std::string& vrt_name, const std::string& gdal_path);

}  // namespace talus
