#include <future>

#include "http/served_file.hpp"
#include "io/http/answer.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;
using BadServer = ServedFile;

TEST_F(BadServer, IsAskedAgainOnlyIfItsStatusMayPass) {
    server.restart(
        R"(location /401 { return 401; } location /403 { return 403; } location /404 { return 404; }
        location /429 { return 429; } location /500 { return 500; } location /501 { return 501; }
        location /503 { return 503; } location /520 { return 520; } location /524 { return 524; }
        location /204 { return 204; })");
    for (const auto& [status, attempts] : {std::pair("204", 1),
                                           {"401", 1},
                                           {"403", 1},
                                           {"404", 1},
                                           {"429", 3},
                                           {"500", 3},
                                           {"501", 1},
                                           {"503", 3},
                                           {"520", 3},
                                           {"524", 3}}) {
        const std::size_t before = server.requests().size();
        EXPECT_THAT(error_of(open_url(server.url(status), settings)),
                    HasSubstr(std::string("HTTP ") + status));
        EXPECT_EQ(server.requests().size() - before, attempts) << status;
    }
}

TEST_F(BadServer, IsWaitedForWhileItIsBusy) {
    server.restart("if (-f $document_root/busy) { return 503; }");
    write_file(server.file("busy"), "");
    settings.attempts = 100;
    auto opening = std::async(std::launch::async, [&] { return open(); });
    wait_until("it has refused twice", [&] { return server.requests().size() >= 2; });
    std::filesystem::remove(server.file("busy"));
    EXPECT_EQ(opening.get()->size_bytes(), content.size());
}

TEST_F(BadServer, CannotAskForAnEndlessDelay) {
    for (const std::string delay :
         {"86400", "20240101", "99999999999999999999", "'Fri, 01 Jan 2100 00:00:00 GMT'"}) {
        server.restart();
        const auto reader = open();
        server.restart("add_header Retry-After " + delay + " always; return 503;");
        for (int read = 0; read < 2; ++read)
            EXPECT_THAT(error_of(read_part(*reader, 5000, 10)), HasSubstr("asks for a wait of")) << delay;
        EXPECT_EQ(server.requests().size(), 1) << delay;
    }
}

TEST_F(BadServer, GetsTheWholeDelayThatItAsksFor) {
    server.restart("add_header Retry-After 1 always; return 429;");
    settings = {.stall_timeout_s = 0.2, .attempts = 2};
    const auto start = std::chrono::steady_clock::now();
    EXPECT_THAT(refusal(), HasSubstr("after 2 attempts"));
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));
}

TEST(RetryAfter, IsSecondsOrADateByTheServersClock) {
    const std::string date = "Sun, 06 Nov 1994 08:49:37 GMT";
    EXPECT_EQ(http::retry_delay_of("17", date), 17);
    for (const char* until :
         {"Sun, 06 Nov 1994 08:50:07 GMT", "Sunday, 06-Nov-94 08:50:07 GMT", "Sun Nov  6 08:50:07 1994"})
        EXPECT_EQ(http::retry_delay_of(until, date), 30) << until;
    for (const char* none : {"", "soon", "-5", "nan", "Sun, 06 Nov 1994 08:00:00 GMT"})
        EXPECT_EQ(http::retry_delay_of(none, date), 0) << none;
    EXPECT_EQ(http::retry_delay_of(date, ""), 0);
}

TEST_F(BadServer, ThatKeepsFailingIsLeftAloneForAWhile) {
    settings.failure_pause_s = 3600;
    for (const auto& [status, attempts] : {std::pair<std::string, int>("403", 1), {"503", 3}}) {
        server.restart();
        const auto reader = open();
        server.restart("return " + status + ";");
        for (int read = 0; read < 1000; ++read)
            ASSERT_THAT(error_of(read_part(*reader, 5000 + read, 10)), HasSubstr("HTTP " + status));
        EXPECT_EQ(server.requests().size(), 2 * attempts);
    }
    settings.failure_pause_s = 0.05;
    server.restart();
    const auto reader = open();
    server.restart("return 403;");
    for (int read = 0; read < 3; ++read) EXPECT_FALSE(read_part(*reader, 5000, 10));
    server.restart();
    wait_until("it is asked again", [&] { return read_part(*reader, 5000, 10).has_value(); });
}

