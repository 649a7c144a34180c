import { isGroup, type NodeEntry } from './node-schema';

/** Material names, in the order of their first use. Entry 0 is the default, and has no name. */
export type Palette = readonly (string | undefined)[];

export function numbersOf(palette: Palette): Map<string | undefined, number> {
  return new Map(palette.map((name, number) => [name, number]));
}

/** The material of each visible shape, in order. */
export function materialsOf(nodes: readonly NodeEntry[]): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  const visit = (list: readonly NodeEntry[], inherited: string | undefined): void => {
    for (const node of list) {
      if (node.hidden) continue;
      if (isGroup(node)) visit(node.shapes, node.material ?? inherited);
      else names.push(node.material ?? inherited);
    }
  };
  visit(nodes, undefined);
  return names;
}

/** The one that compiling these nodes gives. */
export function paletteOf(nodes: readonly NodeEntry[]): Palette {
  return [...new Set([undefined, ...materialsOf(nodes)])];
}
