#pragma once

#include <random>

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/web_server.hpp"
#include "talus/http.hpp"

namespace talus::test {

inline std::string noise(std::size_t size_bytes, unsigned seed = 1) {
    std::minstd_rand random(seed);
    std::string bytes(size_bytes, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

inline Result<std::string> read_part(const Reader& reader, std::uint64_t offset_bytes, std::size_t size_bytes,
                                     const std::stop_token& stop = {}) {
    std::string bytes(size_bytes, 0);
    return reader.read(offset_bytes, std::as_writable_bytes(std::span(bytes)), stop).map([&] {
        return bytes;
    });
}

/// A file of noise on a server. Only tests of stalls shorten the timeout, so a slow machine fails none.
class ServedFile : public testing::Test {
protected:
    ServedFile() { write_file(server.file("a.talus"), content); }

    std::shared_ptr<const Reader> open() const { return must(open_url(server.url("a.talus"), settings)); }
    std::string refusal() const { return error_of(open_url(server.url("a.talus"), settings)); }

    WebServer server;
    std::string content = noise(200'000);
    HttpSettings settings{
        .stall_timeout_s = 3600, .attempts = 3, .retry_delay_s = 0.002, .opening_bytes = 1000};
};

}  // namespace talus::test
