import { isGroup, type NodeEntry } from './node-schema';

/** Material names, in the order of their first use. Entry 0 is the default, and has no name. */
export type Palette = readonly (string | undefined)[];

export function numbersOf(palette: Palette): Map<string | undefined, number> {
  return new Map(palette.map((name, number) => [name, number]));
}

/** The one that compiling these nodes gives. */
export function paletteOf(nodes: readonly NodeEntry[]): Palette {
  const names = new Set<string | undefined>([undefined]);
  const visit = (list: readonly NodeEntry[], inherited: string | undefined): void => {
    for (const node of list) {
      if (node.hidden) continue;
      if (isGroup(node)) visit(node.shapes, node.material ?? inherited);
      else names.add(node.material ?? inherited);
    }
  };
  visit(nodes, undefined);
  return [...names];
}
