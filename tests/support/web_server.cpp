#include "support/web_server.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <sstream>

#include "support/waiting.hpp"

namespace talus::test {
namespace {

class LoopbackSocket {
public:
    explicit LoopbackSocket(int port)
        : address_{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}} {}
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket() { close(descriptor_); }

    int bound_port() {
        socklen_t size = sizeof address_;
        if (bind(descriptor_, address(), size) != 0 || getsockname(descriptor_, address(), &size) != 0)
            throw std::runtime_error("cannot find a free port on loopback");
        return ntohs(address_.sin_port);
    }

    /// Connects, says nothing, and waits until the other side hangs up in turn.
    void knock() {
        char ignored = 0;
        if (connect(descriptor_, address(), sizeof address_) == 0 && shutdown(descriptor_, SHUT_WR) == 0)
            recv(descriptor_, &ignored, 1, 0);
    }

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    int descriptor_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockaddr_in address_;
};

/// Its paths are relative to the folder that nginx is given.
std::string nginx_configuration(int port, const WebServerSettings& settings) {
    std::ostringstream text;
    if (geteuid() == 0) text << "user root;\n";
    text << "daemon off; master_process off; pid nginx.pid; events {}\nhttp {\n";
    for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        text << kind << "_temp_path temporary;\n";
    text << "log_format counts '$connection $status $body_bytes_sent $request_method $request_uri "
            "$http_range';\n"
         << "access_log access.log counts;\n"
         << "server { root root; listen 127.0.0.1:" << port << (settings.tls ? " ssl;\n" : ";\n");
    if (settings.tls) text << "ssl_certificate certificate.pem; ssl_certificate_key key.pem;\n";
    text << settings.directives << "\n}}\n";
    return text.str();
}

void make_certificate(const std::filesystem::path& folder) {
    Process openssl({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                     "-nodes", "-subj", "/CN=Talus test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                     "key.pem", "-out", "certificate.pem"},
                    {.folder = folder});
    if (openssl.wait() != 0) throw std::runtime_error("cannot make a certificate: " + openssl.err());
}

}  // namespace

WebServer::WebServer(WebServerSettings settings) : settings_(std::move(settings)) {
    std::filesystem::create_directory(folder_ / "root");
    if (settings_.tls) make_certificate(folder_.path());
    // Another test may take the port before nginx does.
    for (int attempt = 0; attempt < 3; ++attempt) {
        port_ = LoopbackSocket(0).bound_port();
        if (start()) return;
    }
    throw std::runtime_error("nginx does not start: " + read_file(folder_ / "error.log"));
}

bool WebServer::start() {
    std::filesystem::remove(folder_ / "nginx.pid");
    write_file(folder_ / "access.log", "");
    write_file(folder_ / "nginx.conf", nginx_configuration(port_, settings_));
    // Only root has /usr/sbin in its PATH.
    const char* program = std::filesystem::exists("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
    const Process& nginx =
        nginx_.emplace(Arguments{program, "-p", folder_.path(), "-c", "nginx.conf", "-e", "error.log"});
    // It writes this file once it listens.
    wait_until("nginx listens", [&] { return nginx.has_ended() || exists(folder_ / "nginx.pid"); });
    return !nginx.has_ended();
}

std::string WebServer::url(const std::string& name) const {
    return (settings_.tls ? "https://127.0.0.1:" : "http://127.0.0.1:") + std::to_string(port_) + "/" + name;
}

std::vector<ServedRequest> WebServer::requests() const {
    // nginx logs an answer just after sending it, and so before it turns to another connection.
    if (nginx_ && !frozen_) LoopbackSocket(port_).knock();
    std::vector<ServedRequest> served;
    std::istringstream log(read_file(folder_ / "access.log"));
    for (std::string line; std::getline(log, line);) {
        ServedRequest& request = served.emplace_back();
        std::istringstream(line) >> request.connection >> request.status >> request.body_bytes >>
            request.method >> request.target >> request.range;
    }
    return served;
}

std::size_t WebServer::connection_count() const {
    std::set<int> connections;
    for (const ServedRequest& request : requests()) connections.insert(request.connection);
    return connections.size();
}

std::uint64_t WebServer::body_bytes() const {
    std::uint64_t sum = 0;
    for (const ServedRequest& request : requests()) sum += request.body_bytes;
    return sum;
}

void WebServer::freeze() {
    if (nginx_) nginx_->signal(SIGSTOP);
    frozen_ = true;
}

void WebServer::thaw() {
    if (nginx_) nginx_->signal(SIGCONT);
    frozen_ = false;
}

void WebServer::kill() {
    if (nginx_) nginx_->signal(SIGKILL);
    nginx_.reset();
    frozen_ = false;
}

void WebServer::restart(std::string directives) {
    kill();
    settings_.directives = std::move(directives);
    if (!start()) throw std::runtime_error("nginx does not restart: " + read_file(folder_ / "error.log"));
}

}  // namespace talus::test
