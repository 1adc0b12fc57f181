#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/failure.hpp"
#include "terrain/format/file_format.hpp"

namespace talus {

/// Data of a world as a whole, in a file or in memory. Any thread may call it.
class AttachmentSource {
public:
    virtual ~AttachmentSource() = default;

    /// For messages.
    virtual std::string name() const = 0;
    /// In rising order.
    virtual std::vector<file_format::AttachmentKey> attachment_keys() const = 0;
    /// Nothing if there is none of that key. Fails if it is corrupt.
    virtual std::optional<std::vector<std::byte>> read_attachment(file_format::AttachmentKey key,
                                                                  const std::stop_token& stop) const = 0;
};

/// `file` is a `Reader` or an `AttachmentSource`.
[[noreturn]] void fail_corrupt(const auto& file, const std::string& part) {
    fail("'{}' is corrupt in {}; copy or bake it again", file.name(), part);
}

/// Blames a part of the file for a record that `decode` refuses.
void decode_part(const AttachmentSource& file, const std::string& part, const auto& decode) {
    const Result<> decoded = guarded(decode);
    if (!decoded && decoded.error().kind != ErrorKind::other) throw Failure(decoded.error());
    if (!decoded) fail_corrupt(file, part + ", where " + decoded.error().message);
}

class MemoryAttachments : public AttachmentSource {
public:
    std::string name() const override { return "the appearance in memory"; }

    std::vector<file_format::AttachmentKey> attachment_keys() const override {
        std::vector<file_format::AttachmentKey> keys;
        keys.reserve(bytes.size());
        for (const auto& entry : bytes) keys.push_back(entry.first);
        return keys;
    }

    std::optional<std::vector<std::byte>> read_attachment(file_format::AttachmentKey key,
                                                          const std::stop_token& /*stop*/) const override {
        const auto found = bytes.find(key);
        return found != bytes.end() ? std::optional(found->second) : std::nullopt;
    }

    std::map<file_format::AttachmentKey, std::vector<std::byte>> bytes;
};

}  // namespace talus
