#pragma once

#include "talus/http.hpp"

namespace talus::http {

/// A URL and settings that were found fit to give to libcurl.
struct Endpoint {
    std::string url;
    std::string name;  ///< The URL without what may be secret.
    std::string host;
    bool is_secure = false;
    HttpSettings settings;

    /// Fails on a bad URL or setting.
    Endpoint(std::string given_url, HttpSettings given_settings);

    bool is_loopback() const;
};

}  // namespace talus::http
