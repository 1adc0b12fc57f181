// The mistake that overrun_test.cpp must catch.
RWStructuredBuffer<uint> counters : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    counters[0] = thread.x < 4u ? counters[thread.x] : 0u;
}
