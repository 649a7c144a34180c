/** CBOR messages into a session, over a socket that is only an object. */
import { equal, ok } from 'node:assert/strict';
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

import { Decoder, Encoder } from 'cbor-x';

import { isWithin } from '../../../src/main/assets/named-file';
import { serveView } from '../../../src/main/session';
import { socketPort } from '../../../src/shared/protocol/socket-port';
import { mutatedBytes, mutatedValue, oddValue } from '../mutate';
import { checkWording } from '../verdict';
import { faults, openHost, rewind, WORLD } from './host';

const encoder = new Encoder({ useRecords: false });
const decoder = new Decoder({ useRecords: false, mapsAsObjects: true });

const node = { creation: 'a', path: ['shapes', 1] };
const shown = { isolated: [], hiddenGroups: [] };
const section = { point: [0, 50, 0], normal: [0, 1, 0] };
const OPS = [
  { op: 'set', path: ['placements', 0, 'position'], value: [1, 2, 3] },
  { op: 'insert', path: ['materials', 'b'], value: { roughness: 1 }, at: 0 },
  { op: 'move', path: ['creations', 'a', 'shapes', 0], to: ['creations', 'b', 'shapes', 0] },
  { op: 'rename', path: ['cameras', 'main'], key: 'side' },
  { op: 'remove', path: ['lights', 0] },
];
const CALLS = [
  ...OPS.flatMap((op) => [
    ['edit', 'Edit', [op]],
    ['preview', [op]],
  ]),
  ...['commit', 'cancel', 'text', 'followDocument', 'quality', 'layout'].map((name) => [name]),
  ['begin', 'Drag'],
  ['hello', 'lost'],
  ['select', { placements: [3], nodes: [node] }],
  ['replaceText', WORLD.replace('#123', '#456')],
  ['lookFrom', [1, 2, 3]],
  ['run', 'world.move 3 [1, 1, 1]'],
  ['folder', '.'],
  ['shaderText', 'none.wgsl'],
  ['saveShader', 'none.wgsl', ''],
  ['paneText', 'a.wgsl'],
  ['savePane', 'a.wgsl', ''],
  ['sketch', 'c'],
  ['creationBounds', 'a'],
  ['rememberQuality', 'lowest'],
  ['measure', { placements: [], nodes: [node] }, 0],
  ['measure', { placements: [3], nodes: [] }],
  [
    'cast',
    [{ origin: [0, 5, 0], direction: [0, -1, 0] }],
    { ...shown, section, without: { placements: [3], nodes: [node] } },
  ],
  ['slice', { ...shown, section, focus: [0, 0, 0], reach: 1 }],
  [
    'diagnose',
    {
      view: 'colliders',
      around: [0, 0, 0],
      isolated: [9],
      hiddenGroups: [],
      preview: { time: 1 },
      known: 1,
    },
  ],
  [
    'steer',
    { right: 0, forward: 1, jump: false, run: true, turned: { heading: 9, pitch: 0 }, distance: 2 },
  ],
];

/** What CBOR can carry and JSON cannot. */
const BEYOND_JSON = [
  undefined,
  NaN,
  Infinity,
  2n ** 70n,
  new Uint8Array(3),
  new Date(0),
  new Set([1]),
];
const odd = (roll) => (roll.chance(0.2) ? structuredClone(roll.pick(BEYOND_JSON)) : oddValue(roll));

/** The page's end. It takes all that the host tells it, and now and then answers nonsense. */
function openPage(host) {
  const listeners = {};
  const page = { isOpen: true, onAnswer: undefined, roll: undefined };
  page.deliver = (bytes) =>
    page.isOpen && listeners.message({ data: new Uint8Array(bytes).buffer });
  page.close = () => {
    if (page.isOpen) listeners.close();
    page.isOpen = false;
    page.onAnswer?.({ e: new Error('closed') });
  };
  const port = socketPort({
    close: page.close,
    addEventListener: (type, listener) => (listeners[type] = listener),
    send(bytes) {
      const message = decoder.decode(Buffer.from(bytes));
      if (message.t === 's') return page.onAnswer?.(message);
      const answer = { t: 's', i: message.i, r: [] };
      if (page.roll?.chance(0.05)) answer[page.roll.pick(['r', 'e'])] = odd(page.roll);
      queueMicrotask(() => page.deliver(encoder.encode(answer)));
    },
  });
  const { view, shaders } = serveView(host, port);
  // A view's shaders are a megabyte, and nothing of them is in question.
  shaders.start = () => view.start();
  return page;
}

function messageIn(bytes) {
  try {
    return Object(decoder.decode(Buffer.from(bytes)));
  } catch {
    return {};
  }
}

export async function protocol() {
  const host = await openHost();
  let page = openPage(host);
  return async (roll, number) => {
    if (number % 50 === 0) {
      page.close();
      equal(host.edited.gesture, undefined, 'a gesture ends with its page');
      equal(rewind(host), WORLD, 'undo leads back to the file');
    }
    if (!page.isOpen) page = openPage(host);
    const [m, ...a] = roll.pick(CALLS);
    const valid = { t: 'q', i: 'call', m, a };
    const bytes = roll.pick([
      () => encoder.encode(valid),
      () => encoder.encode({ ...valid, a: mutatedValue(a, roll, odd) }),
      () => encoder.encode({ ...valid, a: mutatedValue(a, roll, odd) }),
      () => encoder.encode(mutatedValue(valid, roll, odd)),
      () => mutatedBytes(encoder.encode(valid), roll),
    ])();
    const message = messageIn(bytes);
    const path = message.m === 'folder' && message.a?.[0];
    // A page may list any folder, and a test has no business outside its own.
    if (typeof path === 'string' && !isWithin(process.cwd(), resolve(path))) return false;

    const [before, { gesture }] = [host.edited.written, host.edited];
    page.roll = roll;
    const answered = new Promise((answer) => (page.onAnswer = answer));
    page.deliver(bytes);
    const isCall = message.t === 'q' && message.i;
    const { e: error } = isCall ? await answered : await nextTurn({ e: new Error('no call') });
    await nextTurn();
    const [fault] = faults.splice(0);
    if (fault) throw fault;
    if (!error) return true;
    checkWording(`${m}: ${error.message}`);
    ok(['Error', 'Refusal'].includes(error.name), `${m}: ${error.name}: ${error.message}`);
    if (isCall && !gesture) equal(host.edited.written, before, 'a refusal changes nothing');
    return false;
  };
}
