#include "render/spirv_bounds.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace talus::test {
namespace {

using Word = std::uint32_t;
using Words = std::vector<Word>;
using Instruction = std::span<const Word>;

// The numbers are those of the SPIR-V specification.
enum class Op : std::uint16_t {  // NOLINT(performance-enum-size): other opcodes are cast to it too.
    name = 5,
    member_name = 6,
    type_bool = 20,
    type_int = 21,
    type_array = 28,
    type_runtime_array = 29,
    type_struct = 30,
    type_pointer = 32,
    constant = 43,
    function = 54,
    variable = 59,
    load = 61,
    store = 62,
    access_chain = 65,
    array_length = 68,
    decorate = 71,
    member_decorate = 72,
    select = 169,
    u_less_than = 176,
    kill = 252,
    return_void = 253,
};
constexpr Word header_words = 5;
constexpr Word private_class = 6;
constexpr Word storage_buffer_class = 12;
constexpr Word block_decoration = 2;
constexpr Word stride_decoration = 6;
constexpr Word binding_decoration = 33;
constexpr Word set_decoration = 34;
constexpr Word offset_decoration = 35;

Op op_of(Instruction instruction) {
    return static_cast<Op>(instruction[0] & 0xffff);
}

void emit(Words& to, Op op, std::initializer_list<Word> operands) {
    to.push_back(static_cast<Word>(operands.size() + 1) << 16 | static_cast<Word>(op));
    to.insert(to.end(), operands);
}

/// It takes what glslang makes of HLSL, in which every function is inlined.
class BoundsChecker {
public:
    BoundsChecker(Word id_bound, std::vector<std::string>& names) : next_id_(id_bound), names_(names) {}

    void take(Instruction instruction) {
        const Op op = op_of(instruction);
        if (op == Op::decorate || op == Op::member_decorate) section_ = &declarations_;
        if (op == Op::function && section_ != &code_) declare_report();
        note(instruction);
        if (op == Op::access_chain) check(instruction);
        if (op == Op::return_void || op == Op::kill) report();
        section_->insert(section_->end(), instruction.begin(), instruction.end());
    }

    Words finish(std::span<const Word> header) const {
        Words whole(header.begin(), header.end());
        whole[3] = next_id_;
        for (const Words* section : {&preamble_, &declarations_, &code_})
            whole.insert(whole.end(), section->begin(), section->end());
        return whole;
    }

private:
    void note(Instruction instruction) {
        const Op op = op_of(instruction);
        const auto text_at = [&](std::size_t word) {
            return reinterpret_cast<const char*>(&instruction[word]);
        };
        if (op == Op::name) labels_[{instruction[1], -1}] = text_at(2);
        if (op == Op::member_name) labels_[{instruction[1], instruction[2]}] = text_at(3);
        if (op >= Op::type_bool && op <= Op::type_pointer) definitions_[instruction[1]] = instruction;
        if (op == Op::constant || op == Op::variable || op == Op::access_chain)
            definitions_[instruction[2]] = instruction;
        if (op == Op::type_bool) bool_ = instruction[1];
        if (op == Op::type_int && instruction[2] == 32 && instruction[3] == 0) uint_ = instruction[1];
    }

    Word declare(Op type, std::initializer_list<Word> operands) {
        emit(declarations_, type, {next_id_});
        declarations_[declarations_.size() - 2] += static_cast<Word>(operands.size()) << 16;
        declarations_.insert(declarations_.end(), operands);
        return next_id_++;
    }

    Word constant(Word value) {
        emit(declarations_, Op::constant, {uint_, next_id_, value});
        return next_id_++;
    }

    void declare_report() {
        section_ = &code_;
        if (bool_ == 0) bool_ = declare(Op::type_bool, {});
        if (uint_ == 0) uint_ = declare(Op::type_int, {32, 0});
        const Word words = declare(Op::type_runtime_array, {uint_});
        const Word block = declare(Op::type_struct, {words});
        const Word block_pointer = declare(Op::type_pointer, {storage_buffer_class, block});
        const Word private_pointer = declare(Op::type_pointer, {private_class, uint_});
        word_pointer_ = declare(Op::type_pointer, {storage_buffer_class, uint_});
        zero_ = constant(0);
        report_ = next_id_++;
        overrun_ = next_id_++;
        emit(declarations_, Op::variable, {block_pointer, report_, storage_buffer_class});
        emit(declarations_, Op::variable, {private_pointer, overrun_, private_class, zero_});
        emit(preamble_, Op::decorate, {words, stride_decoration, 4});
        emit(preamble_, Op::decorate, {block, block_decoration});
        emit(preamble_, Op::member_decorate, {block, 0, offset_decoration, 0});
        emit(preamble_, Op::decorate, {report_, set_decoration, 0});
        emit(preamble_, Op::decorate, {report_, binding_decoration, report_binding});
    }

    /// Follows the chain's indices through the types that they lead to.
    void check(Instruction chain) {
        const Word base = chain[3];
        std::string name = labels_[{base, -1}];
        Word type = definitions_.at(definitions_.at(base)[1])[3];
        for (const Word index : chain.subspan(4)) {
            const Instruction definition = definitions_.at(type);
            if (op_of(definition) == Op::type_struct) {
                const Word member = definitions_.at(index)[3];
                if (name.empty()) name = labels_[{type, member}];
                type = definition[2 + member];
                continue;
            }
            if (op_of(definition) == Op::type_array) {
                compare(index, definition[3], name);
            } else if (op_of(definition) == Op::type_runtime_array) {
                const Word length = next_id_++;
                emit(code_, Op::array_length, {uint_, length, base, 0});
                compare(index, length, name);
            }
            type = definition[2];
        }
    }

    /// With no branch, so that the shader's blocks stay as they are.
    void compare(Word index, Word length, const std::string& name) {
        const auto number = static_cast<Word>(std::ranges::find(names_, name) - names_.begin());
        if (number == names_.size()) names_.push_back(name);
        const Word is_within = next_id_++;
        const Word before = next_id_++;
        const Word after = next_id_++;
        emit(code_, Op::u_less_than, {bool_, is_within, index, length});
        emit(code_, Op::load, {uint_, before, overrun_});
        emit(code_, Op::select, {uint_, after, is_within, before, constant(number + 1)});
        emit(code_, Op::store, {overrun_, after});
    }

    void report() {
        const Word number = next_id_++;
        const Word pointer = next_id_++;
        emit(code_, Op::load, {uint_, number, overrun_});
        emit(code_, Op::access_chain, {word_pointer_, pointer, report_, zero_, number});
        emit(code_, Op::store, {pointer, constant(1)});
    }

    Word next_id_;
    std::vector<std::string>& names_;
    Words preamble_;  // All before the first decoration.
    Words declarations_;
    Words code_;
    Words* section_ = &preamble_;
    std::map<Word, Instruction> definitions_;
    std::map<std::pair<Word, std::int64_t>, std::string>
        labels_;  // By id and member, which is -1 for the whole.
    Word bool_ = 0;
    Word uint_ = 0;
    Word zero_ = 0;
    Word word_pointer_ = 0;
    Word report_ = 0;
    Word overrun_ = 0;  // A thread's own variable: 0, or the report's word to set.
};

}  // namespace

std::vector<std::uint32_t> with_bounds_checks(std::span<const std::uint32_t> shader,
                                              std::vector<std::string>& names) {
    BoundsChecker checker(shader[3], names);
    for (std::size_t at = header_words; at < shader.size(); at += shader[at] >> 16)
        checker.take(shader.subspan(at, shader[at] >> 16));
    return checker.finish(shader.first(header_words));
}

}  // namespace talus::test
