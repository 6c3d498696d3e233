// Seen from above at a slant, with no perspective. The grid's buffers are plain vertex attributes.
override size: u32;
override extent: f32;

struct Point { @builtin(position) clip: vec4f, @location(0) normal: vec3f }

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) height: f32, @location(1) stored: vec2f) -> Point {
  let place = vec2f(vec2u(index % size, index / size)) / f32(size - 1) - 0.5;
  let normal = vec3f(stored.x, 1 - abs(stored.x) - abs(stored.y), stored.y);
  return Point(vec4f(1.8 * place.x, 2 * height / extent - 1.2 * place.y, 0.5 - 0.5 * place.y, 1), normalize(normal));
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
  let light = 0.2 + 0.8 * saturate(dot(normalize(point.normal), normalize(vec3f(-1, 1, 0.5))));
  return vec4f(light * vec3f(0.7, 0.85, 1), 1);
}
