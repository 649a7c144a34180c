/**
 * 3MF, with a colour group from its materials extension. Each creation is an object and each placement
 * an item of the build. Slicers pass over an item's mirroring and colour, so a copy that has either
 * gets an object of its own.
 */
import { Zip, ZipDeflate } from 'fflate';

import { bytesOfColor } from '../../shared/document/color';
import { type Affine, affineOf, compose, determinant } from '../../shared/geometry/affine';
import { LIMITS } from '../../shared/limits';
import { triangleCount } from '../../shared/mesh/chunk';
import { trianglesByPoint } from '../../shared/mesh/join';
import { separate } from '../../shared/mesh/separate';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { floatText, textBlocks } from './blocks';
import { finishOf } from './finishes';
import { mapPoints, orderFor } from './flatten';
import type { Body, Encoded, Exported, Format } from './format';
import { nameOf } from './stage';

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';
const MICROSOFT = 'http://schemas.microsoft.com/3dmanufacturing';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const MODEL = '3D/3dmodel.model';

const CONTENT_TYPES = `${XML}<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>\n`;

const RELATIONSHIPS = `${XML}<Relationships xmlns="${PACKAGE}/relationships">
<Relationship Id="model" Target="/${MODEL}" Type="${MICROSOFT}/2013/01/3dmodel"/>
</Relationships>\n`;

const COLOR_GROUP = 1;
const MIRROR = affineOf({ scale: [-1, 1, 1] });

/** PrusaSlicer ignores colours, and reads these as a triangle painted for extruder 1, 2 and so on. */
const EXTRUDERS = ['4', '8', ...'0123456789ABC'.split('').map((digit) => `${digit}C`)];

/** For an attribute. XML cannot hold most control characters at all. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

interface Shell {
  readonly id: number;
  readonly name: string;
  readonly points: Float32Array;
  readonly body: Body;
  readonly order: readonly number[];
  /** By the body's materials: a place in the colour group. */
  readonly colors: readonly number[];
}

class ModelWriter {
  triangles = 0;
  distinct = true;

  private readonly colors = new Map<string, number>();
  private readonly shells: Shell[] = [];
  private readonly assemblies: string[] = [];
  private readonly items: string[] = [];
  private lastId = COLOR_GROUP;

  constructor(private readonly exported: Exported) {
    const { scale = 1, rotation } = exported.toFile;
    const toFile = affineOf({ scale, rotation });
    const back = affineOf({ scale: 1 / Number(scale), rotation: rotation && [-90, 0, 0] });
    const objects = new Map<string, number>();
    for (const { entry, toWorld } of exported.stage.world.placed) {
      const isMirrored = determinant(toWorld) < 0;
      const key = JSON.stringify([entry.creation, entry.color, isMirrored]);
      const frame = isMirrored ? compose(toFile, MIRROR) : toFile;
      if (!objects.has(key)) objects.set(key, this.object(entry.creation, entry.color, frame));
      const own = isMirrored ? compose(toWorld, MIRROR) : toWorld;
      const { x, y, z, origin } = compose(toFile, compose(own, back));
      const matrix = [...x, ...y, ...z, ...origin].map((value) => Number(value.toPrecision(12)));
      this.items.push(
        `<item objectid="${objects.get(key)!}" transform="${matrix.join(' ')}" partnumber="${escaped(nameOf(entry))}"/>\n`,
      );
    }
  }

  *lines(): Generator<string> {
    const unit = this.exported.units === 'mm' ? 'millimeter' : 'meter';
    yield `${XML}<model unit="${unit}" xmlns="${MICROSOFT}/core/2015/02" xmlns:m="${MICROSOFT}/material/2015/02" xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06">\n`;
    yield '<metadata name="Application">Kiln</metadata>\n<resources>\n';
    yield `<m:colorgroup id="${COLOR_GROUP}">\n`;
    for (const color of this.colors.keys()) yield `<m:color color="${color}"/>\n`;
    yield '</m:colorgroup>\n';
    for (const shell of this.shells) yield* this.linesOf(shell);
    yield* this.assemblies;
    yield '</resources>\n<build>\n';
    yield* this.items;
    yield '</build>\n</model>\n';
  }

