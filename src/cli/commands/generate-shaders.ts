import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

import { causeOf, readTextWithMark, writeBytes } from '../../main/files';
import { SHADER_FOLDER } from '../../main/paths';
import { KERNELS } from '../../shared/field/kernels';
import { Refusal } from '../../shared/refusal';
import { fingerprintOf, generatedShaders } from '../shaders/generated-files';
import { answer, type Printing } from '../terminal';

type Options = Printing & { check?: boolean; dir?: string };

/** How a file departs from what it should hold. Nothing if it does not. */
async function driftOf(path: string, wanted: string): Promise<string | undefined> {
  const found = await readTextWithMark(path).catch(() => undefined);
  if (found === undefined) return `${path}: it is missing, or cannot be read`;
  const [ours, theirs] = [wanted.split('\n'), found.split(/\r?\n/)];
  const line = [...ours, undefined].findIndex((text, i) => text !== theirs[i]);
  return line < 0 ? undefined : `${path}:${line + 1}: it has drifted from what Kiln generates`;
}

export default async function generate(options: Options): Promise<void> {
  const { check, dir = join(SHADER_FOLDER, 'generated') } = options;
  const drifted: { path: string; text: string; drift: string }[] = [];
  for (const [name, text] of Object.entries(generatedShaders())) {
    const path = join(dir, name);
    const drift = await driftOf(path, text);
    if (drift) drifted.push({ path, text, drift });
  }
  if (check && drifted.length > 0)
    throw new Refusal(
      [...drifted.map(({ drift }) => drift), 'Run "kiln shaders generate".'].join('\n'),
    );
  if (drifted.length > 0)
    await mkdir(dir, { recursive: true }).catch((error: unknown) => {
      throw new Refusal(`${dir}: cannot be written: ${causeOf(error)}`);
    });
  for (const { path, text } of drifted) await writeBytes(path, Buffer.from(text));

  const [fingerprint, written] = [fingerprintOf(KERNELS), drifted.map(({ path }) => path)];
  const lines = [
    ...written.map((path) => `wrote ${path}`),
    `${dir} is up to date, with fingerprint ${fingerprint}`,
  ];
  answer(options, lines.join('\n'), { fingerprint, written });
}
