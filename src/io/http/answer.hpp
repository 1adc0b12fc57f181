#pragma once

// What came of one request, and what that means.

#include <cstdint>
#include <optional>
#include <string>

#include <curl/curl.h>

namespace talus::http {

/// Tells one version of a file from another. A server may leave out either stamp.
struct Version {
    std::uint64_t size_bytes = 0;
    std::string etag;
    std::string last_modified;

    bool differs_from(const Version& other, bool compare_stamps) const;
};

/// Headers are those of the last response, after any redirects, and empty where absent.
struct Answer {
    std::uint64_t asked_offset_bytes = 0;
    /// CURLE_OPERATION_TIMEDOUT after a stall, and CURLE_WRITE_ERROR for a body that was turned down.
    CURLcode outcome = CURLE_OK;
    long status = 0;  ///< 0 if none came.
    std::uint64_t received_bytes = 0;
    std::string content_range;
    std::string content_encoding;
    std::string content_type;
    std::string accept_ranges;
    std::string etag;
    std::string last_modified;
    double retry_after_s = 0;

    /// Of the whole file, if this answer gives its size.
    std::optional<Version> version() const;
};

/// In seconds, from a Retry-After that gives those or a date, and from the answer's own Date. 0 if it is
/// neither.
double retry_delay_of(const std::string& retry_after, const std::string& date);

struct Fault {
    std::string cause;
    std::string way_out;
    bool may_pass = false;
};

/// Nothing if the answer holds the bytes asked for, or the first of them.
std::optional<Fault> fault_in(const Answer& answer);

}  // namespace talus::http
