// A material's pattern, and what sets one placement apart from the next.
import package::generated::host::{PATTERN_BRICKS, PATTERN_CELLS, PATTERN_MARBLE, PATTERN_MOTTLE, PATTERN_NONE, PATTERN_PLANKS, PATTERN_SPECKLE, PATTERN_TILES, PATTERN_WOOD};
import package::materials::grains::{marble, mottle, speckle, wood};
import package::materials::mark::{Mark, Place, toneOf, widthOf};
import package::materials::noise::fractal;
import package::materials::pieces::{cobbled, laid, Piece};
import package::materials::spot::{bumped, Look, Spot};
import package::materials::table::MaterialRow;

// A bit for each pattern that the dispatch may meet. The code of the others is compiled away.
override PATTERNS_MET = 0xffffu;

const RINGS_IN_A_PLANK = 13.0;

const OF_STONE = 1u << PATTERN_CELLS;
const IN_ROWS = (1u << PATTERN_BRICKS) | (1u << PATTERN_TILES) | (1u << PATTERN_PLANKS);
const OF_WOOD = (1u << PATTERN_WOOD) | (1u << PATTERN_PLANKS);
const MOTTLED = ((1u << PATTERN_MOTTLE) | OF_STONE | IN_ROWS) & ~OF_WOOD;

fn isAmong(row: MaterialRow, patterns: u32) -> bool {
  return (PATTERNS_MET & patterns) != 0u && ((1u << row.pattern) & patterns) != 0u;
}

fn moved(place: Place, change: mat3x3f, shift: vec3f) -> Place {
  return Place(change * place.point + shift, place.normal, change * place.across, change * place.down);
}

fn diagonal(factors: vec3f) -> mat3x3f {
  return mat3x3f(factors.x, 0.0, 0.0, 0.0, factors.y, 0.0, 0.0, 0.0, factors.z);
}

// Rows stay where they are whatever the `shift`, so that they meet those of the next placement.
fn pieceAt(row: MaterialRow, place: Place, shift: vec3f) -> Piece {
  let isStone = isAmong(row, OF_STONE);
  var wobble = vec3f();
  if isAmong(row, OF_STONE | (1u << PATTERN_BRICKS)) {
    let fineness = select(5.0, 1.2, isStone);
    let uneven = fractal(fineness * place.point + shift, fineness * widthOf(place, vec3f(1.0)), 3u, 0.3);
    wobble = select(0.003, 0.03, isStone) * uneven.slope;
  }
  if isStone {
    return cobbled(place, row.joint, wobble + shift);
  }
  if !isAmong(row, IN_ROWS) {
    return Piece();
  }
  let bond = select(select(0.5, 0.382, row.pattern == PATTERN_PLANKS), 0.0, row.pattern == PATTERN_TILES);
  let scatter = select(0.0, 0.15, row.pattern == PATTERN_PLANKS);
  return laid(place, row.piece, row.joint, bond, scatter, wobble, vec3i(shift * 16.0));
}

fn markAt(row: MaterialRow, place: Place, shift: vec3f) -> Mark {
  // Each piece is cut from a place of its own in a solid pattern.
  let hasPieces = isAmong(row, OF_STONE | IN_ROWS);
  var piece = Piece();
  var toSolid = diagonal(vec3f(1.0));
  var solid = moved(place, toSolid, shift);
  if hasPieces {
    piece = pieceAt(row, place, shift);
    let own = piece.chance.yzx - 0.5;
    if row.pattern == PATTERN_PLANKS {
      toSolid = RINGS_IN_A_PLANK * transpose(mat3x3f(piece.axes[1], piece.axes[0], 0.05 * own.x * piece.axes[0]));
      let start = vec3f(22.0 * own.y, 900.0 * own.z, 14.0 + 16.0 * own.x);
      solid = Place(toSolid * (piece.axes * piece.within) + start, place.normal, toSolid * place.across, toSolid * place.down);
    } else {
      toSolid = diagonal(vec3f(select(1.8, 0.9, row.pattern == PATTERN_TILES)));
      solid = moved(place, toSolid, 40.0 * own);
    }
  }

  var mark: Mark;
  if isAmong(row, MOTTLED) {
    mark = mottle(solid);
  } else if isAmong(row, OF_WOOD) {
    mark = wood(solid);
  } else if isAmong(row, 1u << PATTERN_SPECKLE) {
    mark = speckle(solid);
  } else if isAmong(row, 1u << PATTERN_MARBLE) {
    mark = marble(solid);
  }
  if !hasPieces {
    return mark;
  }

  let tone = piece.seen * toneOf(piece.chance);
  let tilt = piece.seen * (piece.chance.zxy - 0.5);
  if row.pattern == PATTERN_PLANKS {
    let grain = mix(0.29, mark.second, piece.seen);
    let slope = piece.slope + 0.03 * tilt + mark.slope * toSolid / RINGS_IN_A_PLANK;
    return Mark(mix(0.8 * grain, 1.35, piece.joint), 0.7 * tone + piece.seen * mark.tone, slope);
  }
  // Tiles are glazed, and bricks and stones are rough.
  let wear = select(1.0, 0.25, row.pattern == PATTERN_TILES) * piece.seen;
  let stains = wear * (mark.tone - 1.6 * (mark.second - 0.43));
  let slope = piece.slope + 0.07 * tilt + wear * wear * mark.slope;
  return Mark(piece.joint, select(1.15, 0.55, row.pattern == PATTERN_TILES) * tone + stains, slope);
}

fn varied(row: MaterialRow, spot: Spot, given: Look) -> Look {
  var look = given;
  if isAmong(row, ~(1u << PATTERN_NONE)) {
    let toPattern = mat3x3f(row.toPattern[0].xyz, row.toPattern[1].xyz, row.toPattern[2].xyz);
    let turn = toPattern * (1.0 / length(toPattern[0]));
    let whole = Place(spot.position, turn * spot.normal, spot.across, spot.down);
    let shift = row.seed + select(vec3f(), 64.0 * (spot.copy - 0.5), row.copies > 0.0);
    let mark = markAt(row, moved(whole, diagonal(1.0 / row.stretch) * toPattern, vec3f()), shift);

    let first = given.color * exp2(row.variety * mark.tone);
    let second = (row.second + row.secondShade * given.color) * exp2(0.3 * row.variety * mark.tone.g);
    // Past the second colour lies the dark of a gap.
    let color = mix(first, second, saturate(mark.second)) * saturate(1.0 - 2.0 * (mark.second - 1.0));
    let rougher = row.secondRoughness * saturate(mark.second) - 0.12 * row.variety * mark.tone.g * given.roughness;
    look.color = mix(given.color, color, row.amount);
    look.roughness += row.amount * rougher;
    look.normal = bumped(given.normal, row.bump * (mark.slope / max(row.stretch, vec3f(1.0))) * turn);
  }
  look.color *= exp2(row.copies * (toneOf(spot.copy) + (spot.copy.y - 0.5) * vec3f(0.3, 0.0, -0.3)));
  return look;
}
