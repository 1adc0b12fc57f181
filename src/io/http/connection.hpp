#pragma once

#include "io/http/answer.hpp"
#include "io/http/endpoint.hpp"

namespace talus::http {

/// It runs until the result is dropped. libcurl counts its users, so a host may use it too.
std::shared_ptr<void> start_curl();

/// Makes one request at a time, and keeps its socket open for the next. libcurl cannot share sockets among
/// threads, so each thread borrows one of these.
class Connection {
public:
    explicit Connection(const Endpoint& endpoint);

    /// One attempt to fill `bytes`, which are not empty. After `stop` the answer means nothing.
    Answer get(std::uint64_t offset_bytes, std::span<std::byte> bytes, double first_byte_wait_s,
               const std::stop_token& stop);

private:
    template <class Value>
    void set(CURLoption option, Value value);
    void add_header(const std::string& line);
    CURLcode transfer(const std::uint64_t& received_bytes, double first_byte_wait_s,
                      const std::stop_token& stop);
    /// Without the space around it. Several of one name are joined by commas.
    std::string header(const char* name) const;

    double stall_timeout_s_;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
    // Unlike curl_easy_perform, a multi handle can be woken from another thread.
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace talus::http
