/** What a world's views name that is not there. None of it stops the world: such a face stays blank. */
import { shownPointer } from '../../shared/document/fault';
import type { World } from '../../shared/document/schema';
import { EXIT_RECORDS, unknownViewNames } from '../../shared/document/views/references';
import { exitOf } from '../../shared/views/faces';
import { quoted, suggestion } from '../../shared/wording';
import type { OpenWorld } from '../open-world';

/** Gives another world's document, or why it cannot be opened. Nothing while that is not known. */
export type Lookup = (file: string) => World | string | undefined;

function lacking(kind: string, name: string, known: readonly (object | undefined)[]): string {
  const hint = suggestion(
    name,
    known.flatMap((each) => Object.keys(each ?? {})),
  );
  return `has no ${kind} named ${quoted(name)}. ${hint}`.trim();
}

function* deadEnds({ openings = {}, sky }: World, lookUp: Lookup): Generator<string> {
  const exits = new Set(Object.values(openings).map((each) => each.type !== 'mirror' && each.to));
  for (const [name, opening] of Object.entries(openings)) {
    if (opening.type === 'mirror' || opening.hidden) continue;
    const [{ type, to, world }, there] = [opening, opening.world && lookUp(opening.world)];
    const head = `${type} ${quoted(name)} leads nowhere`;
    if (!world && to === undefined && !exits.has(name)) yield `${head}: it has no "to"`;
    if (!world || !there) continue;
    if (typeof there === 'string') yield `${head}: world ${quoted(world)}: ${there}`;
    else if (!exitOf(opening, there)) {
      const known = EXIT_RECORDS.map((key) => there[key]);
      const cause =
        to === undefined
          ? 'has no spawn point, so it needs a "to"'
          : lacking('opening, spawn point or empty', to, known);
      yield `${head}: ${quoted(world)} ${cause}`;
    }
  }
  const { world, camera = '' } = sky?.view ?? {};
  const there = world && lookUp(world);
  if (!there) return;
  if (typeof there === 'string') yield `the sky shows no view: world ${quoted(world)}: ${there}`;
  else if (!Object.hasOwn(there.cameras ?? {}, camera))
    yield `the sky shows no view: ${quoted(world)} ${lacking('camera', camera, [there.cameras])}`;
}

function* lostSubjects({ document, placed }: OpenWorld): Generator<string> {
  for (const [name, { move }] of Object.entries(document.cameras ?? {})) {
    const id = move?.type === 'follow' ? move.placement : undefined;
    if (id !== undefined && !placed.some((each) => each.id === id))
      yield `camera ${quoted(name)} stays where it is: no visible placement has the id ${id}`;
  }
}

export function viewProblemsOf(world: OpenWorld, lookUp: Lookup): string[] {
  const { path, document } = world;
  const unknown = unknownViewNames(document).map(
    (each) => `${shownPointer(each.path)}: ${each.cause}`,
  );
  return [...unknown, ...deadEnds(document, lookUp), ...lostSubjects(world)].map(
    (each) => `${path}: ${each}`,
  );
}
