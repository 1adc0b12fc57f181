#include <cmath>

#include "http/served_file.hpp"
#include "talus/url.hpp"

namespace talus::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using BadRequest = ServedFile;

TEST_F(BadRequest, AUrlIsRefusedWithoutBeingShown) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {server.url("a.talus?hush\r\nExtra: 1"), "line break"},
        {server.url("a.talus?hush") + '\0', "control character"},
        {server.url("a b.talus?hush"), "malformed"},
        {"http://ann:hush@127.0.0.1:port/a.talus", "malformed"},
        {"", "malformed"},
        {"file://" + server.file("a.talus").string(), "does not read file://"},
        {"s3" + server.url("a.talus?hush").substr(4), "does not read s3://"}};
    for (const auto& [url, cause] : cases)
        EXPECT_THAT(error_of(open_url(url)), AllOf(HasSubstr(cause), Not(HasSubstr("hush"))));
    EXPECT_TRUE(server.requests().empty());
}

TEST_F(BadRequest, ASettingIsRefusedByName) {
    const std::vector<std::pair<HttpSettings, std::string>> cases{
        {{.stall_timeout_s = 0}, "stall_timeout_s"},
        {{.stall_timeout_s = NAN}, "stall_timeout_s"},
        {{.first_byte_wait_s = -1}, "first_byte_wait_s"},
        {{.max_retry_after_s = NAN}, "max_retry_after_s"},
        {{.failure_pause_s = 4000}, "failure_pause_s"},
        {{.attempts = 0}, "attempts"},
        {{.retry_delay_s = -1}, "retry_delay_s"},
        {{.opening_bytes = 0}, "opening_bytes"},
        {{.headers = {{"Authorization", "hush\r\nExtra: 1"}}}, "Authorization holds a line break"},
        {{.headers = {{"Authorization: hush", ""}}}, "header's name"},
        {{.headers = {{"A\nB", "hush"}}}, "header's name"},
        {{.headers = {{"range", "bytes=0-"}}}, "Talus sets the HTTP header Range"}};
    for (const auto& [bad, cause] : cases) {
        settings = bad;
        EXPECT_THAT(refusal(), AllOf(HasSubstr(cause), Not(HasSubstr("hush"))));
    }
    EXPECT_TRUE(server.requests().empty());
}

TEST(Url, IsToldFromAPathAndNamedWithoutItsSecrets) {
    EXPECT_TRUE(is_url("HTTPS://host/a.talus"));
    for (const char* path : {"a.talus", "http:a.talus", "./http://a.talus", "c://a.talus", "://", ""})
        EXPECT_FALSE(is_url(path)) << path;
    EXPECT_EQ(file_name_of("https://ann:hush@host/maps/a.talus?key=b/c.png#d"), "a.talus");
    EXPECT_EQ(file_name_of("https://ann:hush@host?key=b/c"), "world");
    EXPECT_EQ(file_name_of("https://host/maps/"), "world");
    EXPECT_EQ(file_name_of("maps/why?.talus"), "why?.talus");
}

}  // namespace
}  // namespace talus::test
