/** What to make of a file. A recipe and the file's bytes decide the digest, and nothing else does. */
import { log2, pow } from '../geometry/portable';
import type { ImageUse } from '../materials/maps';
import type { MeshConvention } from './meshes/formats';

/** The extensions of each kind of file that a world can name. */
export const FILE_KINDS = {
  mesh: ['stl', 'obj', 'glb'],
  font: ['ttf', 'otf', 'woff', 'woff2'],
  drawing: ['svg'],
  image: ['png'],
  texture: ['png', 'jpg', 'jpeg', 'jfif'],
  shader: ['wgsl'],
  video: ['webm', 'mp4', 'm4v', 'mov'],
  world: ['json'],
} as const;

export type FileKind = keyof typeof FILE_KINDS;

const OF_PICTURES = ['texture', 'shader', 'video', 'world'] as const;

export type MaterialFileKind = (typeof OF_PICTURES)[number];

/** Materials and faces name those, and no shape is made from one. */
export function isOfMaterial(kind: FileKind): kind is MaterialFileKind {
  return OF_PICTURES.some((each) => each === kind);
}

/** In lower case, with no dot. */
export function extensionOf(name: string): string {
  return /\.([^./\\]*)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function kindOfFile(name: string): FileKind | undefined {
  const extension = extensionOf(name);
  const kinds = Object.keys(FILE_KINDS) as FileKind[];
  return kinds.find((kind) => FILE_KINDS[kind].some((each) => each === extension));
}

export const ALIGNMENTS = ['centre', 'left', 'right'] as const;

/** Lengths are in the shape's own metres. */
export interface Recipes {
  triangles: Partial<MeshConvention>;
  brick: Partial<MeshConvention> & { readonly spacing: number };
  /** Only tells whether it is one. */
  font: object;
  lettering: {
    readonly text: string;
    /** Of a capital. */
    readonly height: number;
    readonly align: (typeof ALIGNMENTS)[number];
    readonly lineSpacing: number;
    readonly letterSpacing: number;
    /** How far an edge may stray from its curve. */
    readonly tolerance: number;
  };
  /** A text as an image, for a screen or a decal. */
  inscription: Pick<Recipes['lettering'], 'text' | 'align'>;
  /** With neither side, it keeps the size that the file gives it. */
  drawing: { readonly width?: number; readonly height?: number; readonly tolerance: number };
  /** The most samples that are of use along X and Z. Without `rows`, they follow from `columns`. */
  heights: { readonly columns: number; readonly rows?: number };
  texels: { readonly use: ImageUse };
}

export type Product = keyof Recipes;
export type Recipe<P extends Product = Product> = {
  [Each in P]: { readonly product: Each } & Recipes[Each];
}[P];

/** At most this, and a power of two, so that a small change of scale or cell makes nothing anew. */
export function steppedDown(value: number): number {
  return pow(2, Math.floor(log2(value)));
}