  /** Gives its id. Several solids are the components of one object, which a slicer moves as one. */
  private object(creation: string, color: string | undefined, frame: Affine): number {
    const { bodies, stage } = this.exported;
    const ids = bodies.get(creation)!.map((body) => {
      const [{ solid }] = body.levels;
      this.count(triangleCount([solid]));
      const points = mapPoints(frame, solid.points);
      this.distinct = separate(points, trianglesByPoint(solid)) && this.distinct;
      const colors: number[] = [];
      for (const material of new Set(solid.materials))
        colors[material] = this.numberOf(
          finishOf(stage, body, body.palette[material], color).color,
        );
      const [id, name] = [++this.lastId, body.group ?? creation];
      this.shells.push({ id, name, points, body, order: orderFor(frame), colors });
      return id;
    });
    if (ids.length === 1) return ids[0];
    const components = ids.map((id) => `<component objectid="${id}"/>`).join('');
    this.assemblies.push(
      `<object id="${++this.lastId}" type="model" name="${escaped(creation)}"><components>${components}</components></object>\n`,
    );
    return this.lastId;
  }

  private count(triangles: number): void {
    if ((this.triangles += triangles) <= LIMITS.zippedTriangles) return;
    throw new Refusal(
      `${this.exported.stage.world.path}: a 3MF holds no more than ` +
        `${counted(LIMITS.zippedTriangles, 'triangle')}. Simplify with --error or --triangles.`,
    );
  }

  private numberOf(color: string): number {
    const hex = `#${Buffer.from(bytesOfColor(color)).toString('hex').toUpperCase()}`;
    if (!this.colors.has(hex)) this.colors.set(hex, this.colors.size);
    return this.colors.get(hex)!;
  }

  private *linesOf({ id, name, points: p, body, order, colors }: Shell): Generator<string> {
    const { indices, pointOf, materials } = body.levels[0].solid;
    yield `<object id="${id}" type="model" name="${escaped(name)}" pid="${COLOR_GROUP}" pindex="${colors[materials[0]]}">\n<mesh>\n<vertices>\n`;
    for (let i = 0; i < p.length; i += 3)
      yield `<vertex x="${floatText(p[i])}" y="${floatText(p[i + 1])}" z="${floatText(p[i + 2])}"/>\n`;
    yield '</vertices>\n<triangles>\n';
    const isPainted = this.colors.size > 1 && this.colors.size <= EXTRUDERS.length;
    const endings = colors.map((color) => {
      const paint =
        isPainted && color > 0 ? ` slic3rpe:mmu_segmentation="${EXTRUDERS[color]}"` : '';
      return `pid="${COLOR_GROUP}" p1="${color}"${paint}/>\n`;
    });
    for (let i = 0; i < indices.length; i += 3) {
      const a = pointOf[indices[i + order[0]]];
      const b = pointOf[indices[i + order[1]]];
      const c = pointOf[indices[i + order[2]]];
      yield `<triangle v1="${a}" v2="${b}" v3="${c}" ${endings[materials[indices[i]]]}`;
    }
    yield '</triangles>\n</mesh>\n</object>\n';
  }
}

/** Each entry is dated alike, so that the same world gives the same bytes. */
function* zipped(entries: Record<string, Iterable<string>>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, block) => {
    if (error) throw error;
    ready.push(block);
  });
  for (const [name, lines] of Object.entries(entries)) {
    const entry = new ZipDeflate(name, { level: 3 });
    entry.mtime = new Date(2000, 0, 1);
    zip.add(entry);
    for (const block of textBlocks(lines)) {
      entry.push(block);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

function encode(exported: Exported): Encoded {
  const model = new ModelWriter(exported);
  const blocks = zipped({
    '[Content_Types].xml': [CONTENT_TYPES],
    '_rels/.rels': [RELATIONSHIPS],
    [MODEL]: model.lines(),
  });
  const { triangles, distinct } = model;
  return { files: [{ path: exported.output, blocks }], triangles, distinct };
}

export const threeMf: Format = { sharesMeshes: true, encode };
