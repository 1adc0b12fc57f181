#include "io/http/connection.hpp"

#include <chrono>
#include <cstring>

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus::http {
namespace {

constexpr long max_redirects = 5;
/// Less than this is no progress, or a trickle could hold a read for ever.
constexpr std::uint64_t progress_bytes = 1024;

struct Body {
    CURL* easy = nullptr;
    std::uint64_t offset_bytes = 0;
    std::span<std::byte> room;
    std::uint64_t received_bytes = 0;

    /// The whole file is turned down at its first byte, unless all of it was asked for.
    bool is_wanted() const {
        long status = 0;
        curl_off_t length = -1;
        curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
        return status == 206 || (status == 200 && offset_bytes == 0 && length >= 0 &&
                                 std::cmp_less_equal(length, room.size()));
    }
};

std::size_t receive(const char* data, std::size_t /*always_1*/, std::size_t size_bytes, void* context) {
    Body& body = *static_cast<Body*>(context);
    if (!body.is_wanted() || size_bytes > body.room.size() - body.received_bytes) return CURL_WRITEFUNC_ERROR;
    std::memcpy(body.room.data() + body.received_bytes, data, size_bytes);
    body.received_bytes += size_bytes;
    return size_bytes;
}

void check_multi(CURLMcode code) {
    if (code != CURLM_OK) fail("libcurl failed: {}", curl_multi_strerror(code));
}

}  // namespace

std::shared_ptr<void> start_curl() {
    if (const CURLcode code = curl_global_init(CURL_GLOBAL_DEFAULT))
        fail("libcurl cannot start: {}", curl_easy_strerror(code));
    return {nullptr, [](void* /*nothing*/) { curl_global_cleanup(); }};
}

template <class Value>
void Connection::set(CURLoption option, Value value) {
    if (const CURLcode code = curl_easy_setopt(easy_.get(), option, value))
        fail("libcurl refuses its option {}: {}; use libcurl 7.87 or later", static_cast<int>(option),
             curl_easy_strerror(code));
}

void Connection::add_header(const std::string& line) {
    curl_slist* list = curl_slist_append(headers_.get(), line.c_str());
    if (!list) throw std::bad_alloc();
    if (!headers_) headers_.reset(list);
}

Connection::Connection(const Endpoint& endpoint) : stall_timeout_s_(endpoint.settings.stall_timeout_s) {
    if (!multi_ || !easy_) throw std::bad_alloc();
    const HttpSettings& settings = endpoint.settings;
    add_header("Accept-Encoding: identity");
    // To libcurl, "Name:" removes a header and "Name;" sends an empty one.
    for (const auto& [name, value] : settings.headers)
        add_header(value.empty() ? name + ";" : fmt::format("{}: {}", name, value));

    set(CURLOPT_URL, endpoint.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_USERAGENT, "Talus");
    set(CURLOPT_WRITEFUNCTION, receive);
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, max_redirects);
    set(CURLOPT_REDIR_PROTOCOLS_STR, endpoint.is_secure ? "https" : "http,https");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L);  // Or ending a transfer waits for a name lookup that hangs.
    if (!settings.authorities_file.empty()) {
        set(CURLOPT_CAINFO, settings.authorities_file.c_str());
        curl_easy_setopt(easy_.get(), CURLOPT_CAPATH, nullptr);  // Not every TLS library has one to clear.
    }
    // A proxy would take these names for its own machine. libcurl's list has no brackets.
    if (endpoint.is_loopback())
        set(CURLOPT_NOPROXY, endpoint.host == "[::1]" ? "::1" : endpoint.host.c_str());
}

CURLcode Connection::transfer(const std::uint64_t& received_bytes, double first_byte_wait_s,
                              const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    check_multi(curl_multi_add_handle(multi_.get(), easy_.get()));
    // Ending a transfer that is not done closes its socket.
    const auto end = [this](CURL* easy) { curl_multi_remove_handle(multi_.get(), easy); };
    const std::unique_ptr<CURL, decltype(end)> running(easy_.get(), end);
    const std::stop_callback wake(stop, [this] { curl_multi_wakeup(multi_.get()); });
    Clock::time_point progress_time = Clock::now();
    std::uint64_t counted_bytes = 0;
    while (!stop.stop_requested()) {
        int count = 0;
        check_multi(curl_multi_perform(multi_.get(), &count));
        if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) return done->data.result;
        if (received_bytes >= (counted_bytes == 0 ? 1 : counted_bytes + progress_bytes)) {
            counted_bytes = received_bytes;
            progress_time = Clock::now();
        }
        const double allowed_s = stall_timeout_s_ + (received_bytes == 0 ? first_byte_wait_s : 0);
        const double left_s = allowed_s - std::chrono::duration<double>(Clock::now() - progress_time).count();
        if (left_s <= 0) return CURLE_OPERATION_TIMEDOUT;
        check_multi(curl_multi_poll(multi_.get(), nullptr, 0, static_cast<int>(left_s * 1000) + 1, nullptr));
    }
    return CURLE_ABORTED_BY_CALLBACK;
}

std::string Connection::header(const char* name) const {
    constexpr int last_request = -1;
    curl_header* found = nullptr;
    std::string values;
    for (std::size_t i = 0;
         curl_easy_header(easy_.get(), name, i, CURLH_HEADER, last_request, &found) == CURLHE_OK; ++i) {
        // libcurl 7 gives an empty value as a carriage return.
        const std::string_view value = trimmed(found->value);
        // A proxy may repeat what the server said.
        if (!value.empty() && value != values) values.append(values.empty() ? "" : ", ").append(value);
    }
    return values;
}

Answer Connection::get(std::uint64_t offset_bytes, std::span<std::byte> bytes, double first_byte_wait_s,
                       const std::stop_token& stop) {
    Body body{easy_.get(), offset_bytes, bytes};
    set(CURLOPT_WRITEDATA, &body);
    set(CURLOPT_RANGE, fmt::format("{}-{}", offset_bytes, offset_bytes + bytes.size() - 1).c_str());

    Answer answer{.asked_offset_bytes = offset_bytes,
                  .outcome = transfer(body.received_bytes, first_byte_wait_s, stop)};
    answer.received_bytes = body.received_bytes;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &answer.status);
    answer.content_range = header("Content-Range");
    answer.content_encoding = header("Content-Encoding");
    answer.content_type = header("Content-Type");
    answer.accept_ranges = header("Accept-Ranges");
    answer.etag = header("ETag");
    answer.last_modified = header("Last-Modified");
    answer.retry_after_s = retry_delay_of(header("Retry-After"), header("Date"));
    return answer;
}

}  // namespace talus::http
