// The steps by which a budget relaxes the error: 64 to each doubling. A step is read off a float's bits, so
// the order of any two errors is kept exactly, which a logarithm would not promise.
#ifndef TALUS_SHARED_BUDGET
#define TALUS_SHARED_BUDGET

#include "shared/work_lists.hlsli"

TALUS_SHARED_BEGIN

// No patch splits at the last step, and what is out of view is first drawn at the one after it.
TALUS_CONSTANT uint last_error_step = budget_steps - 2u;
TALUS_CONSTANT uint never_drawn = budget_steps - 1u;
TALUS_CONSTANT uint bits_of_one = 0x3f800000u;
TALUS_CONSTANT int bits_within_step = 17;

inline float relaxation_at(uint step) {
    return asfloat(bits_of_one + (step << bits_within_step));
}

// The last step that relaxes by no more than a factor. Never the last of all.
inline uint step_within(float relaxation) {
    return min((asuint(max(relaxation, 1.0f)) - bits_of_one) >> bits_within_step, last_error_step - 1u);
}

TALUS_SHARED_END
#endif
