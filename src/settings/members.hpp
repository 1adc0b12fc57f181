#pragma once

// Between a struct's members and `SettingValue`s.

#include <algorithm>
#include <filesystem>
#include <type_traits>

#include "talus/setting_field.hpp"

namespace talus {

template <class Owner>
struct SettingAccess {
    SettingValue (*get)(const Owner&);
    void (*set)(Owner&, const SettingValue&);
    bool is_optional = false;
};

namespace forms {

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
void append_member(SettingValue& value, const T& member) {
    if constexpr (Optional<T>) {
        if (member) append_member(value, *member);
    } else if constexpr (std::is_scalar_v<T>) {
        value.numbers[value.count++] = static_cast<double>(member);
    } else if constexpr (std::is_same_v<T, std::string>) {
        value.text = member;
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        value.text = member.string();
    } else if constexpr (requires { T::length(); }) {
        for (int axis = 0; axis < T::length(); ++axis) append_member(value, member[axis]);
    } else {
        const auto& [first, second] = member;
        append_member(value, first);
        append_member(value, second);
    }
}

SettingValue value_of(const auto&... members) {
    SettingValue value;
    (append_member(value, members), ...);
    return value;
}

/// Takes numbers from `next` on, and returns the index after them. The last stands for any that are missing.
template <class T>
std::size_t assign_member(T& member, const SettingValue& value, std::size_t next = 0) {
    if constexpr (Optional<T>) {
        member.reset();
        if (!value.empty()) next = assign_member(member.emplace(), value, next);
    } else if constexpr (std::is_scalar_v<T>) {
        const double number = value.numbers[std::min(next++, value.count - 1)];
        if constexpr (std::is_floating_point_v<T>) {
            member = number;
        } else {
            member = static_cast<T>(static_cast<std::int64_t>(std::min(number, 0x1p62)));
        }
    } else if constexpr (std::is_assignable_v<T&, std::string>) {
        member = value.text;
    } else if constexpr (requires { member[T::length() - 1]; }) {
        for (int axis = 0; axis < T::length(); ++axis) next = assign_member(member[axis], value, next);
    } else {
        auto& [first, second] = member;
        next = assign_member(second, value, assign_member(first, value, next));
    }
    return next;
}

/// The way to a member, or to a member of a member: `member<&Look::fog, &Fog::color>`.
template <auto... way>
struct Member {
    template <class Owner>
    constexpr operator SettingAccess<Owner>() const {
        return {[](const Owner& owner) { return value_of((owner.*....*way)); },
                [](Owner& owner, const SettingValue& value) { assign_member((owner.*....*way), value); },
                Optional<decltype((std::declval<Owner>().*....*way))>};
    }
};
template <auto... way>
inline constexpr Member<way...> member;

/// Two numbers that are kept apart, and written as one pair.
template <auto first, auto second, auto... way>
struct MemberPair {
    template <class Owner>
    constexpr operator SettingAccess<Owner>() const {
        return {
            [](const Owner& owner) { return value_of((owner.*....*way).*first, (owner.*....*way).*second); },
            [](Owner& owner, const SettingValue& value) {
                (owner.*....*way).*first = value.numbers[0];
                (owner.*....*way).*second = value.numbers[1];
            }};
    }
};
template <auto first, auto second, auto... way>
inline constexpr MemberPair<first, second, way...> member_pair;

}  // namespace forms
}  // namespace talus
