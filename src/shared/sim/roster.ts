/** Keeps the bodies and characters that a world names, through its edits. It compares values and never identities, as a replay must. */
import type { Placed } from '../document/placements';
import { type CharacterEntry, DEFAULT_TRAITS } from '../document/play/character';
import type { World } from '../document/schema';
import { type Affine, affineOf, compose, inverse } from '../geometry/affine';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { counted } from '../wording';
import { Body, scaleIn } from './bodies/body';
import { type Shape, shapeOf } from './bodies/shape';
import { Character } from './characters/character';
import { sameFrame } from './scenery/platforms';

export interface Extra {
  readonly character: Character;
  readonly entry: CharacterEntry;
}

export function refuseCrowding(placed: readonly Placed[], where: string): void {
  if (placed.filter(({ entry }) => entry.body).length <= LIMITS.bodies) return;
  const most = counted(LIMITS.bodies, 'visible placement');
  throw new Refusal(`${where}in play, at most ${most} can have a "body"`);
}

export class Roster {
  /** By id. */
  bodies: readonly Body[] = [];
  /** By seat. Only the open world has any. */
  readonly players: (Character | undefined)[] = [];
  /** The world's own characters. */
  extras: readonly Extra[] = [];
  /** Why placements with a `body` stand still. */
  faults: string[] = [];

  /** By placement: the body that it is, or hangs on. */
  private carriers = new Map<number, Body>();

  /** @param key Its world's. */
  constructor(private readonly key: string) {}

  get characters(): Character[] {
    const players = this.players.filter((player) => player !== undefined);
    return [...players, ...this.extras.map(({ character }) => character)];
  }

  update(world: World, placed: readonly Placed[]): void {
    const falling = placed.filter(({ entry }) => entry.body).sort((a, b) => a.id - b.id);
    this.updateBodies(world, falling);
    this.findCarriers(placed);
    this.updateCharacters(world);
  }

  carrierOf(id: number): Body | undefined {
    return this.carriers.get(id);
  }

  /** Of a placement that is a body, or hangs on one. */
  frameOf({ id, toWorld }: Placed): Affine {
    const body = this.carriers.get(id)!;
    return compose(body.toWorld, compose(inverse(body.home), toWorld));
  }

  private updateBodies(world: World, falling: readonly Placed[]): void {
    const earlier = new Map(this.bodies.map((body) => [body.id, body]));
    const shapes = new Map<string, Shape>();
    this.faults = [];
    this.bodies = falling.flatMap(({ id, entry: { creation, body: settings }, toWorld }) => {
      const scale = scaleIn(toWorld);
      const key = JSON.stringify([creation, settings!.shape, settings!.mass, scale]);
      try {
        if (!shapes.has(key)) shapes.set(key, shapeOf(world.creations[creation], settings!, scale));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.faults.push(`placement ${id} cannot be a body: ${error.message}`);
        return [];
      }
      const [body, shape] = [earlier.get(id), shapes.get(key)!];
      if (!body) return new Body(id, toWorld, shape, settings!, this.key);
      body.reshape(shape, settings!);
      if (!sameFrame(body.home, toWorld)) {
        body.home = toWorld;
        body.goHome();
      }
      return body;
    });
  }

  private findCarriers(placed: readonly Placed[]): void {
    this.carriers = new Map(this.bodies.map((body) => [body.id, body]));
    if (this.bodies.length === 0) return;
    const parents = new Map(placed.map(({ id, entry }) => [id, entry.parent]));
    for (const { id } of placed) {
      let above: number | undefined = id;
      while (above !== undefined && !this.carriers.has(above)) above = parents.get(above);
      if (above !== undefined) this.carriers.set(id, this.carriers.get(above)!);
    }
  }

  private updateCharacters({ characters = {}, play }: World): void {
    for (const player of this.players) player?.rebuild(play?.player ?? DEFAULT_TRAITS);
    const earlier = new Map(this.extras.map((extra) => [extra.character.name, extra]));
    this.extras = Object.entries(characters).map(([name, entry]) => {
      const known = earlier.get(name);
      const character = known?.character ?? new Character(name, undefined, entry, this.key);
      character.rebuild(entry);
      if (!known || !sameFrame(affineOf(known.entry), affineOf(entry)))
        character.startAt(affineOf(entry));
      return { character, entry };
    });
  }
}
