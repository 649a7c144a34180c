import { extname } from 'node:path';

import { encode } from 'fast-png';

import {
  DEBUG_VIEWS,
  LARGEST_PICTURE,
  type Picture,
  type Probe,
} from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, rounded } from '../../shared/wording';
import { writeBytes } from '../files';
import { number, oneOf, optional, text, wholeNumber } from './arguments';
import { type Answer, type Context, defineCommand, readyView, settledView } from './command';
import { lever } from './scene';

const coordinate = number(0, LARGEST_PICTURE);

const MOST_IN_A_BURST = 240;

function writePicture(path: string, { width, height, rgba }: Picture): Promise<void> {
  return writeBytes(path, encode({ width, height, data: rgba }));
}

/** `luma` is the mean size of the change, in levels of 255. */
function changeBetween(
  before: Uint8Array,
  after: Uint8Array,
): { changedPixels: number; luma: number } {
  let [changedPixels, sum] = [0, 0];
  for (let at = 0; at < after.length; at += 4) {
    const [red, green, blue] = [
      after[at] - before[at],
      after[at + 1] - before[at + 1],
      after[at + 2] - before[at + 2],
    ];
    if (red !== 0 || green !== 0 || blue !== 0) changedPixels++;
    sum += Math.abs(0.2126 * red + 0.7152 * green + 0.0722 * blue);
  }
  return { changedPixels, luma: rounded((4 * sum) / after.length) };
}

async function writeBurst(path: string, count: number, context: Context): Promise<Answer> {
  const { view } = await (context.strict ? settledView(context) : readyView(context));
  const frames = [];
  for (let i = 1, before: Picture | undefined; i <= count; i++) {
    const picture = await view.captureNext();
    const numbered = `${path.slice(0, -4)}-${String(i).padStart(3, '0')}${path.slice(-4)}`;
    await writePicture(numbered, picture);
    frames.push({
      path: numbered,
      ...(before?.rgba.length === picture.rgba.length
        ? changeBetween(before.rgba, picture.rgba)
        : {}),
    });
    before = picture;
  }
  const lines = frames.map(({ path: written, changedPixels, luma }) =>
    changedPixels === undefined
      ? `wrote ${written}`
      : `wrote ${written}: ${counted(changedPixels, 'pixel')} changed, luma by ${luma}`,
  );
  return { text: lines.join('\n'), data: frames };
}

async function probeAt(x: number, y: number, context: Context): Promise<Probe> {
  const { view } = await settledView(context);
  const { width, height } = await view.state();
  if (x >= width || y >= height)
    throw new Refusal(`pixel ${x} ${y} is outside the ${width}x${height} picture`);
  return view.probe(Math.floor(x), Math.floor(y));
}

export const pictureCommands = [
  defineCommand({
    name: 'world.screenshot',
    summary:
      'Writes a settled picture of the view, without the grid, as a PNG. With `presented`, writes the next ' +
      'FRAMES as a window gets them, numbered, and says how much each differs from the last.',
    args: {
      path: text,
      mode: optional(oneOf(['presented'])),
      frames: optional(wholeNumber(MOST_IN_A_BURST)),
    },
    async run({ path, mode, frames }, context) {
      if (extname(path).toLowerCase() !== '.png')
        throw new Refusal(`${path}: a picture's name must end in .png`);
      if (mode) return writeBurst(path, frames || 1, context);
      const picture = await (await settledView(context)).view.capture();
      await writePicture(path, picture);
      const { width, height } = picture;
      return { text: `wrote ${path}: ${width}x${height}`, data: { path, width, height } };
    },
  }),

  defineCommand({
    name: 'world.pixel',
    summary:
      "For a pixel of a settled frame, counted from the top left: the placement's id, the distance " +
      'along the ray in metres, and the luminance in nits.',
    args: { x: coordinate, y: coordinate },
    async run({ x, y }, context) {
      const { hit, luminance } = await probeAt(x, y, context);
      const what = hit ? `placement ${hit.id} at ${rounded(hit.distance, 5)} m` : 'sky';
      const data = { id: hit?.id ?? null, depth: hit?.distance ?? null, luminance };
      return { text: `${what}, ${rounded(luminance, 5)} nits`, data };
    },
  }),

  defineCommand({
    name: 'world.pick',
    summary:
      "For a pixel of a settled frame: the placement's id, and the surface's position, normal, level and triangle.",
    args: { x: coordinate, y: coordinate },
    async run({ x, y }, context) {
      const { hit } = await probeAt(x, y, context);
      if (!hit) return { text: 'sky', data: null };
      const [position, normal] = [hit.position, hit.normal].map((vector) =>
        vector.map((value) => Number(value.toFixed(6))).join(', '),
      );
      const group = hit.group === undefined ? '' : `, bake group ${quoted(hit.group)}`;
      const lines = [
        `placement ${hit.id} (${quoted(hit.creation)}${group}) at [${position}], normal [${normal}]`,
        `triangle ${hit.triangle} of level ${hit.level}, whose error there is ${rounded(hit.error)} m`,
      ];
      return { text: lines.join('\n'), data: hit };
    },
  }),

  defineCommand({
    name: 'world.debug-view',
    summary: 'Shows a diagnostic picture in place of the lit one. With no name, says which is on.',
    args: { view: optional(oneOf(DEBUG_VIEWS)) },
    async run(args, context) {
      const view = await lever(context, 'debugView', args.view);
      const others = args.view ? '' : ` (one of ${DEBUG_VIEWS.join(', ')})`;
      return { text: `debug view: ${view}${others}`, data: { view, views: DEBUG_VIEWS } };
    },
  }),

  defineCommand({
    name: 'view.grid',
    summary: 'Shows or hides the ground grid. With no argument, toggles it.',
    args: { state: optional(oneOf(['on', 'off'])) },
    async run({ state }, context) {
      const grid = await lever(
        context,
        'grid',
        state ? state === 'on' : !(await lever(context, 'grid', undefined)),
      );
      return { text: `grid: ${grid ? 'on' : 'off'}`, data: { grid } };
    },
  }),
];
