#pragma once

#include <memory>
#include <string>
#include <vector>

#include "talus/reader.hpp"

namespace talus {

struct HttpHeader {
    std::string name;
    std::string value;
};

struct HttpSettings {
    /// An attempt ends when this long passes without another KiB of the file. Above 0, and up to 3,600.
    double stall_timeout_s = 3.5;
    /// The first byte may take this much longer, for a name lookup, a connection or a cold cache: 0 to 3,600.
    /// A request whose attempt has used it up in vain does not get it again.
    double first_byte_wait_s = 30;
    /// For each request, 1 to 100. Only a failure that may pass is tried again.
    int attempts = 4;
    /// Before the second attempt, 0 to 3,600. It doubles for each later one, and is cut by up to half at
    /// random, so that players do not all return at once. It grows to `stall_timeout_s` at most.
    double retry_delay_s = 0.25;
    /// No request is sent before a server's Retry-After has passed. A request waits for that while those
    /// delays add up to no more than this, 0 to 86,400, and otherwise fails at once.
    double max_retry_after_s = 120;
    /// After two requests in a row have failed, reads fail at once for this long, with the same error: 0 to
    /// 3,600. It doubles with each further failure, up to ten times as long.
    double failure_pause_s = 1;

    /// Sent with every request. A redirect to another server gets all but Authorization and Cookie.
    std::vector<HttpHeader> headers;
    /// A PEM file of the certificate authorities to trust; empty for the system's.
    std::string authorities_file;
    /// Whether a new ETag or Last-Modified means a new file. Turn it off for mirrors that stamp their copies
    /// differently: the size and the file's checksums still tell.
    bool compare_stamps = true;

    /// The first request takes this much of the file's start, and the reader keeps it: 1 byte to 64 MiB.
    /// The default holds the header and directory of a world of up to about 6,000 samples a side.
    std::size_t opening_bytes = std::size_t{64} << 10;
    /// Each concurrent read has a connection. A gap costs less to download than a round trip to skip.
    ReadHints hints{.concurrent_reads = 6,
                    .max_gap_bytes = std::uint64_t{32} << 10,
                    .max_merged_bytes = std::uint64_t{1} << 20};
};

/// Reads a file at an http or https URL by range requests, for `World::open`. It blocks for one request, or
/// until `stop`. No message, nor the reader's name, shows the URL's user, password or query.
[[nodiscard]] Result<std::shared_ptr<const Reader>> open_url(const std::string& url,
                                                             const HttpSettings& settings = {},
                                                             const std::stop_token& stop = {});

}  // namespace talus
