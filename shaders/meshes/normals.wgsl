// Unit vectors in one word.
import package::maths::octahedron::{offOctahedron, onOctahedron};

fn packNormal(normal: vec3f) -> u32 {
  return pack2x16snorm(onOctahedron(normal));
}

fn unpackNormal(word: u32) -> vec3f {
  return normalize(offOctahedron(unpack2x16snorm(word)));
}
