import { aboutDivision } from '../../shared/document/bake-groups';
import type { Problem } from '../../shared/protocol/status';
import { Refusal } from '../../shared/refusal';
import { notesOf } from '../assets/digestion';
import { aboutCreation, type OpenWorld } from '../open-world';
import type { Bake } from './bake';
import type { Bakes } from './parts';

/** What the bakes have to say so far, errors first. */
export function problemsOf(world: OpenWorld, bakes: Bakes): Problem[] {
  const about = (
    severity: Problem['severity'],
    messages: (bake: Bake) => readonly string[],
  ): Problem[] =>
    bakes.parts.flatMap((part) =>
      messages(part.bake).map((message) => ({
        severity,
        message: aboutCreation(world, part.creation, aboutDivision(part, message)),
      })),
    );
  return [
    ...about('error', (bake) => (bake.state === 'refused' ? [bake.cause] : [])),
    ...about('cancelled', (bake) => (bake.state === 'cancelled' ? [bake.cause] : [])),
    ...about('warning', (bake) => [...notesOf(bake.creation), ...bake.warnings]),
  ];
}

/** Refuses with the errors and cancelled bakes among these, if there are any. */
export function refuseErrors(problems: readonly Problem[]): void {
  const errors = problems.filter((problem) => problem.severity !== 'warning');
  if (errors.length > 0) throw new Refusal(errors.map((error) => error.message).join('\n'));
}
