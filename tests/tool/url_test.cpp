#include <csignal>

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/web_server.hpp"
#include "terrain/stream/world_data.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

class UrlInput : public testing::Test {
protected:
    UrlInput() { must(make_world({600, 300}, rough_hills(100)).save(file)); }

    Arguments render(const std::string& input, const std::string& picture) const {
        return {"render", input, "-o", folder / picture, "--size", "96x64", "--eye=20,200,20"};
    }

    void expect_refusal(const std::string& input, const std::string& cause) const {
        const ToolRun run = run_tool(render(input, "never.png"));
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.err, testing::HasSubstr(cause));
        EXPECT_THAT(run.err, testing::Not(testing::HasSubstr("hush")));
        EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
        EXPECT_TRUE(folder.names().empty());
    }

    ScratchFolder folder;
    WebServer server;
    std::filesystem::path file = server.file("hills.talus");
    std::string url = server.url("hills.talus?signature=hush/a.toml");
};

TEST_F(UrlInput, IsDescribedFromOneRequestThatNoProxyDiverts) {
    const WebServer proxy;
    EXPECT_EQ(output_of({"info", url, "--json"},
                        {.environment = {"http_proxy=" + proxy.url(""), "no_proxy=", "NO_PROXY="}}),
              output_of({"info", file, "--json"}));
    EXPECT_EQ(server.requests().size(), 1);
    EXPECT_LT(server.body_bytes(), file_size(file) / 2);
    EXPECT_TRUE(proxy.requests().empty());
}

TEST_F(UrlInput, IsDrawnAsItsFileIsAlsoFromAScene) {
    write_file(folder / "scene.toml", "[terrain]\nfile = '" + url + "'\n");
    output_of(render(file, "file.png"));
    output_of(render(folder / "scene.toml", "url.png"));
    EXPECT_TRUE(read_file(folder / "url.png") == read_file(folder / "file.png"));
}

TEST_F(UrlInput, IsBakedToACopy) {
    output_of({"bake", url, "-o", folder / "copy.talus"});
    // Saved again, it no longer says which command wrote it.
    must(must(World::open(folder / "copy.talus")).save(folder / "copy.talus"));
    EXPECT_TRUE(read_file(folder / "copy.talus") == read_file(file));
}

TEST_F(UrlInput, StopsBakingAtASignalThoughTheServerTrickles) {
    // Fast enough not to count as a stall, and for the header, but minutes for the tiles.
    server.restart("limit_rate_after 70k; limit_rate 1k;");
    const ToolRun run = run_tool({"bake", url, "-o", "copy.talus"},
                                 {.folder = folder.path(), .signal_while_writing = SIGINT});
    EXPECT_EQ(run.status, 128 + SIGINT);
    EXPECT_TRUE(folder.names().empty());
    EXPECT_LT(server.body_bytes(), file_size(file));
}

TEST_F(UrlInput, DoesNotAimTheCameraAtATileThatIsCorrupt) {
    std::string bytes = read_file(file);
    bytes.at(must(World::open(file)).data().store().range_of({1}).begin + 5) ^= 1;
    write_file(file, bytes);
    // From here no frame needs the tile at the map's centre.
    const ToolRun run =
        run_tool({"render", url, "-o", folder / "never.png", "--size=96x64", "--eye=0,90000,0"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::HasSubstr("corrupt in tile 1,0 of level 0"));
}

TEST_F(UrlInput, EndsARenderWithTheCause) {
    expect_refusal(server.url("absent.talus?hush"), "no such file (HTTP 404)");
    write_file(server.file("map.png"), read_file(fixture("ramp16.png")));
    expect_refusal(server.url("map.png?hush"), "not a Talus world");
    server.restart("max_ranges 0;");
    expect_refusal(url, "ignores range requests");
    server.restart(R"(if ($http_range !~ "=0-") { return 403; })");
    expect_refusal(url, "denies access (HTTP 403)");
}

}  // namespace
}  // namespace talus::test
