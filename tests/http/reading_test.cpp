#include <future>

#include "http/served_file.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;
using HttpReading = ServedFile;

TEST_F(HttpReading, LearnsTheSizeFromOneRangedGet) {
    EXPECT_EQ(open()->size_bytes(), content.size());
    const std::vector<ServedRequest> requests = server.requests();
    ASSERT_EQ(requests.size(), 1);
    EXPECT_EQ(requests[0].method, "GET");
    EXPECT_EQ(requests[0].range, "bytes=0-999");
}

TEST_F(HttpReading, FetchesEachByteOnceOverOneConnection) {
    const auto reader = open();
    for (const auto& [offset, size] :
         {std::pair(0, 128), {900, 600}, {70'000, 100'000}, {199'999, 1}, {5000, 0}})
        EXPECT_TRUE(must(read_part(*reader, offset, size)) == content.substr(offset, size)) << offset;
    EXPECT_EQ(server.requests().size(), 4);
    EXPECT_EQ(server.body_bytes(), 1000 + 500 + 100'000 + 1);
    EXPECT_EQ(server.connection_count(), 1);
    EXPECT_THAT(error_of(read_part(*reader, 199'999, 2)), HasSubstr("which has 200000"));
}

TEST_F(HttpReading, ServesThreadsAtOnceWithAConnectionEach) {
    const auto reader = open();
    std::vector<std::future<void>> threads(4);
    for (int thread = 0; thread < 4; ++thread)
        threads[thread] = std::async(std::launch::async, [&, thread] {
            for (int offset = 1000 + thread; offset < 101'000; offset += 2000)
                EXPECT_TRUE(must(read_part(*reader, offset, 3000)) == content.substr(offset, 3000));
        });
    for (auto& thread : threads) thread.get();
    EXPECT_EQ(server.requests().size(), 1 + 4 * 50);
    EXPECT_LE(server.connection_count(), 4);
}

TEST_F(HttpReading, OpensAWorldInOneRequestAndFetchesOnlyTheTileAskedFor) {
    const World built = make_world({1025, 513}, rough_hills(300));
    must(built.save(server.file("hills.talus")));
    const World world = must(World::open(must(open_url(server.url("hills.talus")))));
    EXPECT_EQ(server.requests().size(), 1);
    EXPECT_EQ(world.height_at({10.5, 20.25}), built.height_at({10.5, 20.25}));
    EXPECT_EQ(server.requests().size(), 2);
    EXPECT_LT(server.body_bytes(), file_size(server.file("hills.talus")) / 4);
    EXPECT_TRUE(must(world.read_grid()).codes == must(built.read_grid()).codes);
}

TEST_F(HttpReading, StreamsNeighbouringTilesInFewRequestsAndOutlivesTheServer) {
    must(make_world({2049, 513}, rough_hills(300)).save(server.file("hills.talus")));
    const World world = must(World::open(must(open_url(server.url("hills.talus"), {.attempts = 1}))));
    const auto has_arrived = [&](int row) {
        std::vector<TileId> missing;
        for (int index = 8 * row; index < 8 * row + 8; ++index)
            if (!world.data().find({index})) missing.push_back({index});
        world.data().request_tiles(this, Urgency::now, missing);
        return missing.empty();
    };
    wait_until("a row of tiles is there", [&] { return has_arrived(0); });
    EXPECT_LE(server.requests().size(), 1 + 2);

    server.kill();
    wait_until("a tile fails", [&] { return has_arrived(1) || world.load_statistics().failures > 0; });
    EXPECT_THAT(world.load_statistics().last_failure.value_or(Error()).message, HasSubstr("connection"));
    server.restart();
    wait_until("it is tried again", [&] { return has_arrived(1); });
}

TEST_F(HttpReading, TakesAFileThatTheFirstRangeCovers) {
    write_file(server.file("a.talus"), "small");
    EXPECT_EQ(must(read_part(*open(), 0, 5)), "small");
    server.restart("max_ranges 0; add_header Accept-Ranges bytes;");
    EXPECT_EQ(must(read_part(*open(), 0, 5)), "small");
    EXPECT_EQ(server.requests().at(0).status, 200);
}

TEST_F(HttpReading, AsksForTheRestOfARangeThatCameInPart) {
    server.restart(R"(location / {
        if ($http_range ~ "=0-") { add_header Content-Range "bytes 0-1/6"; return 206 ab; }
        if ($http_range = "bytes=2-5") { add_header Content-Range "bytes 2-3/6"; return 206 cd; }
        if ($http_range = "bytes=4-5") { add_header Content-Range "bytes 4-5/6"; return 206 ef; }
    })");
    EXPECT_EQ(must(read_part(*open(), 1, 5)), "bcdef");
}

TEST_F(HttpReading, ReconnectsUnnoticedWhenTheServerClosesAnIdleConnection) {
    settings.attempts = 1;
    const auto reader = open();
    server.restart();
    EXPECT_EQ(must(read_part(*reader, 5000, 10)), content.substr(5000, 10));
}

TEST_F(HttpReading, AsksForNoCompression) {
    server.restart(R"(if ($http_accept_encoding != identity) { return 400; })");
    EXPECT_EQ(refusal(), "(no error)");
}

TEST_F(HttpReading, FollowsRedirectsAndKeepsAuthorisationFromOtherServers) {
    const WebServer store({R"(if ($http_authorization) { return 400; })"});
    write_file(store.file("b.talus"), content);
    server.restart(R"(if ($http_authorization != "Bearer key") { return 401; } return 302 )" +
                   store.url("b.talus;"));
    EXPECT_THAT(refusal(), HasSubstr("denies access (HTTP 401)"));
    settings.headers = {{"Authorization", "Bearer key"}};
    EXPECT_EQ(must(read_part(*open(), 5000, 10)), content.substr(5000, 10));
    EXPECT_EQ(store.connection_count(), 1);
}

TEST_F(HttpReading, SendsThePasswordAndTheQueryButNeverShowsThem) {
    write_file(server.file("users"), "ann:{PLAIN}hush\n");
    server.restart("auth_basic worlds; auth_basic_user_file root/users;");
    const std::string url = server.url("a.talus?signature=a%2Fb#part").insert(7, "ann:hush@");
    const auto reader = must(open_url(url, settings));
    EXPECT_EQ(server.requests().at(0).target, "/a.talus?signature=a%2Fb");
    EXPECT_EQ(reader->name(), server.url("a.talus"));
    std::filesystem::remove(server.file("a.talus"));
    EXPECT_EQ(
        error_of(read_part(*reader, 5000, 10)),
        "cannot read '" + server.url("a.talus") + "': the server has no such file (HTTP 404); check the URL");
}

TEST_F(HttpReading, ChecksCertificatesAndNeverLeavesHttps) {
    const WebServer secure({"location /plain { return 302 " + server.url("a.talus; }"), true});
    write_file(secure.file("a.talus"), content);
    EXPECT_THAT(error_of(open_url(secure.url("a.talus"), settings)), HasSubstr("certificate is not trusted"));

    settings.authorities_file = secure.certificate();
    EXPECT_EQ(must(read_part(*must(open_url(secure.url("a.talus"), settings)), 5000, 10)),
              content.substr(5000, 10));
    EXPECT_THAT(error_of(open_url(secure.url("plain"), settings)), HasSubstr("protocol that is not allowed"));
    EXPECT_TRUE(server.requests().empty());
}

}  // namespace
}  // namespace talus::test
