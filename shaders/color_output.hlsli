// Where a compute pass puts its colour: an image for the next pass, or the host's own.
#ifndef TALUS_COLOR_OUTPUT
#define TALUS_COLOR_OUTPUT

#include "resources.hlsli"

// This format stands for `PipelineDescription::written_format`.
TALUS_IMAGE_FORMAT(format_rgba32f)
RWTexture2D<float4> color_output;

void write_color(int2 pixel, float4 color) {
    // No storage image has an sRGB format.
    if (encodes_srgb != 0) {
        const float3 shade = saturate(color.rgb);
        color.rgb = lerp(12.92f * shade, 1.055f * pow(max(shade, 0.0031308f), 1.0f / 2.4f) - 0.055f,
                         step(0.0031308f, shade));
    }
    color_output[pixel] = color;
}

#endif
