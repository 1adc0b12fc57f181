#include "talus/output_file.hpp"

#include <gmock/gmock.h>

#include "core/system_file.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Result<> write_text(OutputFile& file, std::string_view text) {
    return file.write(std::as_bytes(std::span(text)));
}

void replace_with(const fs::path& path, std::string_view text) {
    OutputFile file = must(OutputFile::create(path));
    must(write_text(file, text));
    must(file.commit());
}

class Output : public testing::Test {
protected:
    void SetUp() override { write_file(path, "older"); }

    ScratchFolder folder;
    fs::path path = folder / "out";
};

TEST_F(Output, ReplacesTheOlderFileOnlyOnCommit) {
    OutputFile file = must(OutputFile::create(path));
    must(write_text(file, "fewer"));
    must(file.seek(0));
    must(write_text(file, "n"));
    must(file.finish());
    EXPECT_EQ(read_file(path), "older");
    must(file.commit());
    EXPECT_EQ(read_file(path), "newer");
    EXPECT_THAT(folder.names(), ElementsAre("out"));
}

TEST_F(Output, LeavesNothingWhenAbandoned) {
    for (const fs::path& target : {path, folder / "new"}) {
        OutputFile file = must(OutputFile::create(target));
        must(write_text(file, "newer"));
    }
    EXPECT_EQ(read_file(path), "older");
    EXPECT_THAT(folder.names(), ElementsAre("out"));
}

TEST_F(Output, ReclaimsAHiddenNameOnlyOnceItsWriterIsGone) {
    // This is what a disk without nameless files gets.
    const fs::path hidden = folder / ".hidden";
    system_file::Handle writer = system_file::create_reclaiming(hidden);
    ASSERT_TRUE(writer);
    write_file(hidden, "unfinished");
    EXPECT_FALSE(system_file::create_reclaiming(hidden));
    EXPECT_EQ(read_file(hidden), "unfinished");
    writer.reset();
    EXPECT_TRUE(system_file::create_reclaiming(hidden));
    EXPECT_EQ(read_file(hidden), "");
}

TEST_F(Output, CannotBeCommittedAfterAFailedWrite) {
    {
        OutputFile file = must(OutputFile::create(path));
        const Result<> written = [&] {
            const FileSizeLimit limit(1000);
            return write_text(file, std::string(100'000, 'x'));
        }();
        EXPECT_THAT(error_of(written), HasSubstr("free some space"));
        EXPECT_THAT(error_of(file.commit()), HasSubstr("free some space"));
    }
    EXPECT_EQ(read_file(path), "older");
    EXPECT_THAT(folder.names(), ElementsAre("out"));
}

TEST_F(Output, KeepsTheOlderFilesPermissions) {
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(path, own);
    replace_with(path, "newer");
    EXPECT_EQ(fs::status(path).permissions(), own);
}

TEST_F(Output, CanBeOpenedByNameThoughItReplacesAReadOnlyFile) {
    fs::permissions(path, fs::perms::owner_read);
    OutputFile file = must(OutputFile::create(path));
    EXPECT_EQ(fs::status(file.temporary_path()).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    must(file.commit());
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read);
}

TEST_F(Output, AddsToAFileThatAStreamOfTheProcessLeadsTo) {
    // As a shell's >> and > open it.
    for (const auto& [mode, before] : {std::pair{"a", "older"}, {"w", ""}}) {
        const system_file::Handle stream(std::fopen(path.c_str(), mode));
        const fs::path link = folder / mode;
        fs::create_symlink("/dev/fd/" + std::to_string(fileno(stream.get())), link);
        replace_with(link, " one");
        replace_with(fs::read_symlink(link), " two");
        EXPECT_THAT(error_of(must(OutputFile::create(link)).seek(0)), HasSubstr("cannot write"));
        std::fputs(" three", stream.get());
        std::fflush(stream.get());
        EXPECT_EQ(read_file(path), std::string(before) + " one two three");
    }
}

TEST_F(Output, FollowsLinksEvenToAFileThatIsYetToBe) {
    for (const std::string name : {"out", "new"}) {
        const fs::path link = folder / ("link-to-" + name);
        fs::create_symlink(name, link);
        replace_with(link, "newer");
        EXPECT_TRUE(fs::is_symlink(link));
        EXPECT_EQ(read_file(folder / name), "newer");
    }
}

TEST_F(Output, ReportsAFullDevice) {
    if (!fs::is_character_file("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
    OutputFile file = must(OutputFile::create("/dev/full"));
    must(write_text(file, "still in the buffer"));
    EXPECT_THAT(error_of(file.commit()), HasSubstr("free some space"));
}

TEST_F(Output, RefusesPathsThatCannotBeFiles) {
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THAT(error_of(OutputFile::create("")), HasSubstr("give a file name"));
    EXPECT_THAT(error_of(OutputFile::create(folder / "absent/out")), HasSubstr("make its folder"));
    for (const fs::path& target : {folder.path(), path / "below", folder / "loop"})
        EXPECT_THAT(error_of(OutputFile::create(target)), HasSubstr("choose another path")) << target;
    EXPECT_THAT(folder.names(), ElementsAre("loop", "out"));
}

}  // namespace
}  // namespace talus::test
