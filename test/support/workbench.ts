/** The tools on a real document and its field, with no bake and no picture, driven by pointer scripts. */
import { EventEmitter } from 'node:events';

import { EditedDocument } from '../../src/main/edit/edited-document';
import { EditorLink } from '../../src/main/edit/editor-link';
import { QueryLink } from '../../src/main/query/query-link';
import { EditQueue } from '../../src/renderer/tools/edit-queue';
import { PLACEABLE_SHAPES } from '../../src/renderer/tools/sculpt/starters';
import { Toolbox } from '../../src/renderer/tools/toolbox';
import { enclosingAll, mapBox } from '../../src/shared/geometry/box';
import { poseOfCamera } from '../../src/shared/views/camera-motion';
import { HOME } from '../../src/shared/views/faces';
import { areaOf, layoutNamed, paneNamesOf } from '../../src/shared/views/layouts';
import { seeded } from './editing';

/** In these, a metre is 100 pixels, and so the grid's step is 5 cm. */
const FOV = (2 * Math.atan(0.3) * 180) / Math.PI;
export const FRONT = { position: [0, 0, 10], target: [0, 0, 0], fov: FOV, ortho: true };
export const TOP = { ...FRONT, position: [0, 10, 0] };
export const OBLIQUE = { position: [5, 5, 7], target: [0, 0, 0], fov: FOV };

/** Those that have a solid here. This host reads no files, and so no font. */
export const BENCH_SHAPES = PLACEABLE_SHAPES.filter((shape) => shape !== 'text');

export function hostOf(world) {
  const host = new EventEmitter();
  const adopt = () => {
    const { document, placements } = host.edited;
    if (host.world?.document !== document) host.world = { document, placed: placements.placed };
    host.emit('change');
  };
  const text = JSON.stringify({ kiln: 1, ...world });
  host.edited = new EditedDocument('test', text, { committed() {}, changed: adopt });
  host.edit = (label, ops) => host.edited.edit(label, ops);
  adopt();
  return host;
}

/** As over a port: later, and with copies. */
const remote = (api) =>
  Object.fromEntries(
    Object.entries(api).map(([name, call]) => [
      name,
      async (...args) => structuredClone(call(...structuredClone(await args))),
    ]),
  );

const SIDES = { top: TOP, front: FRONT, side: { ...FRONT, position: [10, 0, 0] } };

function panesOf({ layouts, cameras }, { layout, pose, sides, override }, size) {
  const { panes } = layoutNamed(layout, layouts);
  const poseOf = ({ type, from, camera }) =>
    ({
      seat: cameras?.[override] ?? pose,
      parallel: sides[from] ?? SIDES[from],
      camera: cameras?.[camera],
    })[type];
  return paneNamesOf({ panes }).map((name, i) => ({
    ...areaOf(panes[i].rect, size),
    ...{ name, shows: panes[i], pose: poseOf(panes[i]), world: HOME },
  }));
}

export function workbench(world, pose = FRONT) {
  const host = hostOf(world);
  const { edited } = host;
  const queries = new QueryLink(host).api;
  const said = [];
  const say = (text) => void said.push(text);
  const edits = new EditQueue(Promise.resolve({ host: remote(new EditorLink(host).api) }), say);
  let [entered, menuAt] = [];
  let others = [];
  let sight = {
    pose,
    section: null,
    isolated: [],
    hiddenGroups: [],
    preview: null,
    sides: {},
    override: null,
    layout: 'auto',
  };
  const touches = [];
  const size = { width: 800, height: 600 };
  const toolbox = new Toolbox(
    {
      ...remote(queries),
      edits,
      work: () => ({
        document: edited.written,
        selection: edited.selection,
        entered,
        units: edited.written.units ?? 'm',
      }),
      enter: (id) => (entered = id),
      others: () => others,
      chooseOthers: async (paths) => {
        others = paths;
        await edits.select({ placements: [], nodes: [] });
      },
      isPlaying: () => false,
      sight: () => sight,
      show: (changes) => (sight = { ...sight, ...changes }),
      glideTo: async (to) => void (sight = { ...sight, pose: to }),
      size: () => size,
      panes: () => panesOf(edited.document, sight, size),
      poseOf: (camera) => poseOfCamera(camera, sight.preview?.time ?? 0),
      touch: async (at, isPressed) => touches.push(at ? [at.x, at.y, isPressed] : null) > 0,
      boundsOf: (ids) =>
        enclosingAll(
          host.world.placed
            .filter(({ id }) => !ids || ids.includes(id))
            .flatMap(({ entry, toWorld }) => {
              const box = queries.creationBounds(entry.creation);
              return box ? mapBox(toWorld, box) : [];
            }),
        ),
      drawnAt: async () => undefined,
      tell: say,
      random: seeded(7),
    },
    { onChange() {}, onMenu: (at) => (menuAt = at) },
  );

  const settle = async () => {
    await toolbox.idle();
    await edits.settled();
  };
  /** A point of the world, a handle's name, or pixels. */
  const pixelOf = (place) => {
    if (Array.isArray(place)) return toolbox.bench.lens().project(place);
    if (typeof place !== 'string') return place;
    const [mark] = toolbox
      .overlay()
      .handles.findLast(({ name }) => name === place)
      .marks.slice(-1);
    const run = mark.runs?.[0];
    return mark.at ?? run[Math.floor(run.length / 4)];
  };
  const bench = {
    toolbox,
    edited,
    said,
    touches,
    queries,
    pixelOf,
    settle,
    get entered() {
      return entered;
    },
    get sight() {
      return sight;
    },

    get menuAt() {
      return menuAt;
    },
    get steps() {
      return edited.history.done.map(({ label }) => label);
    },
    placement: (id) => edited.written.placements.find((entry) => entry.id === id),
    shapes: (name = Object.keys(edited.written.creations).at(-1)) =>
      edited.written.creations[name].shapes,
    handles: () => toolbox.overlay().handles.map(({ name }) => name),
    async select(placements, nodes = []) {
      await edits.select({ placements, nodes });
    },
    async hover(place, keys = {}) {
      toolbox.move({ ...pixelOf(place), ...keys });
      await settle();
    },
    /** Presses at the first place and moves through the others, and keeps the button down. */
    async hold(places, keys = {}) {
      const [first, ...rest] = places.map((place) => ({ ...keys, ...pixelOf(place) }));
      toolbox.move(first);
      toolbox.press({ button: 'left', ...first });
      for (const pointer of rest) await bench.hover(pointer);
      await settle();
    },
    async release() {
      toolbox.release();
      await settle();
    },
    async drag(places, keys) {
      await bench.hold(places, keys);
      await bench.release();
    },
    /** By pixels, to the right and up. */
    pull(place, right, up, keys) {
      const { x, y } = pixelOf(place);
      return bench.drag([place, { x: x + right, y: y - up }], keys);
    },
    click: (place, keys) => bench.drag([place], keys),
    async doubleClick(place) {
      await bench.click(place);
      await bench.click(place);
      toolbox.doubleClick(pixelOf(place));
      await settle();
    },
    /** All at once, as fast typing arrives. Gives whether the viewport took each. */
    async keys(...names) {
      const taken = names.map((name) => {
        const text = name.length === 1 ? name : '';
        return toolbox.key({ keys: text ? name.toUpperCase() : name, text, hasFocus: true });
      });
      await settle();
      return taken;
    },
  };
  return bench;
}
