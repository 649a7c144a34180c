/** Each input goes to both dialects. Linking is the library's work and slow, so one in 200 gets that far. */
import { ok } from 'node:assert/strict';

import { OF_MATERIALS, splice } from '../../../src/main/materials/splice';
import { BUILT_IN } from '../../../src/main/shaders/sources';
import { OF_PANES } from '../../../src/main/views/pane-dialect';
import { mutatedText } from '../mutate';
import { checkWording } from '../verdict';

const VALID = `// How much.
@slider(-1, 2.5e0) override cover: f32 = 0.5;
@image var lobby;
/* a /* nested */ comment */ var<private> sum: f32;
@pass fn main(pixel: Pixel) -> vec4f { return look(lobby, pixel.uv) * pixel.time; }
fn material(spot: Spot, given: Look) -> Look {
  for (var i = 0; i < 4; i++) { sum += cover; }
  return given;
}`;

const DIALECTS = [
  [OF_MATERIALS, 'ownLook', (text) => text.replace(/@(image|pass).*/g, '')],
  [OF_PANES, 'ownPass', (text) => text.replace(/^fn material.*/m, 'fn other(given: f32) -> f32 {')],
];
const WORDS = [
  ...'@ @pass @image @slider @group(0) @compute fn var var<storage> override import enable'.split(
    ' ',
  ),
  ...'loop while for :: { } ; sin main material package super const struct alias'.split(' '),
];

export const shaders = () => async (roll, number) => {
  let taken = 0;
  for (const [dialect, entry, own] of DIALECTS) {
    const text = mutatedText(own(VALID), roll, WORDS);
    const module = dialect.caller.replace('.wgsl', '').replace('/', '::');
    const root = `import package::${module}::${entry};\nfn root() { ${entry}(); }`;
    // Without its sources, a text that keeps the rules stops at the linker's door.
    const sources = number % 200 === 0 ? new Map([...BUILT_IN, ['root.wgsl', root]]) : new Map();
    let keepsRules = false;
    const read = (tokens) => {
      const reading = dialect.read(tokens);
      keepsRules = true;
      return reading;
    };
    const result = await splice({ ...dialect, read }, ['a.wgsl', text], 'root.wgsl', sources);
    const fault = result.shader
      ? result.faultAt(roll.below(result.shader.code.length), 'no')
      : result;
    checkWording(fault.message);
    const lines = text.split(/\r\n?|\n/).length;
    ok(
      fault.file === 'a.wgsl' && fault.line >= 1 && fault.line <= lines,
      "a line of the user's file",
    );
    if (result.shader) ok(!/@\s*compute|var\s*<\s*storage/.test(result.shader.code), 'no bindings');
    taken += keepsRules / DIALECTS.length;
  }
  return taken;
};
