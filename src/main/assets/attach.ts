/** Takes a file that the user has picked, from anywhere, into a world. */
import { resolve } from 'node:path';

import { type Digests, heldDigests } from '../../shared/assets/digests';
import { boxOf } from '../../shared/assets/meshes/triangles';
import {
  FILE_KINDS,
  type FileKind,
  isOfMaterial,
  kindOfFile,
  type MaterialFileKind,
  type Product,
  type Recipe,
} from '../../shared/assets/recipes';
import { profileBox } from '../../shared/field/parts/profile';
import { sizeOf } from '../../shared/geometry/box';
import type { Attachment } from '../../shared/protocol/attachment';
import { messageOf, Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import { bringIn } from './copies';
import { type Content, readContent } from './named-file';
import { digestionOf, type NamedFiles } from './named-files';

/** Across the longest side. A file brings its detail with it, so this is finer than a new sculpture's. */
const CELLS = 200;

/** In metres. A picture has no size of its own. */
const MAP_WIDTH = 10;

async function tried<P extends Product>(
  content: Content,
  recipe: Recipe<P>,
  path: string,
): Promise<Digests[P]> {
  const digestion = digestionOf(content, recipe as Recipe, path);
  await digestion.done;
  return heldDigests.get(digestion.key) as Digests[P];
}

/** A first shape for the file, but for its name, and that shape's longest side. It reads the file, and so may refuse it. */
async function firstShape(
  kind: Exclude<FileKind, MaterialFileKind>,
  content: Content,
  path: string,
): Promise<Omit<Attachment, 'file' | 'cell'>> {
  switch (kind) {
    case 'mesh': {
      const { positions } = await tried(content, { product: 'triangles' }, path);
      return { shape: { shape: 'mesh' }, size: Math.max(...sizeOf(boxOf(positions))) };
    }
    case 'drawing': {
      const { islands } = await tried(content, { product: 'drawing', tolerance: Infinity }, path);
      const size = Math.max(...sizeOf(profileBox(islands.flat(2))));
      return { shape: { shape: 'svg', depth: rounded(size / 10, 1) }, size };
    }
    case 'image': {
      const { aspect } = await tried(content, { product: 'heights', columns: 2 }, path);
      const shape = { shape: 'heightmap', width: MAP_WIDTH, height: MAP_WIDTH / 5 };
      return { shape, size: MAP_WIDTH * Math.max(aspect, 1) };
    }
    case 'font':
      await tried(content, { product: 'font' }, path);
      return { shape: { shape: 'text', text: 'Text', height: 0.5, depth: 0.1 }, size: 2 };
  }
}

/** A file that cannot be read is refused before anything is copied. */
export async function attach(files: NamedFiles, path: string): Promise<Attachment> {
  const kind = kindOfFile(path);
  if (!kind || isOfMaterial(kind)) {
    const { mesh, font, drawing, image } = FILE_KINDS;
    const endings = [mesh, font, drawing, image].flat().join(', .');
    throw new Refusal(`${path}: a shape cannot be made from it. Kiln reads .${endings}`);
  }
  let content: Content;
  try {
    content = readContent(path, kind);
  } catch (error) {
    throw new Refusal(`${path}: ${messageOf(error)}`);
  }
  const { shape, size } = await firstShape(kind, content, path);
  if (!(size > 0)) throw new Refusal(`${path}: it has no size`);
  const file = await bringIn(files, resolve(path));
  const named = { shape: shape.shape, [kind === 'font' ? 'font' : 'file']: file, ...shape };
  return { file, shape: named, size, cell: rounded(size / CELLS, 1) };
}
