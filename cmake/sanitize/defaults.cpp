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

// Lavapipe loses memory whenever it compiles a shader, and the validation layer leaves records that point at each
// other. A Vulkan object that Talus leaks still shows, since that layer reports it.
const char* __lsan_default_suppressions() {
    return "leak:libvulkan_lvp.so\nleak:libVkLayer_khronos_validation.so\n";
}

// A driver stays loaded. Otherwise all that its globals hold would count as leaked, by code with no name.
int dlclose(void* /*library*/) {
    return 0;
}
}
