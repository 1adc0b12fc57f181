#pragma once

#include "gpu/commands.hpp"
#include "gpu/upload_arena.hpp"

namespace talus::gpu {

/// One frame's work for the GPU, written down first and recorded later. So all that can fail is over before
/// the host's command buffer is touched, and the barriers can follow from what the commands read and write:
/// each shader's declarations say which that is. Whatever the order of the calls, it runs in this one:
///
///     uploads -> dispatches and passes of its own -> downloads -> the host's pass
///
/// It holds every resource that it uses until `release`, and keeps its memory from frame to frame.
class CommandList {
public:
    static constexpr int max_timers = 24;

    explicit CommandList(Device& device);

    /// Once the GPU has finished with it, or if it was never recorded: lets go of its resources.
    void release();
    /// The same, and starts another list.
    void reset();

    /// Names the commands that follow, for a debugger, and adds their time to a timer. The uploads count to
    /// the first group, and the downloads to the last one before the host's pass.
    void begin_group(const char* name, int timer);
    /// What follows goes into the host's pass: only viewports and draws.
    void enter_hosts_pass();

    /// Before the uploads: copies all of a resource to the start of one that is at least as large. A texture
    /// may differ only in its number of layers.
    void carry_over(Buffer& from, Buffer& to);
    void carry_over(Texture& from, Texture& to);

    // Uploads. Those of one list must not overlap.
    Staged stage(std::size_t size_bytes) { return staging_.take(size_bytes); }
    void upload(const BufferCopy& copy);
    void upload(Buffer& from, Texture& to, const TextureRegion& region);
    /// To the start of the buffer.
    void upload(Buffer& to, std::span<const std::byte> bytes);
    void clear(Buffer& buffer, std::size_t size_bytes);
    /// Only with `Capabilities::writes_inline`.
    void clear(Texture& texture);

    /// A download, which may also go to a buffer that the host's pass reads.
    void download(const BufferCopy& copy);
    void download(Buffer& from, const HostTexture& to, const TextureRegion& region);
    /// Leaves a resource ready for any shader that is recorded after this list.
    void expose(Resource& resource) { exposed_.push_back({&resource, access::shader_read}); }

    /// For each shader that names it, from the next `set_pipeline` on.
    void bind(std::string_view name, Binding binding);
    void bind(std::string_view name, Resource& resource) { bind(name, &resource); }
    /// Fails if it names anything that is not bound.
    void set_pipeline(const Pipeline& pipeline);
    /// After `set_pipeline`.
    template <class Constants>
    void push(const Constants& constants) {
        static_assert(sizeof constants <= max_push_bytes);
        commands_.emplace_back(command::Push{keep(std::as_bytes(std::span(&constants, 1)))});
    }

    /// Each is one `set_pipeline` and one dispatch, which waits for what it depends on.
    void dispatch(const Pipeline& pipeline, glm::ivec3 groups);
    void dispatch(const Pipeline& pipeline, const Indirect& arguments);
    template <class Constants>
    void dispatch(const Pipeline& pipeline, const Constants& constants, glm::ivec3 groups) {
        begin_dispatch(pipeline);
        push(constants);
        commands_.emplace_back(command::Dispatch{groups});
    }
    /// The next dispatch does not wait for the last, although both write the same resources.
    void overlap() { overlaps_ = true; }

    /// It sets the viewport to the whole of the targets.
    void begin_pass(const PassTargets& targets);
    void clear_depth(const Area& area) { commands_.emplace_back(command::ClearDepth{area}); }
    void set_viewport(const Area& area) { commands_.emplace_back(command::SetViewport{area}); }
    void draw(const Draw& draw);
    void draw(const Indirect& arguments);
    void end_pass() { commands_.emplace_back(command::EndPass{}); }

    /// The last call that can fail. It compiles any new pipelines, on these jobs if there are any. A list
    /// with the same bindings as its last keeps its descriptors, but for those of the host's textures.
    void close(const Jobs* jobs = nullptr);
    /// Outside the host's pass, and then inside it.
    void record(NativeCommands commands);
    void record_in_hosts_pass(NativeCommands commands);
    /// In place of that, where there is no host: with the pass itself, whose clears and resolve are timed
    /// too.
    void record_in_own_pass(NativeCommands commands, const PassTargets& targets);

    int draw_count() const { return draw_count_; }
    /// By timer, once the GPU has finished. Zeros on a queue with no timestamps.
    std::array<double, max_timers> times_ms() const;

private:
    /// Commands that need no barrier between them, and all that they use.
    struct Batch {
        std::vector<Use> uses;
        std::vector<Command> commands;
    };
    struct Group {
        const char* name;
        int timer;
        std::size_t first_command;
    };

    ByteRange keep(std::span<const std::byte> bytes);
    void hold(Resource& resource);
    void upload_initial_contents(Resource& resource);
    void add(Batch& batch, Resource& resource, Access access);
    void begin_step();
    void use(Resource& resource, Access access);
    void begin_dispatch(const Pipeline& pipeline);

    // In command_replay.cpp.
    void replay(const Batch& batch);
    void replay(std::span<const Command> commands);
    int replay_groups(std::size_t first, std::size_t end, int running_timer);
    void finish_recording(int running_timer, bool is_in_hosts_pass);
    void write_timestamp(int timer);

    Device& device_;
    std::unique_ptr<Encoder> encoder_;
    UploadArena staging_;
    std::uint64_t serial_ = 0;
    std::vector<std::shared_ptr<Resource>> held_;
    std::vector<std::byte> bytes_;

    Batch initial_;  // Before the uploads, which may write over a part of it.
    Batch carried_;  // Likewise.
    Batch uploads_;
    Batch downloads_;
    std::vector<Use> exposed_;  // They join the uses of the host's pass.
    std::vector<Command> commands_;
    std::vector<Group> groups_;
    std::size_t first_hosts_group_ = 0;
    int draw_count_ = 0;

    std::vector<Use> uses_;  // Of the steps of `commands_`: a dispatch, several that overlap, or a pass.
    std::uint64_t step_serial_ = 0;
    std::size_t step_command_ = 0;
    std::size_t first_hosts_use_ = 0;
    bool is_in_hosts_pass_ = false;
    bool overlaps_ = false;

    std::vector<Binding> bound_;  // By the name's id.
    std::vector<BindingSet> sets_;
    std::vector<Binding> set_bindings_;
    std::vector<std::uint64_t> signature_;  // Of the sets.
    std::vector<std::uint64_t> written_signature_;
    std::vector<SlotInSet> hosts_slots_;

    std::array<int, Encoder::max_timestamps> timers_{};  // Of the interval that ends at each timestamp.
    int timestamp_count_ = 0;
    int readable_timestamps_ = 0;
};

}  // namespace talus::gpu