TEST_F(BadServer, ThatIsSlowToStartIsWaitedFor) {
    settings = {.stall_timeout_s = 0.05, .attempts = 1, .opening_bytes = 100};
    EXPECT_GE(settings.first_byte_wait_s, 30);
    server.freeze();
    auto opening = std::async(std::launch::async, [&] { return refusal(); });
    EXPECT_EQ(opening.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
    server.thaw();
    EXPECT_EQ(opening.get(), "(no error)");
}

TEST_F(BadServer, ThatNamesAnEncodingIsRefusedOnlyIfThatCompresses) {
    // nginx leaves out a header with no value, so the first is a space.
    for (const std::string coding : {"' '", "aws-chunked", "'Identity, aws-chunked'", "UTF-8"}) {
        server.restart("add_header Content-Encoding " + coding + ";");
        EXPECT_EQ(must(read_part(*open(), 5000, 10)), content.substr(5000, 10)) << coding;
    }
    for (const std::string coding : {"'aws-chunked, GZIP'", "aws-chunked; add_header Content-Encoding br"}) {
        server.restart("add_header Content-Encoding " + coding + ";");
        EXPECT_THAT(refusal(), HasSubstr("compresses it")) << coding;
    }
}

TEST_F(BadServer, ThatWeakensItsTagHasTheSameFile) {
    const auto tag_with = [&](const std::string& tag) {
        server.restart("etag off; add_header ETag '" + tag + "';");
    };
    tag_with(R"("a")");
    const auto reader = open();
    tag_with(R"(W/"a")");
    EXPECT_EQ(must(read_part(*reader, 5000, 10)), content.substr(5000, 10));
    tag_with(R"(W/"b")");
    EXPECT_THAT(error_of(read_part(*reader, 5000, 10)), HasSubstr("has changed"));
}

TEST_F(BadServer, ThatIgnoresRangesIsLeftBeforeItSendsTheFile) {
    server.restart("max_ranges 0;");
    std::filesystem::resize_file(server.file("a.talus"), std::uint64_t{1} << 30);
    EXPECT_THAT(refusal(), HasSubstr("ignores range requests"));
    wait_until("nginx notices", [&] { return !server.requests().empty(); });
    EXPECT_EQ(server.requests().size(), 1);
    EXPECT_LT(server.body_bytes(), 32 << 20);  // What the sockets' buffers took.

    write_file(server.file("a.talus"), "small");
    EXPECT_THAT(refusal(), HasSubstr("ignores range requests"));
}

TEST_F(BadServer, ThatStartsToIgnoreRangesGivesNoWrongBytes) {
    const auto reader = open();
    server.restart("max_ranges 0; add_header Accept-Ranges bytes;");
    EXPECT_THAT(error_of(read_part(*reader, 5000, 10)), HasSubstr("ignores range requests"));
}

TEST_F(BadServer, ThatAnswersSomethingElseIsNamedForIt) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"return 206 abc;", "no Content-Range"},
        {"add_header Content-Range 'bytes 0-2/*'; return 206 abc;", "no Content-Range"},
        {"add_header Content-Range 'bytes 0-2/2'; return 206 abc;", "no Content-Range"},
        {"add_header Content-Range 'bytes 0-2/99999999999999999999'; return 206 abc;", "no Content-Range"},
        {"add_header Content-Range 'bytes 1-3/9'; return 206 abc;", "other bytes"},
        {"add_header Content-Range 'bytes 0-5/9'; return 206 abc;", "other bytes"},
        {"add_header Content-Range 'bytes 0-7/9'; return 206 abcdefgh;", "other bytes"},
        {"add_header Content-Encoding gzip;", "compresses it"},
        {"default_type text/html; return 200 '<p>Sign in</p>';", "a web page"},
        {"return 302 /a.talus;", "redirects too often"},
        {"return 302 file://$document_root/a.talus;", "protocol that is not allowed"},
        {"return 444;", "connection was lost, after 3 attempts"}};
    settings.opening_bytes = 6;
    for (const auto& [directives, cause] : cases) {
        server.restart(directives);
        EXPECT_THAT(refusal(), HasSubstr(cause)) << directives;
    }
}

