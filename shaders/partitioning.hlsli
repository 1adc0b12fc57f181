// The tessellator's spacing, for a hull shader's variant.
#if defined(TALUS_ODD)
#define TALUS_PARTITIONING "fractional_odd"
#elif defined(TALUS_EVEN)
#define TALUS_PARTITIONING "fractional_even"
#else
#define TALUS_PARTITIONING "integer"
#endif
