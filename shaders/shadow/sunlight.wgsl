// Which of a sun's cascades serves a point. It follows from the camera alone, not from where the maps lie.
import package::shadow::maps::{Choice, ShadowedLight};

// Where two meet, a share of the points goes to each, by `dither` from 0 to 1.
fn cascadeOf(sun: ShadowedLight, position: vec3f, dither: f32) -> Choice {
  let away = distance(position, sun.anchor);
  let last = sun.mapCount - 1u;
  let cascade = min(u32(dot(step(sun.ends, vec4f(away)), vec4f(1.0))), last);
  let leaving = smoothstep(sun.blends[cascade], sun.ends[cascade], away);
  if cascade == last {
    return Choice(cascade, 1.0 - leaving, false);
  }
  return Choice(cascade + u32(leaving > dither), 1.0, leaving > 0.0);
}
