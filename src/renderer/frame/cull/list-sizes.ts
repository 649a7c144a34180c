/** How long the cull's lists are. They grow to what the GPU says that it wanted, up to a limit. */
export interface ListSizes {
  readonly candidates: number;
  readonly clusters: number;
  readonly triangles: number;
}

/** Of triangles, in one draw: 128 MB, which every device can bind. */
const MOST: ListSizes = { candidates: 2 ** 23, clusters: 2 ** 22, triangles: 2 ** 25 };

/** A real GPU starts with room for a large world, so that its first frames lack nothing. */
export function firstSizes(isRoomy: boolean): ListSizes {
  const scale = isRoomy ? 16 : 1;
  return { candidates: scale * 2 ** 14, clusters: scale * 2 ** 14, triangles: scale * 2 ** 18 };
}

export function exceeds(wanted: ListSizes, sizes: ListSizes): boolean {
  return (
    wanted.candidates > sizes.candidates ||
    wanted.clusters > sizes.clusters ||
    wanted.triangles > sizes.triangles
  );
}

/** The same object, if no list grows. */
export function grownFor(wanted: ListSizes, sizes: ListSizes): ListSizes {
  const size = (list: keyof ListSizes): number =>
    Math.min(Math.max(2 ** Math.ceil(Math.log2(1.25 * wanted[list])), sizes[list]), MOST[list]);
  const grown = {
    candidates: size('candidates'),
    clusters: size('clusters'),
    triangles: size('triangles'),
  };
  return exceeds(grown, sizes) ? grown : sizes;
}
