/** Worlds in the many ways that people lay them out, and edits of them that are often refused. */
import { NamedFiles } from '../../src/main/assets/named-files';
import { runCommands } from '../../src/main/commands/run';
import { EditedDocument } from '../../src/main/edit/edited-document';
import { pointerOf } from '../../src/shared/document/fault';
import { eachNode } from '../../src/shared/document/selection';
import { applyOps } from '../../src/shared/protocol/edits';

const NAMES = ['a', 'b', 'c/d', '2', '10', 'stöne', 'sto\u0308ne'];

export { dice } from './dice';

export function randomWorld({ below, pick, chance, some, point }) {
  let nodes = 0;
  const node = (depth) => ({
    ...(chance(0.5) && { id: `n${nodes++}` }),
    ...(depth < 2 && chance(0.25)
      ? { shapes: some(3, () => node(depth + 1)) }
      : { shape: pick(['sphere', 'Sphere']), radius: ++nodes, position: point() }),
    ...(chance(0.3) && { material: pick(['a', 'stöne']) }),
  });
  const creation = () => ({ shapes: some(4, () => node(0)) });
  const hasIds = chance(0.7);
  const placement = (i) => ({
    ...((hasIds || i === 0) && { id: 3 * i }),
    creation: pick(['a', 'b']),
    ...(i > 0 && chance(0.4) && { parent: hasIds ? 3 * below(i) : 0 }),
    position: point(),
  });
  return {
    kiln: 1,
    materials: { a: { color: '#123' }, stöne: {} },
    creations: { a: creation(), b: creation(), 2: creation() },
    ...(chance(0.75) && { placements: some(7, placement) }),
    ...(chance(0.5) && { lights: [{ type: 'sun', direction: point() }] }),
  };
}

/** Each comment is different from all others. */
export function randomText(world, { pick, chance }) {
  const [lineBreak, step] = [pick(['\n', '\r\n']), pick(['  ', '    ', '\t'])];
  const [trailingComma, commentShare, lineShare] = [chance(0.3), pick([0, 0.3]), pick([0, 0.6, 1])];
  let comments = 0;
  const comment = (form) => (chance(commentShare) ? form(`note ${++comments}, "//".`) : '');
  const write = (value, indent) => {
    if (typeof value === 'number') return chance(0.2) ? value.toFixed(2) : String(value);
    if (typeof value !== 'object') return JSON.stringify(value).normalize(pick(['NFC', 'NFD']));
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const isSpread = chance(lineShare);
    const entries = Object.entries(value);
    // A text need not have keys such as "2" first, as an object has.
    if (entries[0]?.[0] === '2') entries.push(entries.shift());
    const parts = entries.map(([key, item], i) => {
      const label = Array.isArray(value) ? '' : `${write(key, '')}: `;
      const margin = lineBreak + indent + step;
      const comma = i < entries.length - 1 || trailingComma ? ',' : '';
      const body = label + write(item, isSpread ? indent + step : indent);
      return isSpread
        ? `${comment((text) => `${margin}// above: ${text}`)}${margin}${body}${comma}${comment((text) => ` // ${text}`)}`
        : ` ${comment((text) => `/* ${text} */ `)}${body}${comment((text) => ` /* ${text} */`)}${comma}`;
    });
    const end = isSpread ? comment((text) => ` // ${text}`) + lineBreak + indent : ' ';
    return open + parts.join('') + end + close;
  };
  return `// A world${lineBreak}${write(world, '')}${lineBreak}`;
}

export function randomCommand(edited, { below, pick, chance, point }) {
  const { creations, materials = {} } = edited.written;
  const nodes = [];
  for (const name of Object.keys(creations))
    eachNode(creations[name], ['creations', name], (_node, path) => nodes.push(pointerOf(path)));
  const named = (section, entries) => pointerOf([section, pick(Object.keys(entries)) ?? 'none']);
  const placement = () => pick(edited.placements.entries)?.id ?? 99;
  const node = () => pick(nodes) ?? 'none';
  const creation = () => named('creations', creations);
  const owner = () => (chance(0.5) ? creation() : node());
  const thing = () =>
    pick([placement, node, node, creation, () => named('materials', materials)])();
  const name = () => pick(NAMES);
  const [verb, ...args] = pick([
    () => ['move', pick([placement, node])(), point()],
    () => ['set', node(), 'radius', below(4)],
    () => ['set', node(), 'material', name()],
    () => ['set', node(), 'id', `n${below(9)}`],
    () => ['set', placement(), 'parent', placement()],
    () => ['set', placement(), 'id', below(12)],
    () => ['set', placement(), 'creation', name()],
    () => ['set', pick([placement, node])(), 'hidden', chance(0.7)],
    () => ['set', creation(), 'shapes', creations[pick(Object.keys(creations))]?.shapes ?? []],
    () => ['unset', thing(), pick(['id', 'parent', 'position', 'hidden', 'shapes', 'color'])],
    () => ['remove', thing()],
    () => ['remove', pick([thing(), '/placements', '/lights/0', '/materials']), placement()],
    () => ['duplicate', thing(), thing()],
    () => ['reorder', pick([placement, node])(), below(3)],
    () => ['reorder', node(), below(2), owner()],
    () => ['rename', thing(), name()],
    () => ['group', node()],
    () => ['group', node(), node()],
    () => ['ungroup', node()],
    () => ['put', pick(['before', 'after', 'into']), node(), node(), node()],
    () => ['put', pick(['before', 'after', 'into']), placement(), placement(), placement()],
    () => ['folder', name(), node(), node()],
    () => [pick(['hide', 'show', 'lock', 'unlock']), pick([placement, node])()],
    () => [pick(['show-all', 'unlock-all']), ...(chance(0.5) ? [owner()] : [])],
    () => ['align', 'x', 'min', placement(), placement()],
    () => [pick(['copy', 'cut']), thing(), thing()],
    () => ['paste', owner()],
    () => ['units', pick(['mm', 'ft'])],
    () => ['unique', placement()],
    () => ['select', placement(), node(), node()],
    () => ['add shape', owner(), { shape: 'box', size: [1, 2, below(4)] }],
    () => ['add group', owner()],
    () => ['add creation', name()],
    () => ['add material', name(), { roughness: below(3) }],
    () => ['add placement', name(), { parent: chance(0.5) ? placement() : undefined }],
    () => ['add light', { type: 'point', position: point(), intensity: 5 }],
    () => ['add camera', name(), { position: point() }],
  ])();
  return [`world.${verb}`, ...args.map((arg) => JSON.stringify(arg))].join(' ');
}

/** A document with no file and no bakes, the console for it, and a mirror kept by its ops. */
export function editing(text) {
  const session = {};
  const edited = new EditedDocument('w.json', text, {
    committed: () => undefined,
    changed: (ops) => (session.mirror = applyOps(session.mirror, structuredClone(ops))),
  });
  const host = {
    edited,
    files: new NamedFiles(process.cwd(), {}),
    edit: (label, ops) => edited.edit(label, ops),
    get world() {
      return { document: edited.document };
    },
  };
  const run = async (commands) => (await runCommands(commands, { host })).at(-1);
  return Object.assign(session, { edited, run, mirror: structuredClone(edited.written) });
}
