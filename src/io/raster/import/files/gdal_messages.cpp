#include "io/raster/import/files/gdal_messages.hpp"

#include <algorithm>

#include <cpl_error.h>
#include <cpl_http.h>

#include "core/failure.hpp"

namespace talus {
namespace {

constexpr int max_warnings = 8;

std::string one_line(std::string message) {
    std::ranges::replace(message, '\n', ' ');
    return message;
}

[[noreturn]] void fail_corrupt_raster(const std::string& name, const std::string& message) {
    fail("'{}' is corrupt or cut short ({}); copy or export it again", name, message);
}

CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                            void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                            void* /*user_data*/) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("Talus reads only local files");
    return result;
}

}  // namespace

GdalMessages::GdalMessages() {
    CPLPushErrorHandlerEx(keep, this);
    CPLErrorReset();
    CPLHTTPPushFetchCallback(refuse_fetch, nullptr);
}

GdalMessages::~GdalMessages() {
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
}

void GdalMessages::check_intact(const std::string& name) const {
    if (!damage_.empty()) fail_corrupt_raster(name, damage_);
}

void GdalMessages::finish(const std::string& name, std::vector<std::string>& notes) const {
    check_intact(name);
    for (const std::string& warning : warnings_)
        add_warnings({fmt::format("GDAL warns of '{}': {}", name, warning)}, notes);
}

void CPL_STDCALL GdalMessages::keep(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
    const auto& messages = *static_cast<const GdalMessages*>(CPLGetErrorHandlerUserData());
    const auto says = [text = std::string_view(message)](const char* words) {
        return text.find(words) != std::string_view::npos;
    };
    // Talus reads a netCDF file's axes itself.
    if (severity < CE_Warning || says("is not a Longitude/X dimension") ||
        says("is not a Latitude/Y dimension"))
        return;
    if (says("IO error during") || says("Premature end of JPEG") || says("premature end of data") ||
        (severity >= CE_Failure && says("TIFFReadDirectory"))) {
        if (messages.damage_.empty()) messages.damage_ = one_line(message);
    } else if (std::ssize(messages.warnings_) < max_warnings) {
        add_warnings({one_line(message)}, messages.warnings_);
    }
}

void add_warnings(const std::vector<std::string>& more, std::vector<std::string>& warnings) {
    const auto is_warning = [](const std::string& note) { return note.starts_with("GDAL warns"); };
    for (const std::string& warning : more)
        if (std::ranges::count_if(warnings, is_warning) < max_warnings &&
            std::ranges::count(warnings, warning) == 0)
            warnings.push_back(warning);
}

void fail_damaged(const std::string& name) {
    fail_corrupt_raster(name, last_gdal_message());
}

std::string last_gdal_message() {
    return one_line(CPLGetLastErrorMsg());
}

}  // namespace talus