TEST_F(BadServer, WithAnEmptyFileSaysSo) {
    write_file(server.file("a.talus"), "");
    EXPECT_THAT(refusal(), HasSubstr("is empty"));
}

TEST_F(BadServer, WhoseFileIsReplacedSaysSoWhateverStampsItSends) {
    const auto error_after_replacing = [&](std::size_t size_bytes) {
        const std::filesystem::path file = server.file("a.talus");
        write_file(file, content);
        const auto reader = open();
        write_file(file, noise(size_bytes, 2));
        last_write_time(file, last_write_time(file) + std::chrono::hours(1));
        return error_of(read_part(*reader, 5000, 10));
    };
    const auto changed = HasSubstr("has changed since it was opened");
    EXPECT_THAT(error_after_replacing(content.size()), changed);
    server.restart("etag off;");
    EXPECT_THAT(error_after_replacing(content.size()), changed);

    settings.compare_stamps = false;
    EXPECT_EQ(error_after_replacing(content.size()), "(no error)");
    for (const std::size_t size_bytes : {0, 100, 5005, 300'000})
        EXPECT_THAT(error_after_replacing(size_bytes), changed) << size_bytes;
}

TEST_F(BadServer, ThatStallsIsGivenUp) {
    settings.stall_timeout_s = 0.05;
    settings.first_byte_wait_s = 0.1;
    server.freeze();
    EXPECT_THAT(refusal(), HasSubstr("the server stalled, after 3 attempts"));
}

TEST_F(BadServer, ThatTricklesHasStalled) {
    server.restart("limit_rate 300;");
    settings = {.stall_timeout_s = 1.5, .attempts = 1, .opening_bytes = 100'000};
    EXPECT_THAT(refusal(), HasSubstr("the server stalled"));
}

TEST_F(BadServer, ThatIsSlowButSteadyHasNotStalled) {
    server.restart("limit_rate 50k; output_buffers 1 4k;");
    settings = {.stall_timeout_s = 2, .attempts = 1, .opening_bytes = content.size()};
    EXPECT_TRUE(must(read_part(*open(), 0, content.size())) == content);
}

TEST_F(BadServer, ThatDiesIsReportedAndUsedAgainWhenItReturns) {
    const auto reader = open();
    server.kill();
    EXPECT_THAT(error_of(read_part(*reader, 5000, 10)),
                HasSubstr("no connection could be made, after 3 attempts"));
    server.restart();
    EXPECT_EQ(must(read_part(*reader, 5000, 10)), content.substr(5000, 10));
}

TEST_F(BadServer, ThatDiesWithinAnAnswerGivesNoPartOfIt) {
    settings.attempts = 1;
    const auto reader = open();
    server.restart("limit_rate_after 20k; limit_rate 1k;");
    std::vector<std::byte> bytes(150'000);
    auto reading = std::async(std::launch::async, [&] { return reader->read(5000, bytes, {}); });
    EXPECT_EQ(reading.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
    server.kill();
    EXPECT_THAT(error_of(reading.get()), HasSubstr("connection"));
}

// Without the stop, these two would outlast CTest's time limit.
TEST_F(BadServer, ThatStallsDoesNotHoldAStoppedRead) {
    const auto reader = open();
    server.freeze();
    std::stop_source stop;
    auto reading =
        std::async(std::launch::async, [&] { return read_part(*reader, 5000, 10, stop.get_token()); });
    EXPECT_EQ(reading.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
    stop.request_stop();
    EXPECT_THAT(error_of(reading.get()), HasSubstr("was stopped"));
    server.thaw();
    EXPECT_EQ(must(read_part(*reader, 7000, 10)), content.substr(7000, 10));
}

TEST_F(BadServer, ThatAsksForADelayGetsItUntilAStop) {
    server.restart("add_header Retry-After 3000 always; return 429;");
    settings.max_retry_after_s = 3600;
    std::stop_source stop;
    auto opening = std::async(std::launch::async,
                              [&] { return open_url(server.url("a.talus"), settings, stop.get_token()); });
    wait_until("it has refused", [&] { return !server.requests().empty(); });
    EXPECT_EQ(opening.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    stop.request_stop();
    EXPECT_THAT(error_of(opening.get()), HasSubstr("was stopped"));
    EXPECT_EQ(server.requests().size(), 1);
}

}  // namespace
}  // namespace talus::test
