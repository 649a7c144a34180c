// Rays through the baked triangles. `src/renderer/frame/trace/rows.ts` has the layout of the trees:
// one of placements, one of pieces for each creation, and one of triangles for each piece.
//
// A tree is complete, so a walk needs no stack: a bit for each depth says whether the other child is
// still to come. One loop serves all three, which keeps neighbouring threads in step.
import package::generated::host::{NONE, PIECE_IS_JOINTED, PIECE_IS_TWO_SIDED, PIECE_ON_SECOND_PAGE, PLACED_ROWS, TRACED_TRIANGLES};
import package::meshes::page::page;

override HAS_SECOND_PAGE = false;

struct Tracing {
  // Positions are relative to the sum of these.
  origin: vec3f,
  // Where a row for each creation starts in `trees`.
  creations: u32,
  originRest: vec3f,
  // How many of `lights` are suns, and how many of `glows` are in use.
  suns: u32,
  // A tree's address and the number of its first leaf, which is zero if it is empty. The lamps' is in `sources`.
  placements: vec2u,
  lamps: vec2u,
  glowCount: u32,
}

@group(0) @binding(270) var<uniform> tracing: Tracing;
@group(0) @binding(271) var<storage, read> trees: array<vec4u>;
@group(0) @binding(272) var<storage, read> secondPage: array<vec4u>;

// Beyond any world.
const ENDLESS = 1e9;

// As a share of a triangle, or of the way to a box: so that rounding lets no ray through a seam.
const OVERLAP = 2e-5;

struct Line {
  start: vec3f,
  // A unit vector.
  direction: vec3f,
  far: f32,
  // Any triangle that is nearer than this will do, be it the nearest or not.
  enough: f32,
  // The back of a triangle that is nearer than this is passed through, for a ray that may begin under it.
  slack: f32,
}

struct Met {
  distance: f32,
  // Rows of `trees`. The first is NONE if nothing was met.
  triangle: u32,
  piece: u32,
  placed: u32,
  // Of the second corner and the third.
  weights: vec2f,
  isBack: bool,
}

struct Walk {
  address: u32,
  firstLeaf: u32,
  node: u32,
  trail: u32,
}

fn vertexOf(piece: vec4u, row: u32) -> vec4u {
  if HAS_SECOND_PAGE && (piece.w & PIECE_ON_SECOND_PAGE) != 0u {
    return secondPage[piece.z + row];
  }
  return page[piece.z + row];
}

// Its columns are the rows of the map from the world's directions to the creation's.
fn inwardOf(placed: u32) -> mat3x3f {
  return mat3x3f(bitcast<vec3f>(trees[placed].xyz), bitcast<vec3f>(trees[placed + 1u].xyz), bitcast<vec3f>(trees[placed + 2u].xyz));
}

fn ratesOf(direction: vec3f) -> vec3f {
  return 1.0 / select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
}

// Negative if the ray misses the box.
fn entryOf(least: vec3f, greatest: vec3f, start: vec3f, rates: vec3f, far: f32) -> f32 {
  let isBackward = rates < vec3f();
  let enters = (select(least, greatest, isBackward) - start) * rates;
  let leaves = (select(greatest, least, isBackward) - start) * rates;
  let entry = max(max(enters.x, enters.y), max(enters.z, 0.0));
  return select(-1.0, entry, entry <= (1.0 + OVERLAP) * min(min(leaves.x, leaves.y), min(leaves.z, far)));
}

