// Part of a texture, stretched over a rectangle.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) source: vec2<f32>,
}

// Both rectangles are left, top, right and bottom: one in clip space, one from zero to one.
@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corners: vec4<f32>,
    @location(1) source: vec4<f32>,
) -> Fragment {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let position = mix(corners.xy, corners.zw, corner);
    return Fragment(vec4(position, 0.0, 1.0), mix(source.xy, source.zw, corner));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return textureSampleLevel(image, image_sampler, in.source, 0.0);
}
