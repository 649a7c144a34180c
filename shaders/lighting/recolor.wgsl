import package::scene::scene::records;

// A placement's own colour, which takes the place of its materials'.
struct Recolor {
  color: vec3f,
  id: u32,
}

// By ascending id. Any room after the last has the id NONE.
@group(0) @binding(55) var<storage, read> recolors: array<Recolor>;

fn recolored(slot: u32, color: vec3f) -> vec3f {
  let id = records[slot].objectId;
  var first = 0u;
  for (var count = arrayLength(&recolors); count > 1u; count -= count / 2u) {
    first += select(0u, count / 2u, recolors[first + count / 2u].id <= id);
  }
  return select(color, recolors[first].color, recolors[first].id == id);
}
