#include "contender.hpp"
#include "core/failure.hpp"

namespace talus::compare {

std::unique_ptr<Contender> make_ogre(const World& /*world*/, const ContenderSettings& /*settings*/) {
    fail("this build has no Ogre; install libogre-1.12-dev and configure with TALUS_WITH_OGRE on");
}

}  // namespace talus::compare
