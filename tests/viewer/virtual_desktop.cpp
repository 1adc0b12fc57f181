#include "viewer/virtual_desktop.hpp"

#include "support/waiting.hpp"

namespace talus::test {
namespace {

std::string display_name_of(const Process& server) {
    wait_until("Xvfb starts", [&] { return server.out().ends_with('\n') || server.has_ended(); });
    if (server.has_ended()) throw std::runtime_error("Xvfb ended: " + server.err());
    return std::to_string(std::stoi(server.out())).insert(0, 1, ':');
}

}  // namespace

VirtualDesktop::VirtualDesktop()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"}),
      name_(display_name_of(server_)),
      screen_(name_),
      window_manager_({"openbox", "--sm-disable"}, {.environment = {environment()}}) {
    wait_until("the window manager starts", [&] { return screen_.has_window_manager(); });
}

std::string VirtualDesktop::run(const Arguments& command) const {
    Process program(command, {.environment = {environment()}});
    if (program.wait() != 0) throw std::runtime_error(command[0] + " failed: " + program.err());
    return program.out();
}

}  // namespace talus::test
