/** The commands that bring meshes, drawings, pictures and fonts into a world. */
import { parse } from 'node:path';

import { freeName } from '../../shared/document/fresh-name';
import { canonicalName } from '../../shared/document/json';
import { placementsIn } from '../../shared/document/written';
import { quoted } from '../../shared/wording';
import type { Host } from '../host';
import { text } from './arguments';
import { type Answer, defineCommand } from './command';
import { carriedOutAndSelected } from './planned';

/** A new creation of the one shape, which stands at the origin. */
export async function importFile(host: Host, path: string): Promise<Answer> {
  const { shape, cell } = await host.attach(path);
  const { written, document } = host.edited;
  const name = freeName(canonicalName(parse(path).name), new Set(Object.keys(document.creations)));
  const placement = ['placements', placementsIn(written).length];
  const answer = carriedOutAndSelected(host, `Import ${quoted(name)}`, {
    // The placement comes first, or a world that lists none would get two.
    ops: [
      { op: 'insert', path: placement, value: { creation: name } },
      { op: 'insert', path: ['creations', name], value: { cell, shapes: [shape] } },
    ],
    made: [placement],
  });
  return { ...answer, data: { ...(answer.data as object), creation: name } };
}

export const attachCommand = defineCommand({
  name: 'world.attach',
  summary:
    "Checks a mesh, SVG, PNG or font, copies it into the world's folder unless it lies there, and prints the name that a shape can use.",
  args: { path: text },
  async run({ path }, { host }) {
    const attachment = await host.attach(path);
    return { text: attachment.file, data: attachment };
  },
});
