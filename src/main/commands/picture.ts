import { extname } from 'node:path';

import { encode } from 'fast-png';

import { DEBUG_VIEWS, LARGEST_PICTURE } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import { writeBytes } from '../files';
import { number, oneOf, optional, text } from './arguments';
import { defineCommand, settledView } from './command';

const coordinate = number(0, LARGEST_PICTURE);

export const pictureCommands = [
  defineCommand({
    name: 'world.screenshot',
    summary: 'Writes a settled picture of the view, without the grid, as a PNG.',
    args: { path: text },
    async run({ path }, context) {
      if (extname(path).toLowerCase() !== '.png')
        throw new Refusal(`${path}: a picture's name must end in .png`);
      const { view } = await settledView(context);
      const { width, height, rgba } = await view.capture();
      await writeBytes(path, encode({ width, height, data: rgba }));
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
      const { view } = await settledView(context);
      const { width, height } = await view.state();
      if (x >= width || y >= height)
        throw new Refusal(`pixel ${x} ${y} is outside the ${width}x${height} picture`);
      const { id, depth, luminance } = await view.pixel(Math.floor(x), Math.floor(y));
      const hit = depth === null ? 'sky' : `placement ${id} at ${rounded(depth, 5)} m`;
      return { text: `${hit}, ${rounded(luminance, 5)} nits`, data: { id, depth, luminance } };
    },
  }),

  defineCommand({
    name: 'world.debug-view',
    summary: 'Shows a diagnostic picture in place of the lit one. With no name, says which is on.',
    args: { view: optional(oneOf(DEBUG_VIEWS)) },
    async run(args, context) {
      const { view } = await context.link();
      if (args.view) await view.change({ debugView: args.view });
      const { debugView } = await view.state();
      const others = args.view ? '' : ` (one of ${DEBUG_VIEWS.join(', ')})`;
      return {
        text: `debug view: ${debugView}${others}`,
        data: { view: debugView, views: DEBUG_VIEWS },
      };
    },
  }),

  defineCommand({
    name: 'view.grid',
    summary: 'Shows or hides the ground grid. With no argument, toggles it.',
    args: { state: optional(oneOf(['on', 'off'])) },
    async run({ state }, context) {
      const { view } = await context.link();
      const grid = state ? state === 'on' : !(await view.state()).grid;
      await view.change({ grid });
      return { text: `grid: ${grid ? 'on' : 'off'}`, data: { grid } };
    },
  }),
];
