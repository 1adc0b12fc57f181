#include "terrain/stream/paint_claims.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "core/failure.hpp"

namespace talus {
namespace {

/// Whether two layers are the same but for their names. The built-in ones have no records.
bool look_alike(const AppearanceData& given, std::size_t layer, const AppearanceData& onto,
                std::size_t other_layer) {
    if (layer >= given.materials().layers.size() || other_layer >= onto.materials().layers.size())
        return false;
    const LayerRecord& own = given.materials().layers[layer];
    const LayerRecord& other = onto.materials().layers[other_layer];
    return own.style == other.style && own.mean_albedo == other.mean_albedo &&
           own.mean_height == other.mean_height;
}

/// For the claims to a name that is empty or shared, and so tells no layer by itself. `candidates` are the
/// layers of `onto` that have this name or a new one. Those that it gives a paint are taken out.
void match_layers(const std::string& name, std::vector<PaintClaim*> claims, std::vector<int>& candidates,
                  const AppearanceData& given, const AppearanceData& onto) {
    const std::vector<PaintName> layers = onto.paint_names();
    const auto is_shown = [](const PaintClaim* claim) { return claim->kind == PaintClaim::Kind::shown; };
    const auto are_alike = [&](const PaintClaim* claim, int layer) {
        return is_shown(claim) && look_alike(given, claim->channel - first_paint_channel, onto, layer);
    };
    const auto match = [&](PaintClaim* claim, int layer) {
        claim->name = layers[layer];
        std::erase(claims, claim);
        std::erase(candidates, layer);
    };
    for (PaintClaim* claim : std::vector(claims)) {
        std::vector<int> alike = candidates;
        std::erase_if(alike, [&](int layer) { return !are_alike(claim, layer); });
        const auto suits = [&](const PaintClaim* other) { return are_alike(other, alike.front()); };
        if (alike.size() == 1 && std::ranges::count_if(claims, suits) == 1) match(claim, alike.front());
    }

    // The rest go by their order. Where the new names make up just for the missing layers, they are those.
    std::vector<int> in_order = candidates;
    if (std::ranges::count_if(claims, is_shown) != std::ssize(in_order))
        std::erase_if(in_order, [&](int layer) { return layers[layer].name != name; });
    const auto count_in = [&](const std::vector<PaintName>& names) {
        return static_cast<int>(std::ranges::count(names, name, &PaintName::name));
    };
    const auto first_hidden_place = static_cast<int>(std::ranges::count_if(claims, is_shown));
    int shown_place = 0;
    for (PaintClaim* claim : std::vector(claims)) {
        const int place = is_shown(claim) ? shown_place++
                                          : first_hidden_place +
                                                std::max(claim->name.rank - count_in(given.paint_names()), 0);
        if (place < std::ssize(in_order))
            match(claim, in_order[place]);
        else
            claim->name.rank = count_in(layers) + place - static_cast<int>(in_order.size());
    }
}

void match_ambiguous_names(std::vector<PaintClaim>& claims, const AppearanceData& given,
                           const AppearanceData& onto) {
    const std::vector<PaintName> layers = onto.paint_names();
    std::set<std::string> ambiguous{""};
    for (const std::vector<PaintName>& names : {given.paint_names(), layers})
        for (const PaintName& own : names)
            if (own.rank > 0) ambiguous.insert(own.name);
    std::vector<int> newly_named;
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        const std::string& name = layers[layer].name;
        const auto has_it = [&](const PaintClaim& claim) { return claim.name.name == name; };
        if (!name.empty() && std::ranges::none_of(claims, has_it)) newly_named.push_back(layer);
    }

    const std::vector<PaintClaim> before = claims;
    for (const std::string& name : ambiguous) {
        std::vector<PaintClaim*> own;
        for (std::size_t i = 0; i < claims.size(); ++i)
            if (before[i].name.name == name && before[i].kind != PaintClaim::Kind::renamed)
                own.push_back(&claims[i]);
        if (own.empty()) continue;
        std::vector<int> candidates;
        for (int layer = 0; layer < std::ssize(layers); ++layer)
            if (layers[layer].name == name || std::ranges::count(newly_named, layer) > 0)
                candidates.push_back(layer);
        match_layers(name, std::move(own), candidates, given, onto);
        std::erase_if(newly_named, [&](int layer) { return std::ranges::count(candidates, layer) == 0; });
    }
}

}  // namespace

std::vector<PaintClaim> claims_of(const AppearanceData& given, const AppearanceData& onto,
                                  std::span<const LayerRename> renames) {
    using enum PaintClaim::Kind;
    std::vector<PaintClaim> claims;
    int channel = first_paint_channel;
    for (const PaintName& name : given.paint_names()) claims.push_back({channel++, name, shown});
    for (; given.paint().may_have_strays && channel < first_hidden_channel; ++channel)
        claims.push_back({channel, {"", channel - first_paint_channel}, hidden});
    channel = first_hidden_channel;
    for (const PaintName& name : given.paint().hidden) claims.push_back({channel++, name, hidden});

    for (const LayerRename& rename : renames) {
        if (rename.to.size() > max_layer_name_bytes)
            fail("a layer's name has {} bytes, and the limit is {}", rename.to.size(), max_layer_name_bytes);
        const auto claim = std::ranges::find_if(claims, [&](const PaintClaim& own) {
            return own.kind != renamed && own.name.name == rename.from;
        });
        if (claim != claims.end()) *claim = {claim->channel, {rename.to}, renamed};
    }
    match_ambiguous_names(claims, given, onto);
    std::ranges::sort(claims, {}, [](const PaintClaim& own) { return std::pair(own.kind, own.channel); });
    return claims;
}

}  // namespace talus
