#pragma once

// A record lists its numbers once, with their ranges, to a visitor. Checking, writing and reading all follow
// that list. Each number is stored as a double.

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <vector>

#include "core/failure.hpp"
#include "talus/appearance.hpp"

namespace talus {

/// A list's length, which reading sets.
template <class List>
void visit_length(const char* name, List& list, std::size_t most, auto& visit) {
    std::size_t length = list.size();
    visit(name, length, 0, static_cast<double>(most));
    if constexpr (!std::is_const_v<List>) list.resize(length);
}

void visit_layer_name(auto& name, auto& visit) {
    visit_length("length of a layer's name in bytes", name, max_layer_name_bytes, visit);
    for (auto& letter : name) visit.raw(letter);
}

struct RangeCheck {
    void operator()(const char* name, auto value, double low, double high) const {
        const auto number = static_cast<double>(value);
        if (!std::isgreaterequal(number, low) || number > high)
            fail("the {} is {}, and must be from {} to {}", name, number, low, high);
    }
    void raw(auto /*value*/) const {}
};

struct RecordWriter {
    std::vector<std::byte> bytes;

    void operator()(const char* name, auto value, double low, double high) {
        RangeCheck()(name, value, low, high);
        raw(static_cast<double>(value));
    }
    void raw(auto value) {
        for (const std::byte byte : std::bit_cast<std::array<std::byte, sizeof value>>(value))
            bytes.push_back(byte);
    }
};

struct RecordReader {
    std::span<const std::byte> rest;

    template <class Value>
    void operator()(const char* name, Value& value, double low, double high) {
        double number = 0;
        raw(number);
        RangeCheck()(name, number, low, high);
        value = static_cast<Value>(number);
    }
    void raw(auto& value) {
        if (rest.size() < sizeof value) fail("a record ends early");
        std::memcpy(&value, rest.data(), sizeof value);
        rest = rest.subspan(sizeof value);
    }
};

}  // namespace talus
