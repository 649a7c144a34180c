/** The wire forms of shapes and groups, which show where a node is even when it leaves no surface. */
import { boxKeyOf, type FileBoxes } from '../../../shared/assets/file-boxes';
import { fileUseOf } from '../../../shared/assets/file-nodes';
import { type JsonObject, sameJson } from '../../../shared/document/json';
import {
  isGroup,
  type NodeEntry,
  nodeSchema,
  type ShapeEntry,
} from '../../../shared/document/node-schema';
import { MODIFIERS, named } from '../../../shared/field/registry';
import { affineOf } from '../../../shared/geometry/affine';
import { type Box, centredBox, enclosingAll, pointBox } from '../../../shared/geometry/box';
import { boxWires, lengthsOf, mapWires, shapeWires, type Wire } from './shape-wires';

/** More would hide the solid, and cost the overlay its frame rate. */
const MOST_WIRES = 400;

/** Roughly, as a share of a capital's height. */
const LETTER_WIDTH = 0.7;

export function boxAround(wires: readonly Wire[]): Box | undefined {
  return enclosingAll(wires.flat().map(pointBox));
}

/** Copies are drawn. A warp or an offset is not. */
function withCopies(wires: Wire[], { modifiers = [] }: NodeEntry): Wire[] {
  return modifiers.reduce((before, modifier) => {
    const definition = named(MODIFIERS, 'modifier', modifier.op);
    const copies = definition.kind === 'copy' ? definition.all(modifier) : undefined;
    if (!copies || copies.count * before.length > MOST_WIRES) return before;
    return copies.list().flatMap((copy) => mapWires(copy, before));
  }, wires);
}

const parsed = new WeakMap<object, NodeEntry>();
let formed = new WeakMap<object, readonly Wire[]>();
let fileBoxes: FileBoxes = {};

/** A shape from a file has the wires of the box that the host tells. Gives whether any is new. */
export function takeFileBoxes(boxes: FileBoxes): boolean {
  if (sameJson(boxes, fileBoxes)) return false;
  [fileBoxes, formed] = [boxes, new WeakMap()];
  return true;
}

/** For a text that the host has not set yet, such as one that is about to be placed. */
function roughBoxOfText(node: ShapeEntry): Box {
  const { height, depth } = lengthsOf(node);
  const [line] = (node.text as string).split('\n', 1);
  return centredBox([(LETTER_WIDTH * height * line.length) / 2, height / 2, depth / 2]);
}

function ownWires(node: ShapeEntry): Wire[] {
  if (!fileUseOf(node)) return shapeWires(node);
  const key = boxKeyOf(node);
  if (key in fileBoxes) return boxWires(fileBoxes[key]);
  return node.shape === 'text' ? boxWires(roughBoxOfText(node)) : [];
}

/** With its defaults, and its names in lower case. A group's list is left out. */
export function parsedNode(written: JsonObject): NodeEntry {
  if (!parsed.has(written))
    parsed.set(written, nodeSchema.parse(written.shapes ? { ...written, shapes: [] } : written));
  return parsed.get(written)!;
}

function groupWires(nodes: readonly JsonObject[]): Wire[] {
  const wires: Wire[] = [];
  for (const node of nodes) {
    if (wires.length >= MOST_WIRES) break;
    if (!node.hidden) wires.push(...mapWires(affineOf(node), wiresOf(node)));
  }
  return wires;
}

/** In the node's own frame. A shape with no end has none. */
export function wiresOf(written: JsonObject): readonly Wire[] {
  if (!formed.has(written)) {
    const node = parsedNode(written);
    const own = isGroup(node) ? groupWires(written.shapes as JsonObject[]) : ownWires(node);
    formed.set(written, withCopies(own, node));
  }
  return formed.get(written)!;
}
