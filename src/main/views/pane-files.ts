/** The editor's way to the files of shader panes. It reaches no other file. */
import { FILE_LIMITS } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { pathOfName } from '../assets/named-file';
import { writeBytes } from '../files';
import type { Host } from '../host';

export function paneText({ world, files }: Host, file: string): string {
  if (!Object.values(world.document.shaderPanes ?? {}).some((pane) => pane.file === file))
    throw new Refusal(`no shader pane has the file ${quoted(file)}`);
  return files.materials.named('shader', file).text;
}

export async function savePane(host: Host, file: string, text: string): Promise<void> {
  // What can be read is a shader, and lies where the world's files may.
  paneText(host, file);
  const [path, bytes] = [pathOfName(host.files.folder, file), Buffer.from(text)];
  if (bytes.length > FILE_LIMITS.bytes.shader)
    throw new Refusal(`a shader may have at most ${FILE_LIMITS.bytes.shader / 1024} KB`);
  await writeBytes(path, bytes);
  host.refreshFiles(path);
}
