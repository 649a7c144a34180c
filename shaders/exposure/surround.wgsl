// Fills the grid that local adaptation reads: a blur of the keys over the picture and over brightness.
import package::exposure::exposure::adaptation;
import package::exposure::local::LAYER_STOPS;

// The share that is a plain blur. Without any, the edge of every shadow would lose its contrast.
const PLAIN = 0.3;

// In stops. A lamp or a black hole counts as no further off than this.
const FARTHEST = 8.0;

// From one key that is read to the next.
override STRIDE = 1.0;

@group(0) @binding(121) var keys: texture_2d<f32>;
@group(0) @binding(124) var surroundingsOut: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(4, 2, 8)
fn main(@builtin(global_invocation_id) cell: vec3u) {
  let cells = vec3f(textureDimensions(surroundingsOut));
  let size = vec2f(textureDimensions(keys));
  let width = size / cells.xy;
  let centre = (vec2f(cell.xy) + 0.5) * width;
  let own = (f32(cell.z) + 0.5 - 0.5 * cells.z) * LAYER_STOPS;
  let first = max(centre - 1.5 * width, vec2f());
  let end = min(centre + 1.5 * width, size);
  // Sums of keys and of weights. Where nothing is lit alike, a pixel's surroundings are itself.
  var alike = 1e-3 * vec2f(own, 1.0);
  var plain = alike;
  for (var y = first.y + 0.5; y < end.y; y += STRIDE) {
    for (var x = first.x + 0.5; x < end.x; x += STRIDE) {
      let texel = textureLoad(keys, vec2u(vec2f(x, y)), 0);
      let key = clamp(texel.x - adaptation.metered, -FARTHEST, FARTHEST);
      let aside = (vec2f(x, y) - centre) / (1.5 * width);
      let near = saturate(1.0 - dot(aside, aside)) * sign(texel.y);
      let unlike = (key - own) / LAYER_STOPS;
      plain += near * vec2f(key, 1.0);
      alike += near * exp2(-unlike * unlike) * vec2f(key, 1.0);
    }
  }
  textureStore(surroundingsOut, cell, vec4f(mix(alike.x / alike.y, plain.x / plain.y, PLAIN)));
}
