/**
 * Contours bricks into a chunk. It works in the memory of the field's interpreter, which it calls
 * directly, and `mesh/contour/brick-contour.ts` drives it.
 */
import * as cells from './cells';
import * as chunk from './chunk';
import * as crossings from './crossings';
import * as field from './field';
import * as flaws from './flaws';
import { findPassages, setNoise } from './passages';
import { addPolygons } from './polygons';
import * as samples from './samples';
import { settleSigns } from './signs';
import { findSuspects } from './suspects';
import * as vertices from './vertices';

export { beginCopying, copyBrick, endChunk } from './chunk';

/** @param noise The most that rounding can move a value. Like the cell, it is in metres. */
export function beginChunk(cell: f64, seeksFlaws: bool, noise: f64): void {
  samples.setCell(cell);
  setNoise(noise);
  flaws.seek(seeksFlaws);
  chunk.clear();
}

/**
 * Takes up the brick at these lattice coordinates, whose tape has been loaded.
 * @param isGiven Whether its distances are in place already.
 */
export function sampleBrick(x: i32, y: i32, z: i32, tapeWords: i32, isGiven: bool): void {
  field.useTape(tapeWords);
  samples.moveTo(x, y, z);
  if (!isGiven) samples.sampleLattice();
  settleSigns();
}

/**
 * Adds its triangles to the chunk, and gives the number of its flaws.
 * @param onlyMaterial Of the whole tape, or negative if it has several.
 */
export function contourBrick(number: i32, onlyMaterial: i32): i32 {
  flaws.clear();
  cells.find();
  if (cells.owned > 0) {
    if (flaws.areSought) cells.findDiagonalWelds();
    crossings.solve();
    vertices.solve();
    addPolygons(onlyMaterial);
  }
  chunk.endBrick(number);
  if (!flaws.areSought) return 0;
  findSuspects();
  findPassages();
  return flaws.count;
}
