/**
 * Links a material's own WGSL into a program that imports `materials/look.wgsl`. The user's text
 * becomes a module by itself, and a second one, in the place of `materials/own.wgsl`, calls it. Nothing
 * of the document enters the code, and nothing here evaluates any of it.
 */
import type { MaterialShader } from '../../shared/protocol/materials';
import type { ShaderFault } from '../../shared/protocol/shaders';
import { faultIn, linkProgram } from '../shaders/linker';
import type { Sources } from '../shaders/sources';
import { checkRules, declarationsIn, SIGNATURE } from './rules';
import { type Declared, slidersIn } from './sliders';
import { Slip, type Token, tokensOf, withoutComments } from './tokens';

export interface Spliced extends MaterialShader {
  /** From a place in the code to one in the user's file. */
  faultAt(offset: number | undefined, message: string): ShaderFault;
}

/** By module: what a shader can use without declaring it. */
export const PROVIDED = {
  spot: ['Spot', 'Look', 'bumped', 'hex'],
  noise: ['Noise', 'Cell', 'random', 'noise', 'fractal', 'cellAt', 'clarity', 'softStep'],
};

const [MODULE, CALLER] = ['world/shader.wgsl', 'materials/own.wgsl'];

const LOOPS = ['for', 'while', 'loop'];
const GUARD = ' if package::materials::spot::isOutOfTurns() { break; } ';

/** Takes the place of `start` to `end` in the user's text. */
interface Patch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function patchesOf(tokens: readonly Token[], sliders: readonly Declared[]): Patch[] {
  const own = new Set(declarationsIn(tokens).map(({ text }) => text));
  const imports = Object.entries(PROVIDED).flatMap(([module, names]) =>
    names.flatMap((name) =>
      own.has(name) ? [] : `import package::materials::${module}::${name};`,
    ),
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
  return patches.sort((a, b) => a.start - b.start);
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

function callerOf(sliders: readonly Declared[]): string {
  const settings = sliders.map(
    ({ name }, i) => `package::world::shader::${name} = sliders[${i >> 2}][${i & 3}];`,
  );
  return `import package::materials::spot::{Look, Spot};
fn ownLook(spot: Spot, given: Look, sliders: mat4x4f) -> Look {
  ${settings.join('\n  ')}
  return package::world::shader::material(spot, given);
}`;
}

/** @param program Below `shaders/`. */
export async function splice(
  file: string,
  written: string,
  program: string,
  sources: Sources,
): Promise<Spliced | ShaderFault> {
  const text = written.replace(/\r\n?/g, '\n');
  const at = (offset: number, message: string): ShaderFault =>
    faultIn(new Map([[file, text]]), file, offset, message);
  try {
    const code = withoutComments(text);
    const tokens = tokensOf(code);
    checkRules(tokens);
    const sliders = slidersIn(tokens, text);
    const entry = tokens.find(
      (token, i) => token.text === 'material' && tokens[i - 1]?.text === 'fn',
    );
    if (!entry) return at(0, `it needs a function: ${SIGNATURE}`);

    const patches = patchesOf(tokens, sliders);
    const module = patched(code, patches);
    const traced = (fault: ShaderFault): ShaderFault =>
      fault.file === MODULE
        ? at(offsetBefore(patches, fault, module), fault.message)
        : at(entry.offset, fault.file === CALLER ? `write it as: ${SIGNATURE}` : fault.message);
    const linked = await linkProgram(
      program,
      new Map([...sources, [MODULE, module], [CALLER, callerOf(sliders)]]),
    );
    if (!('code' in linked)) return traced(linked);
    return {
      file,
      code: linked.code,
      sliders: sliders.map(({ start: _start, end: _end, ...slider }) => slider),
      faultAt: (offset, message) => traced(linked.faultAt(offset, message)),
    };
  } catch (error) {
    if (error instanceof Slip) return at(error.offset, error.message);
    throw error;
  }
}
