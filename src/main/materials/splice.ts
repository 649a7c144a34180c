/**
 * Links a world's own WGSL into one of Kiln's programs. The user's text becomes a module by itself, and a
 * second one, in the place of the program's `own.wgsl`, calls it. Nothing of the document enters the
 * code, and nothing here evaluates any of it.
 */
import type { MaterialShader } from '../../shared/protocol/materials';
import type { ShaderFault } from '../../shared/protocol/shaders';
import { faultIn, linkProgram } from '../shaders/linker';
import type { Sources } from '../shaders/sources';
import { checkRules, declarationsIn, type Rules } from './rules';
import { type Declared, slidersIn } from './sliders';
import { Slip, type Token, tokensOf, withoutComments } from './tokens';

export interface Spliced<Facts = object> {
  readonly shader: MaterialShader & Facts;
  /** From a place in the code to one in the user's file. */
  faultAt(offset: number | undefined, message: string): ShaderFault;
}

/** What a kind of shader makes of one text. */
export interface Reading<Facts> {
  /** Of the function that a fault outside the text is put at. */
  readonly offset: number;
  readonly patches: readonly Patch[];
  /** The calling module, around the statements that set the sliders. */
  readonly caller: (settings: string) => string;
  readonly facts: Facts;
}

export interface Dialect<Facts> extends Rules {
  readonly signature: string;
  /** The file that the calling module takes the place of. */
  readonly caller: string;
  /** By module: what a shader can use without declaring it. */
  readonly provided: Readonly<Record<string, readonly string[]>>;
  /** Throws a `Slip`. */
  read(tokens: readonly Token[]): Reading<Facts>;
}

export const NOISE = [
  'Noise',
  'Cell',
  'random',
  'noise',
  'fractal',
  'cellAt',
  'clarity',
  'softStep',
];

const SIGNATURE = 'fn material(spot: Spot, given: Look) -> Look';

export const OF_MATERIALS: Dialect<object> = {
  subject: "a material's shader",
  attributes: [],
  signature: SIGNATURE,
  caller: 'materials/own.wgsl',
  provided: { 'materials::spot': ['Spot', 'Look', 'bumped', 'hex'], 'materials::noise': NOISE },
  read(tokens) {
    const entry = tokens.find(({ text }, i) => text === 'material' && tokens[i - 1]?.text === 'fn');
    if (!entry) throw new Slip(0, `it needs a function: ${SIGNATURE}`);
    const caller = (settings: string): string => `import package::materials::spot::{Look, Spot};
fn ownLook(spot: Spot, given: Look, sliders: mat4x4f) -> Look {
  ${settings}
  return package::world::shader::material(spot, given);
}`;
    return { offset: entry.offset, patches: [], caller, facts: {} };
  },
};

const MODULE = 'world/shader.wgsl';

const LOOPS = ['for', 'while', 'loop'];
const GUARD = ' if package::materials::spot::isOutOfTurns() { break; } ';

/** Takes the place of `start` to `end` in the user's text. */
export interface Patch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function patchesOf(
  tokens: readonly Token[],
  sliders: readonly Declared[],
  { provided }: Dialect<unknown>,
): Patch[] {
  const own = new Set(declarationsIn(tokens).map(({ text }) => text));
  const imports = Object.entries(provided).flatMap(([module, names]) =>
    names.flatMap((name) => (own.has(name) ? [] : `import package::${module}::${name};`)),
  );
  const patches = [
    { start: 0, end: 0, text: `${imports.join(' ')}\n` },
    ...sliders.map(({ start, end, name }) => ({ start, end, text: `var<private> ${name}: f32;` })),
  ];
  // No braces come between a loop's keyword and its body.
  let isLoop = false;
  for (const { text, offset } of tokens) {
    if (isLoop && text === '{') patches.push({ start: offset + 1, end: offset + 1, text: GUARD });
    isLoop = LOOPS.includes(text) || (isLoop && text !== '{');
  }
  return patches;
}

function patched(code: string, patches: readonly Patch[]): string {
  const parts = patches.map(({ start, text }, i) => code.slice(patches[i - 1]?.end, start) + text);
  return parts.join('') + code.slice(patches.at(-1)!.end);
}

function offsetBefore(
  patches: readonly Patch[],
  { line, column }: ShaderFault,
  text: string,
): number {
  const above = text.split('\n', line - 1);
  let offset = above.reduce((sum, { length }) => sum + length + 1, column - 1);
  for (const { start, end, text: put } of patches) {
    if (offset < start + put.length) return Math.min(offset, start);
    offset += end - start - put.length;
  }
  return offset;
}

function settingsOf(sliders: readonly Declared[]): string {
  return sliders
    .map(({ name }, i) => `package::world::shader::${name} = sliders[${i >> 2}][${i & 3}];`)
    .join('\n  ');
}

/** @param program Below `shaders/`. */
export async function splice<Facts>(
  dialect: Dialect<Facts>,
  [file, written]: readonly [name: string, text: string],
  program: string,
  sources: Sources,
): Promise<Spliced<Facts> | ShaderFault> {
  const text = written.replace(/\r\n?/g, '\n');
  const at = (offset: number, message: string): ShaderFault =>
    faultIn(new Map([[file, text]]), file, offset, message);
  try {
    const code = withoutComments(text);
    const tokens = tokensOf(code);
    checkRules(tokens, dialect);
    const sliders = slidersIn(tokens, text);
    const reading = dialect.read(tokens);

    const patches = [...patchesOf(tokens, sliders, dialect), ...reading.patches].sort(
      (a, b) => a.start - b.start,
    );
    const module = patched(code, patches);
    const traced = (fault: ShaderFault): ShaderFault =>
      fault.file === MODULE
        ? at(offsetBefore(patches, fault, module), fault.message)
        : at(
            reading.offset,
            fault.file === dialect.caller ? `write it as: ${dialect.signature}` : fault.message,
          );
    const linked = await linkProgram(
      program,
      new Map([
        ...sources,
        [MODULE, module],
        [dialect.caller, reading.caller(settingsOf(sliders))],
      ]),
    );
    if (!('code' in linked)) return traced(linked);
    return {
      shader: {
        ...{ file, code: linked.code, ...reading.facts },
        sliders: sliders.map(({ start: _start, end: _end, ...slider }) => slider),
      },
      faultAt: (offset, message) => traced(linked.faultAt(offset, message)),
    };
  } catch (error) {
    if (error instanceof Slip) return at(error.offset, error.message);
    throw error;
  }
}
