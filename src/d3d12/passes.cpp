#include "d3d12/passes.hpp"

namespace talus::d3d12 {
namespace {

constexpr std::size_t counter_bytes = sizeof(shader::uint) * shader::counter_count;

/// A frame's passes differ in nothing but their code.
Variant frame_variant(const Technique& technique, Show show) {
    Variant variant = with_shading(selection_variant(technique), technique, show);
    variant.holed = mesh_variant(technique).holed;
    return variant;
}

}  // namespace

Passes::Passes(Commands& commands, const PipelineLibrary& library, FrameRecord& record)
    : commands_(commands),
      library_(library),
      record_(record),
      pipelines_(record.pipelines),
      technique_(record.pipelines.technique),
      targets_(*record.targets),
      constants_(frame_variant(technique_, pipelines_.show)) {
    ID3D12DescriptorHeap* heap = &targets_.descriptors.heap();
    commands_.SetDescriptorHeaps(1, &heap);
}

std::size_t Passes::staging_bytes(const ViewTargets& targets, const FramePlan& plan) {
    const ZeroedBytes zeroed(targets.technique, plan.tiles.size());
    return 2 * sizeof plan.constants + counter_bytes + std::span(plan.displacement_table).size_bytes() +
           std::span(plan.tiles).size_bytes() + plan.importance.size_bytes() +
           plan.reference_pages.size_bytes() + std::span(targets.unsent_indices).size_bytes() +
           zeroed.split_rows + zeroed.patch_notes + zeroed.budget;
}

void Passes::prepare(TilePools& pools, const FramePlan& plan) {
    record_.timer.start(commands_);
    pools.record_uploads(commands_, record_.staging);
    upload(plan);
    commands_.SetComputeRootSignature(&library_.root_signature());
    commands_.SetComputeRootDescriptorTable(table_parameter, gpu_start(targets_.descriptors.heap()));
    select(plan.constants);
    if (plan.drawing_constants) {
        transition(commands_, {&targets_.constants}, D3D12_RESOURCE_STATE_COPY_DEST);
        record_.staging.update(commands_, targets_.constants,
                               std::as_bytes(std::span(&*plan.drawing_constants, 1)));
        transition(commands_, {&targets_.constants}, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER);
    }
    draw_depth();
    shade(plan.drawn().shadows);
    commands_.CopyBufferRegion(record_.counters.get(), 0, targets_.counters.get(), 0, counter_bytes);
    record_.timer.finish(commands_);
}

void Passes::upload(const FramePlan& plan) {
    ViewTargets& to = targets_;
    Staging& staging = record_.staging;
    transition(commands_,
               {&to.constants, &to.displacement_table, &to.tiles, &to.importance_table, &to.reference_pages,
                &to.split_rows, &to.patch_notes, &to.counters, &to.indices},
               D3D12_RESOURCE_STATE_COPY_DEST);
    const auto counters = first_counters(technique_, technique_.mesh);
    staging.update(commands_, to.counters, std::as_bytes(std::span(counters)));
    staging.update(commands_, to.constants, std::as_bytes(std::span(&plan.constants, 1)));
    staging.update(commands_, to.displacement_table, std::as_bytes(std::span(plan.displacement_table)));
    staging.update(commands_, to.tiles, std::as_bytes(std::span(plan.tiles)));
    staging.update(commands_, to.importance_table, std::as_bytes(plan.importance));
    staging.update(commands_, to.reference_pages, std::as_bytes(plan.reference_pages));
    const std::vector<std::uint16_t> indices = std::exchange(to.unsent_indices, {});
    staging.update(commands_, to.indices, std::as_bytes(std::span(indices)));

    const ZeroedBytes zeroed(technique_, plan.tiles.size());
    staging.fill(commands_, to.split_rows, 0, zeroed.split_rows, {});
    staging.fill(commands_, to.patch_notes, 0, zeroed.patch_notes, {});
    staging.fill(commands_, to.counters, counter_bytes, zeroed.budget, {});
    transition(commands_, {&to.constants, &to.displacement_table},
               D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER);
    transition(commands_, {&to.tiles, &to.importance_table, &to.reference_pages}, readable);
    transition(commands_, {&to.indices}, D3D12_RESOURCE_STATE_INDEX_BUFFER);
    record_.timer.write(commands_, Timestamp::uploaded);
}

void Passes::select(const shader::ViewConstants& constants) {
    transition(commands_,
               {&targets_.split_rows, &targets_.patch_notes, &targets_.patch_list, &targets_.counters},
               D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
    run(selection_steps(technique_, constants), Timestamp::selected);
    run(budget_steps(technique_, constants), Timestamp::budgeted);
    transition(commands_, {&targets_.patch_list}, readable);
    transition(commands_, {&targets_.counters},
               readable | D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT | D3D12_RESOURCE_STATE_COPY_SOURCE);
}

void Passes::draw_depth() {
    Target::begin(commands_, nullptr, targets_.depth);
    start_drawing();
    draw_mesh(pipelines_.depth);
    commands_.OMSetRenderTargets(0, nullptr, FALSE, nullptr);
    transition(commands_, {&targets_.depth}, readable);
    record_.timer.write(commands_, Timestamp::depth_drawn);
}

void Passes::shade(const shader::ViewShadows& shadows) {
    transition(commands_, {&targets_.sky_table, &targets_.cascade_texels, &targets_.color},
               D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
    run(light_steps(technique_, pipelines_.show, shadows), Timestamp::lit);
    transition(commands_, {&targets_.sky_table, &targets_.cascade_texels}, readable);
    dispatch(pipelines_.shade, shading_groups(targets_.size_px));
    transition(commands_, {&targets_.color}, readable);
}

void Passes::run(const ComputeSteps& steps, Timestamp done) {
    if (steps.empty()) return;
    for (const ComputeStep& step : steps) {
        if (step.waits) wait_for_writes(commands_);
        dispatch(pipelines_.kernels[static_cast<std::size_t>(step.kernel)], step.groups);
    }
    record_.timer.write(commands_, done);
}

void Passes::dispatch(ID3D12PipelineState* pipeline, glm::ivec3 groups) {
    commands_.SetPipelineState(pipeline);
    commands_.SetComputeRoot32BitConstants(constants_parameter, root_constant_count, &constants_, 0);
    commands_.Dispatch(groups.x, groups.y, groups.z);
}

void Passes::start_drawing() {
    const glm::vec2 size_px = targets_.size_px;
    const D3D12_VIEWPORT viewport{0, 0, size_px.x, size_px.y, 0, 1};
    const D3D12_RECT scissor{0, 0, targets_.size_px.x, targets_.size_px.y};
    commands_.RSSetViewports(1, &viewport);
    commands_.RSSetScissorRects(1, &scissor);
    commands_.SetGraphicsRootSignature(&library_.root_signature());
    commands_.SetGraphicsRootDescriptorTable(table_parameter, gpu_start(targets_.descriptors.heap()));
    commands_.SetGraphicsRoot32BitConstants(constants_parameter, root_constant_count, &constants_, 0);
}

void Passes::draw_mesh(const MeshPipelines& pipelines) {
    const auto draw_list = [&](ID3D12PipelineState* pipeline, D3D_PRIMITIVE_TOPOLOGY topology,
                               shader::uint list) {
        commands_.SetPipelineState(pipeline);
        commands_.IASetPrimitiveTopology(topology);
        commands_.ExecuteIndirect(&library_.indirect_draw(), 1, targets_.counters.get(),
                                  list * sizeof(shader::uint), nullptr, 0);
        ++record_.statistics.draw_calls;
    };
    if (technique_.mesh == GroundMesh::chunks) {
        commands_.SetPipelineState(pipelines.ordinary);
        draw_chunks();
        return;
    }
    draw_list(pipelines.ordinary, D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST, shader::drawn_list);
    if (pipelines.sheer)
        draw_list(pipelines.sheer, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST, shader::slow_path_list);
}

void Passes::draw_chunks() {
    const D3D12_INDEX_BUFFER_VIEW indices{targets_.indices.get()->GetGPUVirtualAddress(),
                                          static_cast<UINT>(targets_.indices.size_bytes()),
                                          DXGI_FORMAT_R16_UINT};
    commands_.IASetIndexBuffer(&indices);
    commands_.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    for_each_chunk_draw(record_.chunks, [&](const ChunkDraw& draw) {
        // SV_InstanceID would leave out a draw's own first instance.
        commands_.SetGraphicsRoot32BitConstant(constants_parameter, draw.first_instance,
                                               offsetof(RootConstants, first_instance) / 4);
        commands_.DrawIndexedInstanced(draw.index_count, draw.instance_count, draw.first_index, 0, 0);
        ++record_.statistics.draw_calls;
    });
}

void Passes::draw_in_hosts_pass() {
    start_drawing();
    commands_.SetPipelineState(pipelines_.composite);
    commands_.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    commands_.DrawInstanced(3, 1, 0, 0);
    ++record_.statistics.draw_calls;
    if (pipelines_.overlay.ordinary) draw_mesh(pipelines_.overlay);
}

}  // namespace talus::d3d12
