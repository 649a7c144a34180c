/** Small worlds whose light can be worked out by hand. */
import { openView } from './view';

export const MATT = { color: '#fff', specular: 0 };
export const UP = [0, 1, 0];

export const openLit = (world, size = { width: 33, height: 33 }) => openView(world, size);

/** A floor in the dark and without shadows, seen from above. The middle pixel shows `origin`. */
export function floor(material, origin = [0, 0, 0]) {
  const at = (...point) => point.map((value, i) => value + origin[i]);
  return {
    materials: { floor: material },
    creations: {
      floor: { cell: 1, shapes: [{ shape: 'box', size: [40, 4, 40], material: 'floor' }] },
    },
    placements: [{ id: 1, creation: 'floor', position: at(0, -2, 0) }],
    sky: { type: 'uniform', luminance: 0 },
    render: { shadows: { enabled: false } },
    cameras: { main: { position: at(0, 30, 0), target: origin, fov: 0.5 } },
  };
}

/** Adds one creation, with the id 2. */
export function withThing(world, shapes, cell = 0.25) {
  world.creations.thing = {
    cell,
    shapes: shapes.map((shape) => ({ material: 'floor', ...shape })),
  };
  world.placements.push({ id: 2, creation: 'thing' });
  return world;
}

export const nitsOf = async ({ viewer }, x = 16, y = 16) => (await viewer.probe(x, y)).luminance;

export const errorOf = (value, expected) => Math.abs(value / expected - 1);

export const setLights = (view, ...lights) =>
  view.run(`world.set "" lights ${JSON.stringify(lights)}`);

export async function passesOf({ viewer }, feature) {
  const [{ passes }] = await viewer.measure(1);
  return passes.filter(({ label }) => label.startsWith(`view/${feature}/`));
}
