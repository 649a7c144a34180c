/** What the editor asks for a file for. Electron shows a native dialog, and a browser its own. */
import { FILE_KINDS } from '../assets/recipes';

export interface FileQuestion {
  readonly title: string;
  readonly saves: boolean;
  /** With no dot. */
  readonly extensions: readonly string[];
  /** What a new file's name ends in, if that is more than the first extension. */
  readonly ending?: string;
}

export const FILE_QUESTIONS = {
  open: { title: 'Open a world', saves: false, extensions: ['json'] },
  import: {
    title: 'Import a world, a mesh, a drawing or a height map',
    saves: false,
    extensions: ['json', ...FILE_KINDS.mesh, ...FILE_KINDS.drawing, ...FILE_KINDS.image],
  },
  mesh: { title: 'Choose a mesh', saves: false, extensions: FILE_KINDS.mesh },
  drawing: { title: 'Choose a drawing', saves: false, extensions: FILE_KINDS.drawing },
  image: { title: 'Choose a height map', saves: false, extensions: FILE_KINDS.image },
  font: { title: 'Choose a font', saves: false, extensions: FILE_KINDS.font },
  texture: { title: 'Choose an image', saves: false, extensions: FILE_KINDS.texture },
  shader: { title: 'Choose a shader', saves: false, extensions: FILE_KINDS.shader },
  video: { title: 'Choose a video', saves: false, extensions: FILE_KINDS.video },
  world: { title: 'Choose a world to lead to', saves: false, extensions: FILE_KINDS.world },
  save: {
    title: 'Save the world as',
    saves: true,
    extensions: ['json'],
    ending: 'world.json',
  },
  glb: {
    title: 'Export for a game engine',
    saves: true,
    extensions: ['glb'],
  },
  obj: { title: 'Export for a modeller', saves: true, extensions: ['obj'] },
  ply: { title: 'Export with vertex colours', saves: true, extensions: ['ply'] },
  stl: { title: 'Export for a printer', saves: true, extensions: ['stl'] },
  '3mf': { title: 'Export for a printer, in colour', saves: true, extensions: ['3mf'] },
  picture: {
    title: 'Save a picture',
    saves: true,
    extensions: ['png'],
  },
  record: { title: 'Record play', saves: true, extensions: ['json'], ending: 'replay.json' },
  replay: { title: 'Replay a recording', saves: false, extensions: ['json'] },
} as const satisfies Record<string, FileQuestion>;

export type FileQuestionName = keyof typeof FILE_QUESTIONS;

export function withEnding(stem: string, { extensions, ending }: FileQuestion): string {
  return `${stem.replace(/\.(world|replay|glb|obj|ply|stl|3mf)$/i, '')}.${ending ?? extensions[0]}`;
}

/** A file's name without its whole ending. */
export function stemOf(name: string): string {
  return name.replace(/(\.world|\.replay)?\.\w+$/, '');
}

/** What to call a file that is made from a world. */
export function suggestedName(worldTitle: string, question: FileQuestion): string {
  return withEnding(worldTitle.replace(/\.json$/i, ''), question);
}
