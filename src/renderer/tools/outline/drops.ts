/** Where rows go when they are dropped on another, or nudged by keys. */
import type { KeyPath } from '../../../shared/document/fault';
import { childOf, type JsonObject, sameJson } from '../../../shared/document/json';
import { isFacePath, isPlacementPath } from '../../../shared/document/paths';
import { type Destination, obstacleTo } from '../../../shared/document/putting';
import { entryAt } from '../../../shared/document/written';
import { pathsOfRow, type Row } from './rows';

export type Place = Destination['place'];

/** A folder's row carries its name along. Other rows take the folder of where they land. */
export interface Load {
  readonly paths: readonly KeyPath[];
  readonly isFolder: boolean;
}

function destinationOf(
  document: JsonObject,
  { paths }: Load,
  row: Row,
  place: Place,
): Destination | undefined {
  const { role, path } = row;
  const entry = entryAt(document, path);
  const folder = childOf(entry, 'folder') as string | undefined;
  if (role === 'folder') {
    if (place === 'before') return { place, anchor: path };
    const last = pathsOfRow(row).at(-1)!;
    return { place: 'after', anchor: last, folder: place === 'into' ? folder : undefined };
  }
  if (place !== 'into')
    return typeof path.at(-1) === 'number' ? { place, anchor: path, folder } : undefined;
  if (isPlacementPath(path) && !paths.some(isPlacementPath))
    return { place, anchor: ['creations', entry!.creation as string] };
  const holds = path[0] === 'placements' || (role === 'thing' && entry!.shapes !== undefined);
  return holds ? { place, anchor: path } : undefined;
}

/** Gives nothing if the load cannot go there. */
export function landing(
  document: JsonObject,
  load: Load,
  row: Row,
  place: Place,
): Destination | undefined {
  if (load.paths.every(isFacePath))
    return place === 'into' && isPlacementPath(row.path) ? { place, anchor: row.path } : undefined;
  const destination = destinationOf(document, load, row, place);
  if (!destination || obstacleTo(document, load.paths, destination) !== undefined) return undefined;
  return load.isFolder ? { ...destination, folder: destination.folder ?? true } : destination;
}

/** @param height How far down the row the pointer is, from 0 to 1. The likeliest comes first. */
export function placesAt(row: Row, height: number): Place[] {
  const side = height < 0.5 ? 'before' : 'after';
  // What lies just under an open row is its inside.
  const isInside = Math.abs(height - 0.5) < 0.25 || (side === 'after' && row.isOpen === true);
  return isInside ? ['into', side] : [side, 'into'];
}

export function parentIndex(rows: readonly Row[], index: number): number {
  return rows.findLastIndex((row, i) => i < index && row.depth < rows[index].depth);
}

/** The nearest row of the same parent, in one direction, that is not part of the load. */
function neighbour(
  rows: readonly Row[],
  index: number,
  step: number,
  { paths }: Load,
): Row | undefined {
  const { depth } = rows[index];
  for (let i = index + step; rows[i]?.depth >= depth; i += step) {
    if (rows[i].depth === depth && !paths.some((path) => sameJson(path, rows[i].path)))
      return rows[i];
  }
  return undefined;
}

export type Nudge = 'up' | 'down' | 'out' | 'in';

/** Past a neighbour, out of the parent, or into the neighbour above. */
export function nudged(
  document: JsonObject,
  rows: readonly Row[],
  index: number,
  load: Load,
  nudge: Nudge,
): Destination | undefined {
  const row =
    nudge === 'out'
      ? rows[parentIndex(rows, index)]
      : neighbour(rows, index, nudge === 'down' ? 1 : -1, load);
  const place = ({ up: 'before', down: 'after', out: 'after', in: 'into' } as const)[nudge];
  return row && landing(document, load, row, place);
}
