// Recording a list into the API's command buffers. Nothing here allocates or fails.
#include <utility>

#include "gpu/command_list.hpp"

namespace talus::gpu {
namespace {

constexpr int no_timer = -1;

struct Player {
    Encoder& encoder;
    std::span<const Use> uses;
    std::span<const BindingSet> sets;
    std::span<const std::byte> bytes;

    std::span<const std::byte> kept(ByteRange range) const {
        return bytes.subspan(range.offset_bytes, range.size_bytes);
    }

    void operator()(const command::Synchronise& step) const {
        encoder.synchronise(uses.subspan(step.first_use, step.use_count));
    }
    void operator()(const BufferCopy& copy) const { encoder.copy(copy); }
    void operator()(const command::CopyToTexture& copy) const {
        encoder.copy(*copy.from, *copy.to, copy.region);
    }
    void operator()(const command::CopyToHost& copy) const { encoder.copy(*copy.from, copy.to, copy.region); }
    void operator()(const command::CopyLayers& copy) const { encoder.copy(*copy.from, *copy.to); }
    void operator()(const command::Write& write) const { encoder.write(*write.to, kept(write.bytes)); }
    void operator()(const command::ClearBuffer& clear) const {
        encoder.clear(*clear.buffer, clear.size_bytes);
    }
    void operator()(const command::ClearTexture& clear) const { encoder.clear(*clear.texture); }
    void operator()(const PassTargets& targets) const { encoder.begin_pass(targets); }
    void operator()(const command::ClearDepth& clear) const { encoder.clear_depth(clear.area, 0); }
    void operator()(const command::SetViewport& viewport) const { encoder.set_viewport(viewport.area); }
    void operator()(const command::EndPass& /*end*/) const { encoder.end_pass(); }
    void operator()(const command::Bind& bind) const { encoder.bind(*sets[bind.set].pipeline, bind.set); }
    void operator()(const command::Push& push) const { encoder.push(kept(push.constants)); }
    void operator()(const command::Dispatch& dispatch) const { encoder.dispatch(dispatch.groups); }
    void operator()(const command::DispatchIndirect& dispatch) const { encoder.dispatch(dispatch.arguments); }
    void operator()(const Draw& draw) const { encoder.draw(draw); }
    void operator()(const command::DrawIndirect& draw) const { encoder.draw(draw.arguments); }
};

}  // namespace

void CommandList::replay(std::span<const Command> commands) {
    const Player player{*encoder_, uses_, sets_, bytes_};
    for (const Command& command : commands) std::visit(player, command);
}

void CommandList::replay(const Batch& batch) {
    encoder_->synchronise(batch.uses);
    replay(batch.commands);
}

void CommandList::write_timestamp(int timer) {
    if (timestamp_count_ == Encoder::max_timestamps) return;
    timers_[timestamp_count_] = timer;
    encoder_->write_timestamp(timestamp_count_++);
}

/// A timestamp drains the GPU, so groups that follow each other on one timer share theirs. Returns the
/// timer that is left running.
int CommandList::replay_groups(std::size_t first, std::size_t end, int running_timer) {
    for (std::size_t index = first; index < end; ++index) {
        const Group& group = groups_[index];
        const std::size_t end_command =
            index + 1 < groups_.size() ? groups_[index + 1].first_command : commands_.size();
        const bool has_uploads = index == 0;
        const bool has_downloads = index + 1 == first_hosts_group_;
        if (group.first_command == end_command && !has_uploads && !has_downloads) continue;

        if (running_timer != group.timer) write_timestamp(std::exchange(running_timer, group.timer));
        encoder_->begin_label(group.name);
        if (has_uploads) {
            replay(initial_);
            if (!carried_.commands.empty()) replay(carried_);
            replay(uploads_);
        }
        replay(std::span(commands_).subspan(group.first_command, end_command - group.first_command));
        if (has_downloads) {
            replay(downloads_);
            encoder_->synchronise(std::span(uses_).subspan(first_hosts_use_));
        }
        encoder_->end_label();
    }
    return running_timer;
}

void CommandList::finish_recording(int running_timer, bool is_in_hosts_pass) {
    write_timestamp(running_timer);
    readable_timestamps_ = encoder_->finish_timestamps(timestamp_count_, is_in_hosts_pass);
    encoder_->end_label();
}

void CommandList::record(NativeCommands commands) {
    encoder_->record_into(commands);
    encoder_->begin_label("Talus: prepare");
    encoder_->reset_timestamps();
    // The host may have read the last frame's images at any time until now.
    encoder_->note_reads(exposed_);
    finish_recording(replay_groups(0, first_hosts_group_, no_timer), false);
    for (const Use& filled : initial_.uses) filled.resource->initial_contents = std::vector<std::byte>();
}

void CommandList::record_in_hosts_pass(NativeCommands commands) {
    encoder_->record_into(commands);
    encoder_->begin_label("Talus: draw");
    // Barriers that other lists have recorded since `record` do not come after these reads.
    encoder_->note_reads(std::span(uses_).subspan(first_hosts_use_));
    finish_recording(replay_groups(first_hosts_group_, groups_.size(), no_timer), true);
}

void CommandList::record_in_own_pass(NativeCommands commands, const PassTargets& targets) {
    encoder_->record_into(commands);
    encoder_->begin_label("Talus: draw");
    write_timestamp(no_timer);
    encoder_->start_pass(targets);
    encoder_->note_reads(std::span(uses_).subspan(first_hosts_use_));
    const int timer = replay_groups(first_hosts_group_, groups_.size(), groups_[first_hosts_group_].timer);
    encoder_->end_pass();
    finish_recording(timer, false);
}

std::array<double, CommandList::max_timers> CommandList::times_ms() const {
    std::array<double, max_timers> times{};
    std::array<double, Encoder::max_timestamps> intervals{};
    const int count = readable_timestamps_ - 1;
    if (count < 1 || !encoder_->read_intervals(std::span(intervals).first(count))) return times;
    for (int index = 0; index < count; ++index)
        if (const int timer = timers_[index + 1]; timer != no_timer) times[timer] += intervals[index];
    return times;
}

}  // namespace talus::gpu
