import { aboutDivision } from '../../shared/document/bake-groups';
import type { Problem } from '../../shared/protocol/status';
import { Refusal } from '../../shared/refusal';
import { notesOf } from '../assets/digestion';
import { aboutCreation, type OpenWorld } from '../open-world';
import type { Bake } from './bake';
import type { Bakes } from './parts';

function about(
  world: OpenWorld,
  bakes: Bakes,
  severity: Problem['severity'],
  messages: (bake: Bake) => readonly string[],
): Problem[] {
  return bakes.parts.flatMap((part) =>
    messages(part.bake).map((message) => ({
      severity,
      message: aboutCreation(world, part.creation, aboutDivision(part, message)),
    })),
  );
}

/** The bakes that were refused, and then those that were cancelled. */
export function failuresOf(world: OpenWorld, bakes: Bakes): Problem[] {
  return [
    ...about(world, bakes, 'error', ({ state, cause }) => (state === 'refused' ? [cause] : [])),
    ...about(world, bakes, 'cancelled', ({ state, cause }) =>
      state === 'cancelled' ? [cause] : [],
    ),
  ];
}

/** What the bakes have to say so far: their failures, and then their advice. */
export function problemsOf(world: OpenWorld, bakes: Bakes): Problem[] {
  return [
    ...failuresOf(world, bakes),
    ...about(world, bakes, 'warning', (bake) => [...notesOf(bake.creation), ...bake.warnings]),
  ];
}

/** Refuses with the errors and cancelled bakes among these, if there are any. */
export function refuseErrors(problems: readonly Problem[]): void {
  const errors = problems.filter((problem) => problem.severity !== 'warning');
  if (errors.length > 0) throw new Refusal(errors.map((error) => error.message).join('\n'));
}
