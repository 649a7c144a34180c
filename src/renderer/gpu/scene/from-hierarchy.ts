import { mat4d } from 'wgpu-matrix';

import { GPUScene } from './gpu-scene';
import { checkRecord, type GPUSceneRecord, IDENTITY } from './record';

export interface GPUSceneCPUNodeContext<Node> {
  readonly parent: Node | undefined;
  /** A root's is 0. */
  readonly depth: number;
  /** From the node's space to the world's, column by column. */
  readonly worldTransform: ArrayLike<number>;
}

export interface GPUSceneCPUAdapterProps<Node> {
  readonly id?: string;
  /** Default: just enough, and at least 1. */
  readonly capacity?: number;
  readonly roots: Iterable<Node>;
  readonly getChildren?: (node: Node) => Iterable<Node> | undefined;
  /** From the node's space to its parent's. Default: the identity. */
  readonly getTransform?: (node: Node) => ArrayLike<number> | undefined;
  /**
   * Nothing, for a node that only holds others. The record's transform is relative to the node,
   * and its bounds are stored as they are.
   */
  readonly getRecord: (
    node: Node,
    context: GPUSceneCPUNodeContext<Node>,
  ) => GPUSceneRecord | null | undefined;
}

interface Level<Node> extends GPUSceneCPUNodeContext<Node> {
  readonly nodes: Iterator<Node>;
}

/** In float64, so that a deep chain is rounded only once. */
function composed(outer: ArrayLike<number>, inner?: ArrayLike<number>): ArrayLike<number> {
  if (!inner) return outer;
  if (inner.length !== 16) throw new Error(`a transform has 16 numbers, not ${inner.length}`);
  return mat4d.multiply(outer as number[], inner as number[], new Array<number>(16));
}

/** Each node before its children. It keeps its own stack, so depth is limited only by memory. */
function* flatten<Node>(props: GPUSceneCPUAdapterProps<Node>): Generator<GPUSceneRecord> {
  const { roots, getChildren, getTransform, getRecord } = props;
  const ancestors = new Set<Node | undefined>();
  const stack: Level<Node>[] = [
    { parent: undefined, depth: 0, worldTransform: IDENTITY, nodes: roots[Symbol.iterator]() },
  ];
  while (stack.length > 0) {
    const { parent, depth, worldTransform: outer, nodes } = stack.at(-1)!;
    const next = nodes.next();
    if (next.done) {
      ancestors.delete(parent);
      stack.pop();
      continue;
    }
    const node = next.value;
    if (ancestors.has(node))
      throw new Error(`the hierarchy has a cycle: a node at depth ${depth} is its own ancestor`);
    const worldTransform = composed(outer, getTransform?.(node));
    const record = getRecord(node, { parent, depth, worldTransform });
    if (record) {
      checkRecord(record);
      yield { ...record, transform: composed(worldTransform, record.transform) };
    }
    const children = getChildren?.(node)?.[Symbol.iterator]();
    if (!children) continue;
    ancestors.add(node);
    stack.push({ parent: node, depth: depth + 1, worldTransform, nodes: children });
  }
}

/**
 * Walks the caller's hierarchy once, into a mutable scene that keeps no link to it. A node may have
 * several parents, if `getRecord` gives it another id under each.
 */
export function makeGPUSceneFromCPUScene<Node>(
  device: GPUDevice,
  props: GPUSceneCPUAdapterProps<Node>,
): GPUScene {
  const { id, capacity } = props;
  if (capacity !== undefined)
    return new GPUScene(device, { id, capacity, records: flatten(props) });
  const records = [...flatten(props)];
  return new GPUScene(device, { id, capacity: Math.max(records.length, 1), records });
}
