// Every sanitized program holds these, so that it runs alike under CTest and by hand.

extern "C" {

// Drivers allocate so often that deep stacks and a large quarantine would take most of the time.
const char* __asan_default_options() {
    return "malloc_context_size=8:quarantine_size_mb=64:handle_abort=1";
}

const char* __ubsan_default_options() {
    return "print_stacktrace=1";
}

const char* __lsan_default_options() {
    return "print_suppressions=0";
}

// A driver stays loaded. Otherwise all that its globals hold would count as leaked, by code with no name.
int dlclose(void* /*library*/) {
    return 0;
}
}
