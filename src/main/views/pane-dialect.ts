/**
 * A shader pane's WGSL. `@pass fn glow(pixel: Pixel) -> vec4f` declares a pass, and `@image var lobby;` a
 * picture from outside. Each name then stands for an `Image`, which `look` reads.
 */
import { PANE_LIMITS } from '../../shared/limits';
import type { PaneShader } from '../../shared/protocol/views';
import { type Dialect, NOISE, type Patch } from '../materials/splice';
import { Slip, type Token } from '../materials/tokens';

export type PaneFacts = Pick<PaneShader, 'passes' | 'images' | 'isLive'>;

const SIGNATURE = '@pass fn main(pixel: Pixel) -> vec4f';

const FORMS = {
  pass: { words: ['fn', undefined, '('], most: PANE_LIMITS.passes, as: SIGNATURE },
  image: { words: ['var', undefined, ';'], most: PANE_LIMITS.images, as: '@image var name;' },
};

const CHANGING = ['time', 'delta', 'frame'];

interface Declaration {
  readonly name: string;
  readonly start: number;
  /** After its name. */
  readonly end: number;
  /** Its place among the tokens. */
  readonly at: number;
}

function declared(tokens: readonly Token[], kind: keyof typeof FORMS): Declaration[] {
  const { words, most, as } = FORMS[kind];
  const found: Declaration[] = [];
  for (const [at, { text, offset, depth }] of tokens.entries()) {
    if (text !== '@' || tokens[at + 1]?.text !== kind) continue;
    const name = tokens.at(at + 3);
    if (!name || depth > 0 || words.some((word, i) => word && tokens[at + 2 + i]?.text !== word))
      throw new Slip(offset, `write it outside any function, as: ${as}`);
    if (found.length === most)
      throw new Slip(offset, `a pane may have at most ${most} of @${kind}`);
    found.push({ name: name.text, start: offset, end: name.offset + name.text.length, at });
  }
  return found;
}

/** Whether anything but a later pass reads a pass, which may then be last step's. */
function feedsBack(tokens: readonly Token[], passes: readonly Declaration[]): boolean {
  let within = -1;
  return tokens.some(({ text, depth }, at) => {
    if (depth === 0 && text === 'fn') within = passes.findIndex((pass) => pass.at + 2 === at);
    const read =
      depth > 0 && tokens[at - 1].text !== '.' ? passes.findIndex(({ name }) => name === text) : -1;
    return read >= 0 && read >= within;
  });
}

export const OF_PANES: Dialect<PaneFacts> = {
  subject: 'a shader pane',
  attributes: Object.keys(FORMS),
  signature: SIGNATURE,
  caller: 'panes/own.wgsl',
  provided: {
    'panes::pixel': ['Pixel', 'Image', 'look', 'sizeOf'],
    'materials::spot': ['hex'],
    'materials::noise': NOISE,
  },
  read(tokens) {
    const [passes, images] = [declared(tokens, 'pass'), declared(tokens, 'image')];
    if (passes.length === 0) throw new Slip(0, `it needs a pass: ${SIGNATURE}`);
    const constant = (name: string, number: number): string =>
      `const ${name} = package::panes::pixel::Image(${number}u)`;
    const patches: Patch[] = [
      ...passes.map(({ name, start, end }, i) => ({
        start,
        end,
        text: `${constant(name, i)}; fn kilnPass${i}`,
      })),
      ...images.map(({ name, start, end }, i) => ({
        start,
        end,
        text: constant(name, PANE_LIMITS.passes + i),
      })),
    ];
    const calls = passes.map(
      (_, i) => `if number == ${i}u { return package::world::shader::kilnPass${i}(pixel); }`,
    );
    const readsTime = tokens.some(
      ({ text }, i) => CHANGING.includes(text) && tokens[i - 1]?.text === '.',
    );
    return {
      offset: passes[0].start,
      patches,
      caller: (settings) => `import package::panes::pixel::Pixel;
fn ownPass(number: u32, pixel: Pixel, sliders: mat4x4f) -> vec4f {
  ${settings}
  ${calls.join('\n  ')}
  return vec4f();
}`,
      facts: {
        passes: passes.map(({ name }) => name),
        images: images.map(({ name }) => name),
        isLive: readsTime || feedsBack(tokens, passes),
      },
    };
  },
};
