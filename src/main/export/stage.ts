/** What goes into one file. */
import { canonicalName } from '../../shared/document/json';
import type { Placed } from '../../shared/document/placements';
import type { Camera, Empty, Light, Placement } from '../../shared/document/schema';
import type { Affine } from '../../shared/geometry/affine';
import { dot } from '../../shared/geometry/vector';
import { shiningLights } from '../../shared/light/lights';
import { Refusal } from '../../shared/refusal';
import { quoted, suggestion } from '../../shared/wording';
import { type OpenWorld, withOnly } from '../open-world';
import type { Wear } from './textures/painter';

export interface Stage {
  /** Its `placed` are the copies that have a mesh in the file. */
  readonly world: OpenWorld;
  /** Placements without their mesh, for what hangs from them and for their properties. */
  readonly bare: readonly Placed[];
  /** With the spawn points, teleports and characters. */
  readonly empties: readonly (readonly [name: string, empty: Empty])[];
  readonly lights: readonly Light[];
  readonly cameras: readonly (readonly [name: string, camera: Camera])[];
  /** By the name of each material that fusing made for one placement: where its pattern lay. */
  readonly wears?: ReadonlyMap<string, Wear>;
}

export function nameOf({ name, creation }: Placement): string {
  return name ?? creation;
}

/** The most by which it lengthens anything. */
export function stretchOf({ x, y, z }: Affine): number {
  // The greatest row sum of the Gram matrix bounds its eigenvalues, exactly so if there is no shear.
  const rows = [x, y, z].map((a) => [x, y, z].reduce((sum, b) => sum + Math.abs(dot(a, b)), 0));
  return Math.sqrt(Math.max(...rows));
}

function emptiesOf({ document, placed }: OpenWorld, withLoose: boolean): Stage['empties'] {
  const ids = new Set(placed.map(({ id }) => id));
  const marked = (type: string, places: Record<string, Empty> = {}): Stage['empties'] =>
    Object.entries(places).map(([name, { parent, position, rotation, ...rest }]) => {
      const starts = type === 'spawn' && document.play?.spawn === name && { starts: true };
      return [
        name,
        { parent, position, rotation, properties: { kiln: { type, ...starts, ...rest } } },
      ];
    });
  return [
    ...Object.entries(document.empties ?? {}),
    ...marked('spawn', document.spawns),
    ...marked('teleport', document.teleports),
    ...marked('character', document.characters),
  ].filter(([, { parent }]) => (parent === undefined ? withLoose : ids.has(parent)));
}

export function wholeStage(world: OpenWorld): Stage {
  const { lights = [], sky, cameras = {} } = world.document;
  const empties = emptiesOf(world, true);
  // A world that says nothing of light leaves it to the engine.
  const shining = sky || lights.length > 0 ? shiningLights({ lights, sky }) : [];
  const ids = new Set<number | undefined>([undefined, ...world.placed.map(({ id }) => id)]);
  const shown = shining.filter((light) => light.type === 'sun' || ids.has(light.parent));
  return { world, bare: [], empties, lights: shown, cameras: Object.entries(cameras) };
}

/** In its own frame. */
export function creationStage(world: OpenWorld, creation: string): Stage {
  return { world: withOnly(world, creation), bare: [], empties: [], lights: [], cameras: [] };
}

/**
 * Some placements, and all that hangs from them, where they stand in the world.
 * @param wanted Ids, or the names that the outliner shows. A name may be that of several.
 */
export function selectionStage(whole: OpenWorld, wanted: readonly (number | string)[]): Stage {
  const byId = new Map(whole.placed.map((each) => [each.id, each]));
  const names = new Set(whole.placed.map(({ entry }) => canonicalName(nameOf(entry))));
  const keys = new Set(wanted.map((key) => (typeof key === 'string' ? canonicalName(key) : key)));
  for (const key of keys) {
    if (typeof key === 'number' ? byId.has(key) : names.has(key)) continue;
    const missing =
      typeof key === 'number'
        ? `has the id ${key}`
        : `is named ${quoted(key)}. ${suggestion(key, [...names])}`;
    throw new Refusal(`${whole.path}: no visible placement ${missing}`);
  }
  const isChosen = ({ id, entry }: Placed): boolean =>
    keys.has(id) ||
    keys.has(canonicalName(nameOf(entry))) ||
    (entry.parent !== undefined && isChosen(byId.get(entry.parent)!));
  const world = { ...whole, placed: whole.placed.filter(isChosen) };
  const bare = whole.placed
    .filter((each) => !isChosen(each))
    .map((each) => ({ ...each, entry: { ...each.entry, properties: undefined } }));
  return { world, bare, empties: emptiesOf(world, false), lights: [], cameras: [] };
}
