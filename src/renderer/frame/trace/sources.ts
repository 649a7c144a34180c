/** What rays know of a scene's materials and lamps. `shaders/trace/sources.wgsl` reads it. */
import { areSame } from '../../../shared/causes';
import { grown, pointBox } from '../../../shared/geometry/box';
import { ItemTree, orderOf } from '../../../shared/mesh/trace/item-tree';
import { finished } from '../../../shared/work';
import { Table } from '../../gpu/table';
import type { Situation } from '../feature';
import type { Kit } from '../kit';
import { rowsOf } from './rows';

export class Sources {
  readonly table: Table;
  suns = 0;
  lamps: readonly [address: number, firstLeaf: number] = [0, 0];
  /** Differs whenever the light that rays bring back might, for the same triangles. */
  edition = '';

  private causes: readonly unknown[] = [];

  constructor(private readonly kit: Kit) {
    this.table = new Table(kit.device, 'sources');
  }

  follow(
    { content: { look, library, posing }, state: { switches } }: Situation,
    departed: ReadonlySet<number>,
  ): void {
    const causes = [
      look.scene,
      look.atRest,
      library.means,
      posing.version,
      departed,
      switches.lights,
      switches.sky,
    ];
    if (areSame(causes, this.causes)) return;
    this.causes = causes;
    const { lights, sources } = look.lighting;
    const shining = [...sources.keys()].filter((i) => {
      const light = sources[i];
      if (switches.lights === false || light.type === 'sun') return switches.lights !== false;
      return !departed.has(light.parent!) && !(light.slot && posing.posed.has(light.parent!));
    });
    const edition = JSON.stringify([
      shining.map((i) => [i, lights[i]]),
      library.means,
      switches.sky !== false && [
        look.scene.sky,
        look.scene.lights.filter(({ type }) => type === 'sun'),
      ],
    ]);
    if (edition === this.edition) return;
    this.edition = edition;

    const lamps = shining.filter((i) => sources[i].type !== 'sun');
    const boxes = lamps.map((i) => grown(pointBox(lights[i].position), lights[i].range));
    const tree = new ItemTree(boxes, finished(orderOf(boxes)));
    const rows = rowsOf(tree, { leaves: lamps.length, rowsEach: 1 }, (leaf, words, at) => {
      words[at] = lamps[tree.order[leaf]];
    });
    const materials = new Uint32Array(this.kit.structs.pack('Material', library.means));
    const words = new Uint32Array(materials.length + rows.words.length);
    words.set(materials);
    words.set(rows.words, materials.length);
    this.table.write(words);
    this.suns = shining.length - lamps.length;
    this.lamps = [materials.length / 4, rows.firstLeaf];
  }
}