fn trace(line: Line) -> Met {
  var met = Met(line.far, NONE, 0u, 0u, vec2f(), false);
  var walk = Walk(tracing.placements.x, tracing.placements.y, 1u, 0u);
  // The walks that this one is within, and the leaves that they are at.
  var amongPlaced = Walk();
  var amongPieces = Walk();
  var placed = 0u;
  var piece = 0u;
  var depth = 0u;
  let inWorld = tracing.origin + (tracing.originRest + line.start);
  let worldRates = ratesOf(line.direction);
  var start = inWorld;
  var direction = line.direction;
  var rates = worldRates;

  loop {
    var isOver = walk.firstLeaf == 0u;
    while walk.node < walk.firstLeaf && !isOver {
      let at = walk.address + 3u * walk.node;
      let a = bitcast<vec4f>(trees[at]);
      let b = bitcast<vec4f>(trees[at + 1u]);
      let c = bitcast<vec4f>(trees[at + 2u]);
      let left = entryOf(a.xyz, vec3f(a.w, b.xy), start, rates, met.distance);
      let right = entryOf(vec3f(b.zw, c.x), c.yzw, start, rates, met.distance);
      if max(left, right) >= 0.0 {
        walk.node = 2u * walk.node + u32(left < 0.0 || (right >= 0.0 && right < left));
        walk.trail = 2u * walk.trail + u32(min(left, right) >= 0.0);
      } else {
        isOver = !moveOn(&walk);
      }
    }

    if !isOver {
      let leaves = walk.address + 3u * walk.firstLeaf;
      let leaf = walk.node - walk.firstLeaf;
      if depth == 0u {
        placed = leaves + PLACED_ROWS * leaf;
        let position = bitcast<vec3f>(vec3u(trees[placed].w, trees[placed + 1u].w, trees[placed + 2u].w));
        let inward = inwardOf(placed);
        start = ((tracing.origin - position) + (tracing.originRest + line.start)) * inward;
        direction = line.direction * inward;
        rates = ratesOf(direction);
        let creation = trees[tracing.creations + trees[placed + 3u].x];
        amongPlaced = walk;
        walk = Walk(creation.x, creation.y, 1u, 0u);
        depth = 1u;
        continue;
      }
      if depth == 1u {
        piece = leaves + leaf;
        let row = trees[piece];
        let isAway = (row.w & trees[placed + 3u].y & PIECE_IS_JOINTED) != 0u;
        amongPieces = walk;
        walk = Walk(row.x, select(1u << (row.w >> 8u), 0u, isAway), 1u, 0u);
        depth = 2u;
        continue;
      }
      let row = trees[piece];
      for (var triangle = leaves + TRACED_TRIANGLES * leaf; triangle < leaves + TRACED_TRIANGLES * (leaf + 1u); triangle++) {
        let corners = trees[triangle];
        let first = bitcast<vec3f>(vertexOf(row, corners.x).xyz);
        let u = bitcast<vec3f>(vertexOf(row, corners.y).xyz) - first;
        let v = bitcast<vec3f>(vertexOf(row, corners.z).xyz) - first;
        let face = cross(u, v);
        let facing = dot(face, direction);
        let across = cross(direction, first - start);
        let found = vec3f(-dot(v, across), dot(u, across), dot(face, first - start)) / facing;
        let isBack = facing > 0.0 && (row.w & PIECE_IS_TWO_SIDED) == 0u;
        let isWithin = facing != 0.0 && min(found.x, found.y) >= -OVERLAP && found.x + found.y <= 1.0 + OVERLAP;
        if isWithin && found.z < met.distance && found.z > select(0.0, line.slack, isBack) {
          met = Met(found.z, triangle, piece, placed, found.xy, isBack);
        }
      }
      if met.distance < line.enough {
        break;
      }
      isOver = !moveOn(&walk);
    }

    if isOver && depth == 2u {
      walk = amongPieces;
      depth = 1u;
      isOver = !moveOn(&walk);
    }
    if isOver && depth == 1u {
      walk = amongPlaced;
      depth = 0u;
      start = inWorld;
      rates = worldRates;
      isOver = !moveOn(&walk);
    }
    if isOver {
      break;
    }
  }
  return met;
}

// To the nearest node that was put off, if there is one.
fn moveOn(walk: ptr<function, Walk>) -> bool {
  let trail = (*walk).trail;
  let up = countTrailingZeros(trail) & 31u;
  (*walk).node = ((*walk).node >> up) ^ 1u;
  (*walk).trail = (trail >> up) ^ 1u;
  return trail != 0u;
}
