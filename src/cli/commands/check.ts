import { aboutCreation, creationsToBake, openWorld } from '../../main/open-world';
import { aboutDivision, divisionsOf } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { answer, type Printing } from '../terminal';

export default async function check(path: string, options: Printing): Promise<void> {
  const world = await openWorld(path);
  const refusals = [...creationsToBake(world)].flatMap(([name, creation]) =>
    divisionsOf(creation).flatMap((division) => {
      try {
        compile(division.solid);
        return [];
      } catch (error) {
        if (error instanceof Refusal)
          return [aboutCreation(world, name, aboutDivision(division, error.message))];
        throw error;
      }
    }),
  );
  if (refusals.length > 0) throw new Refusal(refusals.join('\n'));

  const [creations, placements] = [
    Object.keys(world.document.creations).length,
    world.placed.length,
  ];
  const text = `${path} is valid: ${counted(creations, 'creation')}, ${counted(placements, 'visible placement')}`;
  answer(options, text, { valid: true, creations, placements });
}
