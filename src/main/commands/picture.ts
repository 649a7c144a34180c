import { extname } from 'node:path';

import { encode } from 'fast-png';

import { NAMED_KINDS } from '../../shared/document/paths';
import { OVERLAYS } from '../../shared/protocol/diagnostics';
import {
  DEBUG_VIEWS,
  LARGEST_PICTURE,
  type Picture,
  type Probe,
  type Size,
  VIEW_NAMES,
} from '../../shared/protocol/messages';
import { parseSize, SIZE_WANTED } from '../../shared/protocol/picture-size';
import type { FaceHit } from '../../shared/protocol/views';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, rounded } from '../../shared/wording';
import { refuseLink, writeBytes } from '../files';
import { type Change, changeBetween, meanLumaOf } from '../view/picture-change';
import { type Argument, number, oneOf, optional, text, wholeNumber } from './arguments';
import { type Answer, type Context, defineCommand, readyView, settledView } from './command';
import { writeEvidence } from './findings';
import { lever, sceneView, wordOr } from './scene';

const coordinate = number(0, LARGEST_PICTURE);

const MOST_IN_A_BURST = 240;

type BurstFrame = { path: string; tick?: number; meanLuma: number } & Partial<Change>;

export function checkPictureName(path: string): void {
  if (extname(path).toLowerCase() !== '.png')
    throw new Refusal(`${path}: a picture's name must end in .png`);
}

/** With as many digits as the last of them has, and at least three. Refused if a link is there. */
export function numberedPath(path: string, number: number, count: number): string {
  const digits = String(number).padStart(Math.max(String(count).length, 3), '0');
  const numbered = `${path.slice(0, -4)}-${digits}${path.slice(-4)}`;
  refuseLink(numbered);
  return numbered;
}

export function writePicture(path: string, { width, height, rgba }: Picture): Promise<void> {
  return writeBytes(path, encode({ width, height, data: rgba }));
}

const size: Argument<Size> = {
  wanted: `a size ${SIZE_WANTED}`,
  read: (token) => parseSize(token.text),
};

function wrote(path: string, tick: number | undefined): string {
  return tick === undefined ? `wrote ${path}` : `wrote ${path} at tick ${tick}`;
}

function describeFrame({ path, tick, meanLuma, changedPixels, luma, largest }: BurstFrame): string {
  const head = wrote(path, tick);
  return changedPixels === undefined
    ? `${head}: mean luma ${meanLuma}`
    : `${head}: ${counted(changedPixels, 'pixel')} changed, luma by ${luma}, at most by ${largest}; mean luma ${meanLuma}`;
}

async function writeBurst(path: string, count: number, context: Context): Promise<Answer> {
  const view = await sceneView(context);
  // With no window, nothing has drawn the frames that one would have had by now.
  if (context.strict) await view.rest();
  const frames: BurstFrame[] = [];
  let before: Picture | undefined;
  await context.host.play.burst(await context.link(), count, async ({ picture, tick }) => {
    const numbered = numberedPath(path, frames.length + 1, count);
    await writePicture(numbered, picture);
    frames.push({
      path: numbered,
      tick,
      meanLuma: meanLumaOf(picture),
      ...(before && changeBetween(before, picture)),
    });
    before = picture;
  });
  return { text: frames.map(describeFrame).join('\n'), data: frames };
}

function nameOfFace({ section, name }: FaceHit): string {
  return `${NAMED_KINDS[section]} ${quoted(name)}`;
}

export async function probeAt(x: number, y: number, context: Context): Promise<Probe> {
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
      'Writes a settled picture of the view, without the grid, as a PNG, at its own size or any other. ' +
      'With `presented`, writes the next FRAMES as a window gets them, numbered, and says how much each ' +
      'differs from the last. In the `colliders` and `contacts` views a settled picture comes with ' +
      'STEM.beauty.png, which has no overlay, and STEM.findings.json.',
    args: {
      path: text,
      mode: optional({
        ...wordOr('presented', size),
        choices: ['presented', '3840x2160', '7680x4320'],
      }),
      frames: optional(wholeNumber(MOST_IN_A_BURST)),
    },
    async run({ path, mode, frames }, context) {
      checkPictureName(path);
      if (mode === 'presented') return writeBurst(path, frames || 1, context);
      if (frames !== undefined) throw new Refusal('a number of frames needs "presented" before it');
      const [link, { play }] = [await settledView(context), context.host];
      if ((await link.view.state()).overlay)
        return writeEvidence(
          path,
          (await play.still(link, () => link.view.captureEvidence(mode))).picture,
        );
      const { picture, tick } = await play.still(link, () => link.view.capture(mode));
      await writePicture(path, picture);
      const { width, height } = picture;
      return {
        text: `${wrote(path, tick)}: ${width}x${height}`,
        data: { path, tick, width, height },
      };
    },
  }),

  defineCommand({
    name: 'world.pixel',
    summary:
      "For a pixel of a settled frame, counted from the top left: the placement's id, the distance " +
      'along the ray in metres, and the luminance in nits.',
    args: { x: coordinate, y: coordinate },
    async run({ x, y }, context) {
      const { hit, face, luminance } = await probeAt(x, y, context);
      const depth = (hit ?? face)?.distance ?? null;
      const subject = face ? nameOfFace(face) : `placement ${hit?.id}`;
      const what = depth === null ? 'sky' : `${subject} at ${rounded(depth, 5)} m`;
      const data = { id: hit?.id ?? face?.parent ?? null, depth, luminance };
      return { text: `${what}, ${rounded(luminance, 5)} nits`, data };
    },
  }),

  defineCommand({
    name: 'world.pick',
    summary:
      "For a pixel of a settled frame: the placement's id, and the surface's position, normal, level and triangle.",
    args: { x: coordinate, y: coordinate },
    async run({ x, y }, context) {
      const { hit, face } = await probeAt(x, y, context);
      if (face)
        return {
          text: `${nameOfFace(face)} at ${face.at.map((part) => rounded(part)).join(', ')}`,
          data: face,
        };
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
    summary:
      'Shows a diagnostic picture in place of the lit one, or with `colliders` and `contacts` an overlay on it. With no name, says which is on.',
    args: { view: optional(oneOf(VIEW_NAMES)) },
    async run({ view: asked }, context) {
      const link = await readyView(context);
      const overlay = OVERLAYS.find((name) => name === asked) ?? null;
      if (asked)
        await link.view.change({
          overlay,
          debugView: DEBUG_VIEWS.find((name) => name === asked) ?? 'off',
        });
      const state = await link.view.state();
      const view = state.overlay ?? state.debugView;
      const others = asked ? '' : ` (one of ${VIEW_NAMES.join(', ')})`;
      return { text: `debug view: ${view}${others}`, data: { view, views: VIEW_NAMES } };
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
