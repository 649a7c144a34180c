/** The commands that carry things within a world, and between worlds. */
import { allFileNamesOf, shapeFileNamesOf } from '../../shared/assets/file-names';
import { kindOfFile } from '../../shared/assets/recipes';
import { canonicalName, isContainer, type JsonObject } from '../../shared/document/json';
import { readDocument } from '../../shared/document/read';
import { eachNode } from '../../shared/document/selection';
import { fileNamesOf } from '../../shared/materials/maps';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, suggestion } from '../../shared/wording';
import { carryFiles } from '../assets/copies';
import type { NamedFiles } from '../assets/named-files';
import { type Clipping, clippingOf, pasting } from '../edit/clipping';
import type { Plan } from '../edit/copies';
import type { EditedDocument } from '../edit/edited-document';
import { removal } from '../edit/removal';
import { Targets } from '../edit/targets';
import { readText } from '../files';
import type { Host } from '../host';
import { optional, selected, several, target, text } from './arguments';
import { attachCommand, importFile } from './attach';
import { defineCommand } from './command';
import { applied, carriedOut, carriedOutAndSelected, subjectOf } from './planned';

interface Clipboard extends Clipping {
  readonly from: WeakRef<EditedDocument>;
  /** Of all that its world named, and where they lie. */
  readonly fileNames: readonly string[];
  readonly files: NamedFiles;
}

/** It outlasts the open world, so that things can be pasted into the next. */
const clipboards = new WeakMap<Host, Clipboard>();

function keep(host: Host, clipping: Clipping, fileNames: readonly string[]): void {
  clipboards.set(host, {
    ...clipping,
    from: new WeakRef(host.edited),
    fileNames,
    // The world's own would keep the content of every file in memory.
    files: host.files.empty(),
  });
}

function textsIn(value: unknown, texts = new Set<string>()): Set<string> {
  if (typeof value === 'string') texts.add(value);
  else if (isContainer(value)) for (const inner of Object.values(value)) textsIn(inner, texts);
  return texts;
}

/** Brings files into the world's folder for an edit, and takes them away again if that is refused. */
async function withFiles<Result>(
  host: Host,
  names: readonly string[],
  from: NamedFiles,
  edit: () => Result,
): Promise<Result> {
  const takeCopiesBack = await carryFiles(names, from, host.files);
  try {
    return edit();
  } catch (error) {
    await takeCopiesBack();
    throw error;
  }
}

async function writtenAt(path: string): Promise<JsonObject> {
  return readDocument(path, await readText(path)).written;
}

export const clipboardCommands = [
  defineCommand({
    name: 'world.copy',
    summary: "Puts things on Kiln's clipboard, which lasts when another world is opened.",
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.chosen(target);
      keep(host, clippingOf(targets, paths), allFileNamesOf(host.edited.document));
      return { text: `Copied ${subjectOf(targets, paths)}`, data: { copied: paths.length } };
    },
  }),

  defineCommand({
    name: 'world.cut',
    summary: 'Copies things, and removes them.',
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.chosen(target);
      const clipping = clippingOf(targets, paths);
      const fileNames = allFileNamesOf(host.edited.document);
      const answer = applied(host, `Cut ${subjectOf(targets, paths)}`, removal(targets, paths));
      keep(host, clipping, fileNames);
      return answer;
    },
  }),

  defineCommand({
    name: 'world.paste',
    summary:
      'Adds and selects what was copied, with any creations, materials and files that it needs. Nodes go to the end of INTO, or of the creation that they came from.',
    args: { into: optional(target) },
    run({ into }, { host }) {
      const clipping =
        clipboards.get(host) ?? new Targets(host.edited).refuse('nothing has been copied');
      const planned = (): Plan => {
        const targets = new Targets(host.edited);
        return pasting(targets, clipping, {
          into: into === undefined ? undefined : targets.ownerPathOf(into),
          isOwn: clipping.from.deref() === host.edited,
        });
      };
      const label = `Paste ${counted(clipping.paths.length, 'thing')}`;
      if (clipping.files.folder === host.files.folder)
        return carriedOutAndSelected(host, label, planned());
      const pasted = textsIn(planned().ops);
      const names = clipping.fileNames.filter((name) => pasted.has(name));
      // The world may be edited while they are copied, so the plan is made again.
      return withFiles(host, names, clipping.files, () =>
        carriedOutAndSelected(host, label, planned()),
      );
    },
  }),

  defineCommand({
    name: 'world.import',
    summary:
      "Brings in another world's creations, all of them by default, with their materials. One whose name is taken by something different gets a new name. A mesh, SVG or PNG becomes a new creation at the origin. Files are copied into this world's folder.",
    args: { path: text, names: optional(several(text)) },
    async run({ path, names }, { host }) {
      if ((kindOfFile(path) ?? 'world') !== 'world') return importFile(host, path);
      const { written: world, document } = readDocument(path, await readText(path));
      const all = Object.keys(world.creations as object);
      const wanted = [...new Set(names?.map(canonicalName) ?? all)];
      const missing = wanted.find((name) => !all.includes(name));
      if (missing !== undefined)
        throw new Refusal(
          `${path}: no creation is named ${quoted(missing)}. ${suggestion(missing, all)}`,
        );
      const paths = wanted.map((name) => ['creations', name]);
      const materials = new Set<string>();
      for (const name of wanted)
        eachNode(document.creations[name], [], ({ material }) => materials.add(material as string));
      const files = [
        ...shapeFileNamesOf(wanted.map((name) => document.creations[name])),
        ...[...materials].flatMap((name) => document.materials?.[name] ?? []).flatMap(fileNamesOf),
      ];
      return withFiles(host, files, host.files.beside(path), () => {
        const plan = pasting(new Targets(host.edited), { world, paths }, { isOwn: false });
        return carriedOut(host, `Import ${counted(wanted.length, 'creation')}`, plan);
      });
    },
  }),

  attachCommand,

  defineCommand({
    name: 'world.creations',
    summary: 'Lists the creations of the open world, or of the one at PATH.',
    args: { path: optional(text) },
    async run({ path }, { host }) {
      const world = path === undefined ? host.edited.written : await writtenAt(path);
      const names = Object.keys(world.creations as object);
      return { text: names.map(quoted).join('\n') || 'no creations', data: names };
    },
  }),
];
