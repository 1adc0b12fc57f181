// The bindings cannot bake a look, so this writes the world that their tests draw.
#include "c/lit_world.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
    return count == 2 && talus::test::lit_world().save(arguments[1]) ? 0 : 1;
}
