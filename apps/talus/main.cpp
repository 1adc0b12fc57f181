#include <csignal>

#include "errors.hpp"
#include "flags/command_line.hpp"
#include "terminal/console.hpp"

int main(int argument_count, char** arguments) {
    using namespace talus::tool;
    // A limit on file size should fail the write, so that the temporary file is removed and the cause told.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const Invocation invocation = parse_command_line(argument_count, arguments);
        if (invocation.command) invocation.command(invocation.options);
        return 0;
    } catch (const UsageError& error) {
        print_message("error", error.what());
        return 2;
    } catch (const std::exception& error) {
        print_message("error", error.what());
        return 1;
    }
}
