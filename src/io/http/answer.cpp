#include "io/http/answer.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <string_view>

#include <fmt/core.h>

#include "core/text.hpp"

namespace talus::http {
namespace {

struct ContentRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::uint64_t total = 0;
};

/// "bytes FIRST-LAST/TOTAL". libcurl hands this header over as text.
std::optional<ContentRange> parse_content_range(std::string_view text) {
    if (take_until(text, " ") != "bytes") return std::nullopt;
    const auto first = number_from_text<std::uint64_t>(take_until(text, "-"));
    const auto last = number_from_text<std::uint64_t>(take_until(text, "/"));
    const auto total = number_from_text<std::uint64_t>(text);
    if (!first || !last || !total || *first > *last || *last >= *total) return std::nullopt;
    return ContentRange{*first, *last, *total};
}

Fault transport_fault(CURLcode outcome) {
    const char* check_server = "check the URL, the network and the server";
    switch (outcome) {
        case CURLE_OPERATION_TIMEDOUT:
            return {"the server stalled", check_server, true};
        case CURLE_COULDNT_RESOLVE_HOST:
            return {"the server's name was not found", check_server, true};
        case CURLE_COULDNT_RESOLVE_PROXY:
            return {"the proxy's name was not found", "check http_proxy and https_proxy", true};
        case CURLE_COULDNT_CONNECT:
            return {"no connection could be made", check_server, true};
        case CURLE_GOT_NOTHING:
        case CURLE_PARTIAL_FILE:
        case CURLE_SEND_ERROR:
        case CURLE_RECV_ERROR:
        case CURLE_HTTP2:
        case CURLE_HTTP2_STREAM:
            return {"the connection was lost", check_server, true};
        case CURLE_SSL_CONNECT_ERROR:
            return {"the TLS handshake failed", "check that the server speaks https on that port", true};
        case CURLE_PEER_FAILED_VERIFICATION:
            return {"the server's certificate is not trusted",
                    "give the server a valid one for its name, or trust its authority"};
        case CURLE_TOO_MANY_REDIRECTS:
            return {"the server redirects too often", "give the file's own URL"};
        case CURLE_UNSUPPORTED_PROTOCOL:
            return {"the server does not speak HTTP, or redirects to a protocol that is not allowed",
                    "give the file's own http:// or https:// URL"};
        default:
            return {curl_easy_strerror(outcome), check_server};
    }
}

Fault status_fault(long status) {
    const auto answered = [&](const char* meaning) {
        return fmt::format("the server {} (HTTP {})", meaning, status);
    };
    // CDNs answer 520 to 529 for trouble between them and the server.
    if (status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504) ||
        status / 10 == 52)
        return {answered("is busy or failing"), "try again later", true};
    switch (status) {
        case 401:
        case 403:
            return {answered("denies access"), "check the credentials, or renew a signed URL"};
        case 404:
        case 410:
            return {answered("has no such file"), "check the URL"};
        default:
            return {answered("did not send the file"), "check the URL and the server's log"};
    }
}

/// A server that does serve ranges may answer so when the range covers all of the file.
std::optional<Fault> whole_file_fault(const Answer& answer) {
    if (answer.content_type.starts_with("text/html"))
        return Fault{"it is a web page, not a Talus world", "give the URL of the .talus file itself"};
    if (answer.accept_ranges != "bytes" || answer.outcome == CURLE_WRITE_ERROR)
        return Fault{"the server ignores range requests", "use one that serves ranges, or download the file"};
    if (answer.outcome != CURLE_OK) return transport_fault(answer.outcome);
    return std::nullopt;
}

std::optional<Fault> part_fault(const Answer& answer) {
    if (answer.outcome != CURLE_OK && answer.outcome != CURLE_WRITE_ERROR)
        return transport_fault(answer.outcome);
    const char* way_out = "check the server and any proxy before it, or download the file";
    const std::optional<ContentRange> range = parse_content_range(answer.content_range);
    if (!range) return Fault{"the server sent no Content-Range with the file's size", way_out};
    if (answer.outcome != CURLE_OK || range->first != answer.asked_offset_bytes ||
        range->last - range->first + 1 != answer.received_bytes)
        return Fault{"the server sent other bytes than those asked for", way_out};
    return std::nullopt;
}

/// Object stores send whatever was given at the upload, such as "aws-chunked" or "UTF-8", with the bytes as
/// they are. So only the codings that compress count.
bool is_compressed(std::string_view codings) {
    constexpr auto known = std::to_array<std::string_view>(
        {"br", "compress", "dcb", "dcz", "deflate", "gzip", "x-compress", "x-gzip", "zstd"});
    while (!codings.empty())
        if (std::ranges::count(known, lower_case(trimmed(take_until(codings, ",")))) > 0) return true;
    return false;
}

/// Caches and proxies weaken the tags that pass through them, so tags are compared weakly (RFC
/// 9110, 8.8.3.2).
std::string_view opaque_tag(std::string_view etag) {
    return etag.substr(etag.starts_with("W/") ? 2 : 0);
}

}  // namespace

double retry_delay_of(const std::string& retry_after, const std::string& date) {
    if (const auto delay_s = number_from_text<double>(retry_after)) return *delay_s > 0 ? *delay_s : 0;
    // By the server's own clock, since a player's may be hours out.
    const std::time_t sent = curl_getdate(date.c_str(), nullptr);
    const std::time_t until = curl_getdate(retry_after.c_str(), nullptr);
    return std::max(std::difftime(until, sent < 0 ? std::time(nullptr) : sent), 0.0);
}

bool Version::differs_from(const Version& other, bool compare_stamps) const {
    if (size_bytes != other.size_bytes) return true;
    if (!compare_stamps) return false;
    // An ETag outranks a date, which uploading the same bytes again changes.
    if (!etag.empty() && !other.etag.empty()) return opaque_tag(etag) != opaque_tag(other.etag);
    return !last_modified.empty() && !other.last_modified.empty() && last_modified != other.last_modified;
}

std::optional<Version> Answer::version() const {
    if (status == 200 && outcome == CURLE_OK) return Version{received_bytes, etag, last_modified};
    const std::optional<ContentRange> range = parse_content_range(content_range);
    if (status == 206 && range) return Version{range->total, etag, last_modified};
    return std::nullopt;
}

std::optional<Fault> fault_in(const Answer& answer) {
    const bool is_success = answer.status == 200 || answer.status == 206;
    const bool has_no_bytes =
        answer.status == 200 && answer.outcome == CURLE_OK && answer.received_bytes == 0;
    if (has_no_bytes || answer.status == 416) return Fault{"it is empty", "upload it again"};
    if (!is_success) {
        const bool broke_on_the_way = answer.outcome != CURLE_OK && answer.outcome != CURLE_WRITE_ERROR;
        return answer.status < 400 && broke_on_the_way ? transport_fault(answer.outcome)
                                                       : status_fault(answer.status);
    }
    if (is_compressed(answer.content_encoding))
        return Fault{"the server compresses it, which moves its bytes", "serve it with no Content-Encoding"};
    return answer.status == 200 ? whole_file_fault(answer) : part_fault(answer);
}

}  // namespace talus::http
