// Writing a list down. command_replay.cpp records it.
#include "gpu/command_list.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/failure.hpp"

namespace talus::gpu {
namespace {

/// Vulkan's limit for bytes that travel in the command buffer.
constexpr std::size_t max_inline_bytes = 65'536;

Access access_of(const Slot& slot, const Pipeline& pipeline) {
    if (slot.kind == SlotKind::written_buffer || slot.kind == SlotKind::written_texture)
        return access::compute_write;
    return pipeline.description.compute ? access::compute_read : access::draw_read;
}

bool fits(const Binding& binding, SlotKind kind) {
    if (std::holds_alternative<Sampler>(binding)) return kind == SlotKind::sampler;
    if (std::holds_alternative<HostTexture>(binding))
        return kind == SlotKind::texture || kind == SlotKind::written_texture;
    const auto* resource = std::get_if<Resource*>(&binding);
    if (!resource || kind == SlotKind::sampler) return false;
    const TextureDescription* texture = (*resource)->as_texture();
    if (kind == SlotKind::written_texture) return texture != nullptr && texture->kind == TextureKind::storage;
    return (texture != nullptr) == (kind == SlotKind::texture);
}

}  // namespace

CommandList::CommandList(Device& device)
    : device_(device), encoder_(device.create_encoder()), staging_(device), serial_(device.next_serial()) {}

void CommandList::release() {
    held_.clear();
    staging_.reset();
}

void CommandList::reset() {
    release();
    serial_ = device_.next_serial();
    for (Batch* batch : {&initial_, &carried_, &uploads_, &downloads_}) {
        batch->uses.clear();
        batch->commands.clear();
    }
    [](auto&... lists) { (lists.clear(), ...); }(bytes_, exposed_, commands_, groups_, uses_, bound_, sets_,
                                                 set_bindings_, signature_, hosts_slots_);
    draw_count_ = timestamp_count_ = readable_timestamps_ = 0;
    is_in_hosts_pass_ = overlaps_ = false;
}

void CommandList::begin_group(const char* name, int timer) {
    groups_.push_back({name, timer, commands_.size()});
}

void CommandList::enter_hosts_pass() {
    // If the last step leaves the downloads alone, its barrier serves them too, and they need not wait for
    // it.
    const auto is_in_step = [&](const Use& download) {
        return download.resource->last_step_ == step_serial_;
    };
    if (!uses_.empty() && std::ranges::none_of(downloads_.uses, is_in_step))
        for (const auto& [resource, access] : downloads_.uses)
            if (access == access::copy_read) use(*resource, access);
    first_hosts_group_ = groups_.size();
    first_hosts_use_ = uses_.size();
    step_serial_ = device_.next_serial();
    is_in_hosts_pass_ = true;
}

ByteRange CommandList::keep(std::span<const std::byte> bytes) {
    // Encoders read them as words.
    const std::size_t offset_bytes = aligned(bytes_.size(), sizeof(std::uint32_t));
    const ByteRange range{offset_bytes, aligned(bytes.size(), sizeof(std::uint32_t))};
    bytes_.resize(offset_bytes + range.size_bytes);
    std::memcpy(&bytes_[offset_bytes], bytes.data(), bytes.size());
    return range;
}

void CommandList::hold(Resource& resource) {
    if (resource.last_list_ == serial_) return;
    held_.push_back(resource.shared_from_this());
    resource.last_list_ = serial_;
    if (resource.identity_ == 0) resource.identity_ = device_.next_serial();
}

void CommandList::upload_initial_contents(Resource& resource) {
    initial_.uses.push_back({&resource, access::copy_write});
    const std::byte* next = resource.initial_contents.data();
    const TextureDescription* texture = resource.as_texture();
    if (!texture) {
        const std::size_t size_bytes = resource.initial_contents.size();
        const Staged staged = stage(size_bytes);
        std::memcpy(staged.bytes, next, size_bytes);
        initial_.commands.emplace_back(
            BufferCopy{staged.buffer, staged.offset_bytes, static_cast<Buffer*>(&resource), 0, size_bytes});
        return;
    }
    for (int layer = 0; layer < texture->layer_count(); ++layer) {
        for (int level = 0; level < texture->mip_levels; ++level) {
            const Footprint packed(texture->format, texture->size_at(level));
            const std::size_t row_bytes =
                aligned(packed.row_bytes, device_.capabilities().row_alignment_bytes);
            const Staged staged = stage(row_bytes * packed.rows);
            copy_rows(next, packed.row_bytes, packed.rows, staged.bytes, row_bytes);
            next += packed.size_bytes();
            initial_.commands.emplace_back(command::CopyToTexture{
                staged.buffer,
                static_cast<Texture*>(&resource),
                {staged.offset_bytes, row_bytes, texture->size_at(level), {0, 0}, layer, level}});
        }
    }
}

void CommandList::add(Batch& batch, Resource& resource, Access access) {
    hold(resource);
    if (std::ranges::find(batch.uses, &resource, &Use::resource) == batch.uses.end())
        batch.uses.push_back({&resource, access});
}

void CommandList::carry_over(Buffer& from, Buffer& to) {
    add(carried_, from, access::copy_read);
    add(carried_, to, access::copy_write);
    carried_.commands.emplace_back(BufferCopy{&from, 0, &to, 0, from.size_bytes()});
}

void CommandList::carry_over(Texture& from, Texture& to) {
    add(carried_, from, access::copy_read);
    add(carried_, to, access::copy_write);
    carried_.commands.emplace_back(command::CopyLayers{&from, &to});
}

void CommandList::upload(const BufferCopy& copy) {
    add(uploads_, *copy.to, access::copy_write);
    uploads_.commands.emplace_back(copy);
}

void CommandList::upload(Buffer& from, Texture& to, const TextureRegion& region) {
    add(uploads_, to, access::copy_write);
    uploads_.commands.emplace_back(command::CopyToTexture{&from, &to, region});
}

void CommandList::upload(Buffer& to, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    if (device_.capabilities().writes_inline && bytes.size() <= max_inline_bytes) {
        add(uploads_, to, access::copy_write);
        uploads_.commands.emplace_back(command::Write{&to, keep(bytes)});
        return;
    }
    const Staged staged = stage(bytes.size());
    std::ranges::copy(bytes, staged.bytes);
    upload({staged.buffer, staged.offset_bytes, &to, 0, bytes.size()});
}

void CommandList::clear(Buffer& buffer, std::size_t size_bytes) {
    if (size_bytes == 0) return;
    if (device_.capabilities().writes_inline) {
        add(uploads_, buffer, access::copy_write);
        uploads_.commands.emplace_back(command::ClearBuffer{&buffer, size_bytes});
        return;
    }
    const Staged staged = stage(size_bytes);
    std::memset(staged.bytes, 0, size_bytes);
    upload({staged.buffer, staged.offset_bytes, &buffer, 0, size_bytes});
}

void CommandList::clear(Texture& texture) {
    add(uploads_, texture, access::copy_write);
    uploads_.commands.emplace_back(command::ClearTexture{&texture});
}

void CommandList::download(const BufferCopy& copy) {
    add(downloads_, *copy.from, access::copy_read);
    add(downloads_, *copy.to, access::copy_write);
    downloads_.commands.emplace_back(copy);
    if (copy.to->kind() == BufferKind::readback) exposed_.push_back({copy.to, access::cpu_read});
}

void CommandList::download(Buffer& from, const HostTexture& to, const TextureRegion& region) {
    add(downloads_, from, access::copy_read);
    downloads_.commands.emplace_back(command::CopyToHost{&from, to, region});
}

void CommandList::bind(std::string_view name, Binding binding) {
    const std::size_t id = device_.name_id(name);
    if (id >= bound_.size()) bound_.resize(device_.name_count());
    bound_[id] = binding;
}

void CommandList::begin_step() {
    step_serial_ = device_.next_serial();
    step_command_ = commands_.size();
    commands_.emplace_back(command::Synchronise{uses_.size(), 0});
}

void CommandList::use(Resource& resource, Access access) {
    hold(resource);
    if (resource.last_step_ != step_serial_) {
        uses_.push_back({&resource, 0});
        resource.last_step_ = step_serial_;
        resource.place_in_step_ = uses_.size() - 1;
        if (!is_in_hosts_pass_) ++std::get<command::Synchronise>(commands_[step_command_]).use_count;
    }
    uses_[resource.place_in_step_].access |= access;
}

void CommandList::set_pipeline(const Pipeline& pipeline) {
    bound_.resize(device_.name_count());
    commands_.emplace_back(command::Bind{sets_.size()});
    sets_.push_back({&pipeline, set_bindings_.size()});
    signature_.push_back(reinterpret_cast<std::uintptr_t>(&pipeline));
    for (const Slot& slot : pipeline.slots) {
        const Binding& binding = set_bindings_.emplace_back(bound_[slot.name_id]);
        if (!fits(binding, slot.kind))
            fail("a shader names '{}', but no pass has bound one of its kind", slot.name);
        if (Resource* const* resource = std::get_if<Resource*>(&binding)) {
            use(**resource, access_of(slot, pipeline));
            signature_.push_back((*resource)->identity_);
        } else if (const auto* sampler = std::get_if<Sampler>(&binding)) {
            signature_.push_back(sampler->index());
        } else {
            signature_.push_back(0);
            hosts_slots_.push_back(
                {sets_.size() - 1, static_cast<std::size_t>(&slot - pipeline.slots.data())});
        }
    }
}

void CommandList::begin_dispatch(const Pipeline& pipeline) {
    if (!std::exchange(overlaps_, false)) begin_step();
    set_pipeline(pipeline);
}

void CommandList::dispatch(const Pipeline& pipeline, glm::ivec3 groups) {
    begin_dispatch(pipeline);
    commands_.emplace_back(command::Dispatch{groups});
}

void CommandList::dispatch(const Pipeline& pipeline, const Indirect& arguments) {
    begin_dispatch(pipeline);
    use(*arguments.buffer, access::arguments);
    commands_.emplace_back(command::DispatchIndirect{arguments});
}

void CommandList::begin_pass(const PassTargets& targets) {
    begin_step();
    for (Texture* color : {targets.color, targets.resolved})
        if (color) use(*color, access::color_target);
    use(*targets.depth, access::depth_target);
    commands_.emplace_back(targets);
    set_viewport({targets.depth->description().size});
}

void CommandList::draw(const Draw& draw) {
    if (draw.indices) use(*draw.indices, access::indices);
    commands_.emplace_back(draw);
    ++draw_count_;
}

void CommandList::draw(const Indirect& arguments) {
    use(*arguments.buffer, access::arguments);
    if (arguments.indices) use(*arguments.indices, access::indices);
    commands_.emplace_back(command::DrawIndirect{arguments});
    ++draw_count_;
}

void CommandList::close(const Jobs* jobs) {
    device_.compile_pipelines(jobs);
    if (!is_in_hosts_pass_) enter_hosts_pass();
    for (const Use& exposed : exposed_) use(*exposed.resource, exposed.access);
    for (const std::shared_ptr<Resource>& resource : held_)
        if (!resource->initial_contents.empty()) upload_initial_contents(*resource);
    if (signature_ == written_signature_) {
        // The host may have destroyed its last texture, and got the same handle for this one.
        for (const auto& [set, slot] : hosts_slots_)
            encoder_->rewrite_descriptor(*sets_[set].pipeline, {set, slot},
                                         set_bindings_[sets_[set].first_binding + slot]);
        return;
    }
    written_signature_.clear();
    encoder_->write_descriptors(sets_, set_bindings_);
    written_signature_ = signature_;
}

}  // namespace talus::gpu
