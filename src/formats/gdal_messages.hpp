#pragma once

#include <string>

namespace talus {

/// While one lives, GDAL prints nothing on this thread. It keeps the first message that tells of damage.
class GdalMessages {
public:
    GdalMessages();
    GdalMessages(const GdalMessages&) = delete;
    GdalMessages& operator=(const GdalMessages&) = delete;
    ~GdalMessages();

    /// Fails if GDAL has skipped a damaged part of a file, which it does with no more than a message.
    void check_intact(const std::string& name) const;

private:
    mutable std::string damage_;
};

/// Fails with GDAL's last message on this thread.
[[noreturn]] void fail_damaged(const std::string& name);

/// That message, as one line.
std::string last_gdal_message();

}  // namespace talus
