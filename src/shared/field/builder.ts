import { z } from 'zod';

import { type Affine, affineOf, inverseTurn, scaleOf, type Transform } from '../geometry/affine';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { boundsOf } from './analysis';
import { type CopyDefinition, NO_TAG, type WarpDefinition } from './definition';
import { displaced } from './displacement';
import { type JointKeys, jointOf, jointSchema } from './joint';
import type { FieldNode, Parameters, Program, Source, Step } from './program';
import { BLENDS, MODIFIERS, named, SHAPES } from './registry';
import { transformSchema } from './transform-schema';

/** What a shape and a scope have in common. */
export interface NodeOptions extends Transform, JointKeys {
  readonly material?: string;
  readonly modifiers?: readonly ({ readonly op: string } & Parameters)[];
  /** What messages call the node. */
  readonly label?: string;
}

/** A node as it enters a list. One with no body is empty space: far outside everywhere. */
export interface Entrant extends Omit<Step, 'node'> {
  readonly node: FieldNode | undefined;
}

interface OpenScope {
  readonly steps: Entrant[];
  readonly options: NodeOptions;
  readonly material: string | undefined;
  /** Whether this scope only paints, so that no surface is ever its own. */
  readonly paints: boolean;
  readonly cuts: boolean;
}

const optionsSchema = z.object({ ...transformSchema, ...jointSchema });

const parameterSchemas = new Map(
  [...SHAPES, ...MODIFIERS].map((definition) => [definition, z.object(definition.parameters)]),
);

/** Builds a program step by step, and refuses whatever would not be a valid one. */
export class ProgramBuilder {
  private readonly scopes: OpenScope[] = [
    { steps: [], options: {}, material: undefined, paints: false, cuts: false },
  ];
  private readonly sources: Source[] = [{ label: 'a shape', cuts: false }];

  /** @param palette The numbers that materials have already. New ones are added to it. */
  constructor(
    private readonly palette = new Map<string | undefined, number>([[undefined, NO_TAG]]),
  ) {}

  /** What has entered the outermost list. */
  get entrants(): readonly Entrant[] {
    return this.scopes[0].steps;
  }

  shape(name: string, parameters: Parameters, options: NodeOptions = {}): this {
    const definition = named(SHAPES, 'shape', name);
    const checked = validated(parameterSchemas.get(definition)!, parameters, name);
    Object.assign(checked, definition.supplied?.(parameters));
    const pieces = definition.pack(checked);
    const { material, paints, cuts } = this.inherit(options);
    if (!this.palette.has(material)) this.palette.set(material, this.palette.size);
    this.sources.push({ label: options.label ?? name, cuts });
    const node: FieldNode = {
      kind: 'shape',
      definition,
      parameters: checked,
      pieces,
      material: this.palette.get(material)!,
      source: paints ? NO_TAG : this.sources.length - 1,
      weight: 2 * pieces.length - 1,
    };
    return this.enter(node, options);
  }

  /** What follows folds alone, and enters this list as one shape at `endScope`. */
  beginScope(options: NodeOptions = {}): this {
    if (this.scopes.length > LIMITS.scopeDepth) {
      throw new Refusal(`groups are nested more than ${LIMITS.scopeDepth} deep`);
    }
    this.scopes.push({ steps: [], options, ...this.inherit(options) });
    return this;
  }

  endScope(): this {
    if (this.scopes.length === 1) throw new Refusal('no scope is open');
    const { steps, options } = this.scopes.pop()!;
    return this.enter(scopeOf(steps), options);
  }

  /** @param tie See `Program.tie`. */
  build(tie = 1e-4): Program {
    if (this.scopes.length > 1) throw new Refusal('a scope was never ended');
    const root = scopeOf(this.scopes[0].steps);
    return { root, palette: [...this.palette.keys()], sources: this.sources, tie };
  }

  private inherit(options: NodeOptions): Omit<OpenScope, 'steps' | 'options'> {
    const parent = this.scopes.at(-1)!;
    const blend = named(BLENDS, 'blend', options.blend ?? 'union');
    return {
      material: options.material ?? parent.material,
      paints: parent.paints || !blend.shapes,
      cuts: parent.cuts || !blend.adds,
    };
  }

  private enter(body: FieldNode | undefined, options: NodeOptions): this {
    const blend = named(BLENDS, 'blend', options.blend ?? 'union');
    const keys = validated(optionsSchema, options, options.label ?? 'node');
    const node = body && transformed(modified(body, options), options);
    this.scopes.at(-1)!.steps.push({ node, blend, ...jointOf(blend, keys) });
    return this;
  }
}

function validated<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Refusal(`${what}: ${path.join('.')}: ${message}`);
}

/** Those that have a part in the list's fold. */
export function stepsOf<Item extends Entrant>(entrants: readonly Item[]): (Item & Step)[] {
  const steps: (Item & Step)[] = [];
  for (const entrant of entrants) {
    if (!entrant.node) {
      if (entrant.blend.ignores !== 'above') steps.length = 0;
    } else if (entrant.blend.adds || steps.length > 0) {
      steps.push(entrant as Item & Step);
    }
  }
  return steps;
}

export function scopeOf(entrants: readonly Entrant[]): FieldNode | undefined {
  const steps = stepsOf(entrants);
  if (steps.length <= 1) return steps[0]?.node;
  const weight = steps.reduce((total, step) => total + step.node.weight + 1, -1);
  return { kind: 'scope', steps, weight };
}

function modified(body: FieldNode, { modifiers = [] }: NodeOptions): FieldNode {
  if (modifiers.length > LIMITS.modifiersPerNode) {
    throw new Refusal(`a node has more than ${LIMITS.modifiersPerNode} modifiers`);
  }
  return modifiers.reduce((child: FieldNode, modifier): FieldNode => {
    const definition = named(MODIFIERS, 'modifier', modifier.op);
    const parameters = validated(parameterSchemas.get(definition)!, modifier, modifier.op);
    switch (definition.kind) {
      case 'copy':
        return copied(child, definition, parameters);
      case 'warp':
        return warped(child, definition, parameters);
      case 'displacement':
        return displaced(child, definition, parameters);
      case 'offset':
        return {
          kind: 'offset',
          child,
          definition,
          fields: definition.pack(parameters),
          weight: child.weight + 1,
        };
    }
  }, body);
}

function copied(child: FieldNode, definition: CopyDefinition, parameters: Parameters): FieldNode {
  const { count, isEndless } = definition.all(parameters);
  if (isEndless && boundsOf(child).state === 'unbounded') {
    throw new Refusal(
      `${definition.name}: what it repeats has no end either. Give it "bounds", or limit the solid first.`,
    );
  }
  return { kind: 'copy', child, definition, parameters, weight: count * (child.weight + 1) - 1 };
}

function warped(solid: FieldNode, definition: WarpDefinition, parameters: Parameters): FieldNode {
  const axes = definition.axes?.(parameters);
  const turned = (child: FieldNode, affine: Affine | undefined): FieldNode =>
    affine ? { kind: 'transform', child, affine, scale: 1, weight: child.weight } : child;
  const child = turned(solid, axes && inverseTurn(axes));
  const [fields, rows] = [definition.pack(parameters), definition.rows?.(parameters) ?? []];
  return turned({ kind: 'warp', child, definition, fields, rows, weight: child.weight + 2 }, axes);
}

function transformed(child: FieldNode, transform: Transform): FieldNode {
  if (!transform.scale && !transform.rotation && !transform.position) return child;
  const scale = Math.min(...scaleOf(transform).map(Math.abs));
  return { kind: 'transform', child, affine: affineOf(transform), scale, weight: child.weight };
}
