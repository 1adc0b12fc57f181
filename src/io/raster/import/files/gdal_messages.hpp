#pragma once

#include <string>
#include <vector>

#include <cpl_conv.h>

namespace talus {

/// While one lives, GDAL prints nothing on this thread, fetches nothing and runs no script. The host's own
/// use of GDAL is not affected. It keeps GDAL's warnings, and the first message that tells of damage.
class GdalMessages {
public:
    GdalMessages();
    GdalMessages(const GdalMessages&) = delete;
    GdalMessages& operator=(const GdalMessages&) = delete;
    ~GdalMessages();

    /// Fails if GDAL has skipped a damaged part of a file, which it does with no more than a message.
    void check_intact(const std::string& name) const;

    /// The same, and then adds the other messages to the notes.
    void finish(const std::string& name, std::vector<std::string>& notes) const;

private:
    static void CPL_STDCALL keep(CPLErr severity, CPLErrorNum number, const char* message);

    mutable std::string damage_;
    mutable std::vector<std::string> warnings_;
    CPLConfigOptionSetter no_scripts_{"GDAL_VRT_ENABLE_PYTHON", "NO", false};
    // For /vsicurl/ and the cloud stores. No file has this name.
    CPLConfigOptionSetter no_remote_files_{"CPL_VSIL_CURL_ALLOWED_FILENAME", "none", false};
    // For drivers that call libcurl themselves. It rejects this scheme before it looks up any host.
    CPLConfigOptionSetter no_http_{"GDAL_HTTP_PROXY", "offline://none.invalid", false};
    CPLConfigOptionSetter no_https_{"GDAL_HTTPS_PROXY", "offline://none.invalid", false};
    CPLConfigOptionSetter no_litter_{"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO", false};
};

/// Each once, and only a few in all: every file of a mosaic may draw the same ones.
void add_warnings(const std::vector<std::string>& more, std::vector<std::string>& warnings);

/// Fails with GDAL's last message on this thread.
[[noreturn]] void fail_damaged(const std::string& name);

/// That message, as one line.
std::string last_gdal_message();

}  // namespace talus
