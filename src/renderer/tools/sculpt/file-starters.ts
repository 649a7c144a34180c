import { neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';

/** Lengths are shares of the size. */
const STARTERS: Readonly<Partial<Record<string, Record<string, number | string>>>> = {
  svg: { width: 1, depth: 0.1 },
  svgrevolve: { height: 1 },
  heightmap: { width: 2, height: 0.4 },
  mesh: {},
};

/** The keys of a new shape that is made from a file, but for the file's name. */
export function fileStarter(shape: string, size: number): JsonObject | undefined {
  const sized = ([key, value]: [string, number | string]): [string, unknown] => [
    key,
    typeof value === 'number' ? neat(value * size) : value,
  ];
  const starter = STARTERS[shape];
  return starter && Object.fromEntries(Object.entries(starter).map(sized));
}
