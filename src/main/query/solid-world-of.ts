import { creationsShown } from '../../shared/document/placements';
import { SolidWorld } from '../../shared/query/solid-world';
import { Refusal } from '../../shared/refusal';
import { digested } from '../assets/digestion';
import { aboutCreation, type OpenWorld } from '../open-world';

/**
 * Waits for the world's files. It refuses a world of which some solid would be missing.
 * @param earlier Is brought up to date, and given back.
 */
export async function solidWorldOf(world: OpenWorld, earlier?: SolidWorld): Promise<SolidWorld> {
  const { path, document, placed } = world;
  await Promise.all(
    creationsShown(placed).map((name) =>
      digested(document.creations[name]).catch((error: unknown) => {
        throw error instanceof Refusal
          ? new Refusal(aboutCreation(world, name, error.message))
          : error;
      }),
    ),
  );
  earlier?.update(document, placed);
  const solids = earlier ?? new SolidWorld(document, placed);
  const { faults } = solids;
  if (faults.length > 0) throw new Refusal(faults.map((fault) => `${path}: ${fault}`).join('\n'));
  return solids;
}
