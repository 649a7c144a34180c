import type { Body } from './bodies/body';
import type { Character } from './characters/character';
import type { Touch } from './scenery/touch';
import type { ContactReport } from './snapshot';

/** In metres. A body's contacts include those that it only might have met. */
const TOUCHING = 0.005;

function reportOf({ party }: Character, touch: Touch, isGround: boolean): ContactReport {
  const { owner, position, normal } = touch;
  return { mover: party, other: owner.party, position, normal, gap: 0, isGround };
}

export function reportsOf(
  characters: readonly Character[],
  bodies: readonly Body[],
): ContactReport[] {
  return [
    ...characters.flatMap((character) => [
      ...(character.ground ? [reportOf(character, character.ground, true)] : []),
      ...character.walls.map((wall) => reportOf(character, wall, false)),
    ]),
    ...bodies.flatMap(({ party: mover, contacts }) =>
      contacts
        .filter(({ gap, impulse }) => gap < TOUCHING || impulse > 0)
        .map(({ other, position, normal, gap }) => ({
          mover,
          other: other.party,
          position,
          normal,
          gap,
          isGround: false,
        })),
    ),
  ];
}
