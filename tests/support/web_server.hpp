#pragma once

#include <optional>

#include "support/process.hpp"

namespace talus::test {

/// A line of the access log.
struct ServedRequest {
    int connection = 0;  ///< The same for requests that shared a socket.
    int status = 0;
    std::uint64_t body_bytes = 0;  ///< As handed to the socket.
    std::string method;
    std::string target;  ///< The path and the query.
    std::string range;   ///< As "bytes=0-99".
};

struct WebServerSettings {
    /// For nginx's `server` block, such as "max_ranges 0;".
    std::string directives;
    /// Serves https, with a certificate that signs itself.
    bool tls = false;
};

/// A real nginx on a free loopback port. All its files are in a scratch folder, so it needs no privileges
/// and no service. It is a single process, which a signal reaches whole.
class WebServer {
public:
    explicit WebServer(WebServerSettings settings = {});
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer() { kill(); }

    /// Where to put what `url(name)` serves.
    std::filesystem::path file(const std::string& name) const { return folder_ / "root" / name; }
    std::string url(const std::string& name) const;
    std::filesystem::path certificate() const { return folder_ / "certificate.pem"; }

    /// Those answered so far, in order. One that the client broke off appears once nginx notices.
    std::vector<ServedRequest> requests() const;
    std::size_t connection_count() const;
    std::uint64_t body_bytes() const;

    /// While frozen, it takes connections and answers nothing.
    void freeze();
    void thaw();
    /// Drops its connections, and refuses new ones.
    void kill();
    /// On the same port, with the same files and an empty log.
    void restart(std::string directives = "");

private:
    bool start();

    ScratchFolder folder_;
    WebServerSettings settings_;
    int port_ = 0;
    bool frozen_ = false;
    std::optional<Process> nginx_;
};

}  // namespace talus::test
