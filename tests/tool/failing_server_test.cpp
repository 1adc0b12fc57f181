#include <thread>

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/web_server.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

TEST(FailingServer, EndsEveryCommandAfterAFewRequests) {
    const ScratchFolder folder;
    WebServer server;
    must(make_world({1025, 513}, rough_hills(20)).save(server.file("a.talus")));
    std::string points;
    std::string rays;
    for (int x = 300; x < 1000; ++x) {
        points += std::to_string(x) + " 400\n";
        rays += std::to_string(x) + " 500 400 0 -1 0\n";
    }
    write_file(folder / "points.txt", points);
    write_file(folder / "rays.txt", rays);
    const std::string url = server.url("a.talus");
    for (const Arguments& command : std::vector<Arguments>{
#ifdef TALUS_WITH_RECAST
             {"path", url, "--from=300,400", "--to=900,450"},
             {"navmesh", url, "-o", "a.bin", "--region=300,300,900,500"},
#endif
             {"export", url, "-o", "a.tif"},
             {"export", url, "-o", "a.glb"},
             {"height", url, "points.txt"},
             {"raycast", url, "rays.txt"}}) {
        SCOPED_TRACE(command.front());
        // The first request opens the world. Each core may have one more under way when the first fails.
        server.restart(R"(if ($http_range !~ "=0-") { return 403; })");
        const ToolRun run = run_tool(command, {folder.path()});
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.err, testing::HasSubstr("denies access (HTTP 403)"));
        EXPECT_LE(server.requests().size(), 3 + std::thread::hardware_concurrency());
    }
}

}  // namespace
}  // namespace talus::test
