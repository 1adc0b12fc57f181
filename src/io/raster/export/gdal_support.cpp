#include "io/raster/export/gdal_support.hpp"

#include <algorithm>

#include <cpl_error.h>

namespace talus::exports {
namespace {

void CPL_STDCALL keep_first_failure(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
    std::string& first = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
    if (severity < CE_Failure || !first.empty()) return;
    first = message;
    std::ranges::replace(first, '\n', ' ');
}

}  // namespace

GdalFailures::GdalFailures() {
    CPLPushErrorHandlerEx(keep_first_failure, &first_);
}

GdalFailures::~GdalFailures() {
    CPLPopErrorHandler();
}

CoordinateSystem read_wkt(std::string wkt) {
    const GdalFailures silence;
    CoordinateSystem system(OSRNewSpatialReference(nullptr));
    char* text = wkt.data();
    if (OSRImportFromWkt(system.get(), &text) != OGRERR_NONE) return nullptr;
    OSRSetAxisMappingStrategy(system.get(), OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

}  // namespace talus::exports
