#pragma once

// Settings that a host gives by name. They go before its structs, as flags go before a scene file.

#include <utility>
#include <vector>

#include "core/failure.hpp"
#include "settings/tables.hpp"

namespace talus::c {

bool is_look_setting(const char* name);

class NamedLook {
public:
    /// A null text takes the setting back. On failure nothing changes.
    void set(const char* name, const char* text);
    /// It allocates nothing.
    void apply_to(Look& look) const;

private:
    std::vector<std::pair<const SettingRow<Look>*, SettingValue>> values_;
};

/// The renderer's settings with one more or, for a null text, one fewer.
std::vector<Setting> with_setting(std::vector<Setting> named, const char* name, const char* text);
RenderSettings overridden(const RenderSettings& settings, std::span<const Setting> named);

/// All that a host has given a renderer or an offscreen. On failure nothing changes.
template <class Api>
struct GivenSettings {
    BasicRendererSettings<Api> in_structs;
    std::vector<Setting> named;

    void change(auto& renderer, const BasicRendererSettings<Api>& given) { take(renderer, {given, named}); }
    void set(auto& renderer, const char* name, const char* text) {
        take(renderer, {in_structs, with_setting(named, name, text)});
    }

private:
    void take(auto& renderer, GivenSettings next) {
        const RenderSettings all = overridden(settings_for<AnyApi>(next.in_structs), next.named);
        value_or_fail(renderer.change(settings_for(all, next.in_structs)));
        *this = std::move(next);
    }
};

}  // namespace talus::c
