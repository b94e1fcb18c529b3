// Rectangles of one colour: backgrounds, the selection, the cursor and underlines.

const CURLY: u32 = 1u;
const TAU: f32 = 6.2831853;

struct Quad {
    // Left, top, right and bottom, in clip space.
    @location(0) corners: vec4<f32>,
    @location(1) color: vec4<f32>,
    // The pattern, its period, the line's thickness and the quad's height, in pixels.
    @location(2) pattern: vec4<u32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) color: vec4<f32>,
    @location(1) @interpolate(flat) pattern: vec4<u32>,
    @location(2) down: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let position = mix(quad.corners.xy, quad.corners.zw, corner);
    return Fragment(vec4(position, 0.0, 1.0), quad.color, quad.pattern, corner.y);
}

@fragment
fn solid(@location(0) @interpolate(flat) color: vec4<f32>) -> @location(0) vec4<f32> {
    return color;
}

// Patterns run on the texture's own x, so they continue from one cell to the next.
@fragment
fn patterned(in: Fragment) -> @location(0) vec4<f32> {
    let period = f32(in.pattern.y);
    let thickness = f32(in.pattern.z);
    let height = f32(in.pattern.w);
    let phase = fract(in.position.x / period);
    var coverage = step(phase, 0.55);
    if in.pattern.x == CURLY {
        let amplitude = (height - thickness) / 2.0;
        let slope = amplitude * TAU / period * cos(phase * TAU);
        let rise = (in.down - 0.5) * height - amplitude * sin(phase * TAU);
        let distance = abs(rise) / sqrt(1.0 + slope * slope);
        coverage = clamp(thickness / 2.0 + 0.6 - distance, 0.0, 1.0);
    }
    return vec4(in.color.rgb, coverage);
}
