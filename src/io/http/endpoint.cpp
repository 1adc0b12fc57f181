#include "io/http/endpoint.hpp"

#include <algorithm>
#include <cctype>

#include <curl/curl.h>

#include "core/failure.hpp"

namespace talus::http {
namespace {

bool has_control_character(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 127; });
}

/// libcurl sends headers as they are, so a line break would start one that nobody meant.
void check_header(const HttpHeader& header) {
    const auto is_token = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("!#$%&'*+-.^_`|~").find(c) != std::string_view::npos;
    };
    if (header.name.empty() || !std::ranges::all_of(header.name, is_token))
        fail("an HTTP header's name is empty, or holds a space, a colon or a line break; give only the name");
    if (has_control_character(header.value))
        fail("the HTTP header {} holds a line break or another control character; remove it", header.name);
    for (const char* own : {"Range", "Accept-Encoding"})
        if (curl_strequal(header.name.c_str(), own) != 0)
            fail("Talus sets the HTTP header {}; leave it out", own);
}

void check_settings(const HttpSettings& settings) {
    const auto require = [](bool holds, const char* name, auto value, const char* range) {
        if (!holds) fail("the HTTP setting {} cannot be {}; give {}", name, value, range);
    };
    require(settings.stall_timeout_s > 0 && settings.stall_timeout_s <= 3600, "stall_timeout_s",
            settings.stall_timeout_s, "more than 0, up to 3600");
    require(settings.attempts >= 1 && settings.attempts <= 100, "attempts", settings.attempts, "1 to 100");
    const auto require_time = [&](const char* name, double time_s, int most_s) {
        require(time_s >= 0 && time_s <= most_s, name, time_s, fmt::format("0 to {}", most_s).c_str());
    };
    require_time("retry_delay_s", settings.retry_delay_s, 3600);
    require_time("first_byte_wait_s", settings.first_byte_wait_s, 3600);
    require_time("max_retry_after_s", settings.max_retry_after_s, 86'400);
    require_time("failure_pause_s", settings.failure_pause_s, 3600);
    require(settings.opening_bytes >= 1 && settings.opening_bytes <= std::size_t{64} << 20, "opening_bytes",
            settings.opening_bytes, "1 byte to 64 MiB");
    std::ranges::for_each(settings.headers, check_header);
}

std::string part_of(CURLU* url, CURLUPart part) {
    char* text = nullptr;
    if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return "";
    return std::unique_ptr<char, decltype(&curl_free)>(text, curl_free).get();
}

}  // namespace

Endpoint::Endpoint(std::string given_url, HttpSettings given_settings)
    : url(std::move(given_url)), settings(std::move(given_settings)) {
    check_settings(settings);
    // These messages leave the URL out: where it cannot be parsed, its secrets cannot be found.
    if (has_control_character(url))
        fail("the URL holds a line break or another control character; remove it");
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    if (!parsed) throw std::bad_alloc();
    if (const CURLUcode code =
            curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_NON_SUPPORT_SCHEME))
        fail("the URL is malformed ({}); write it as https://HOST/PATH, with %20 for a space",
             curl_url_strerror(code));

    const std::string scheme = part_of(parsed.get(), CURLUPART_SCHEME);
    if (scheme != "http" && scheme != "https")
        fail("Talus does not read {}:// URLs; give an http:// or https:// one, or a file's path", scheme);
    is_secure = scheme == "https";
    host = part_of(parsed.get(), CURLUPART_HOST);
    for (const CURLUPart secret : {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY, CURLUPART_FRAGMENT})
        curl_url_set(parsed.get(), secret, nullptr, 0);
    name = part_of(parsed.get(), CURLUPART_URL);
}

bool Endpoint::is_loopback() const {
    const bool is_numeric = host.find_first_not_of("0123456789.") == std::string::npos;
    return host == "localhost" || host == "[::1]" || (is_numeric && host.starts_with("127."));
}

}  // namespace talus::http
