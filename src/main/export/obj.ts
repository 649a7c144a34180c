import { basename, dirname, extname, join } from 'node:path';

import { bytesOfColor } from '../../shared/document/color';
import { freeName } from '../../shared/document/fresh-name';
import { splitByMaterial } from '../../shared/mesh/split';
import { rounded } from '../../shared/wording';
import { floatText, textBlocks } from './blocks';
import { type Finish, finishOf } from './finishes';
import { type Copy, flattened, normalsOf } from './flatten';
import type { Encoded, Exported, Format } from './format';
import { nameOf } from './stage';

/** For the readers that know no refraction, and would show glass as a wall. */
const GLASS_OPACITY = 0.3;

/** The format has no quoting: a space parts names, "#" starts a comment and "\" joins lines. */
function asWord(name: string): string {
  return name.replace(/[\s\p{Cc}#\\]+/gu, '_') || '_';
}

/** Five decimals are finer than any shading, and quick to print. */
function short(value: number): number {
  return Math.round(1e5 * value) / 1e5;
}

function materialText(word: string, finish: Finish): string {
  const { roughness, metallic, specular, emission, glass } = finish;
  const color = bytesOfColor(finish.color).map((byte) => rounded(byte / 255, 5));
  const highlight = color.map((part) => rounded(metallic * part + (1 - metallic) * specular * 0.5));
  const lines = [
    `newmtl ${word}`,
    `Kd ${color.join(' ')}`,
    `Ks ${highlight.join(' ')}`,
    // As Blender turns it back into a roughness.
    `Ns ${rounded(1000 * (1 - roughness) ** 2, 5)}`,
    ...(emission > 0 ? [`Ke ${color.join(' ')}`] : []),
    `Pr ${roughness}`,
    `Pm ${metallic}`,
    ...(glass
      ? [`Ni ${glass.ior}`, `Tf ${color.join(' ')}`, `d ${GLASS_OPACITY}`, 'illum 7']
      : ['illum 2']),
  ];
  return `${lines.join('\n')}\n\n`;
}

class ObjWriter {
  /** By the finish's name. */
  private readonly words = new Map<string, string>();
  readonly materials: string[] = [];

  constructor(
    private readonly exported: Exported,
    private readonly copies: readonly Copy[],
  ) {
    const taken = new Set<string>();
    for (const finish of copies.flatMap((copy) => this.finishesOf(copy))) {
      if (this.words.has(finish.name)) continue;
      this.words.set(finish.name, freeName(asWord(finish.name), taken));
      this.materials.push(materialText(this.words.get(finish.name)!, finish));
    }
  }

  /** Faces share their points across creases and materials, so each object is closed as it is read. */
  *lines(library: string): Generator<string> {
    const { units, up } = this.exported;
    yield `# Kiln, in ${units} with ${up.toUpperCase()} up\nmtllib ${library}\n`;
    const taken = new Set<string>();
    let [firstPoint, firstVertex] = [1, 1];
    for (const copy of this.copies) {
      const { entry, body, solid, points: p, order } = copy;
      const name = asWord([nameOf(entry), body.group ?? []].flat().join(' '));
      // A search for a free name would start afresh for each of a million copies.
      yield `o ${freeName(taken.has(name) ? `${name}.${taken.size}` : name, taken)}\n`;
      for (let i = 0; i < p.length; i += 3)
        yield `v ${floatText(p[i])} ${floatText(p[i + 1])} ${floatText(p[i + 2])}\n`;
      const [n, uv] = [normalsOf(copy), body.levels[0].uvs?.[0]];
      for (let i = 0; i < n.length; i += 3)
        yield `vn ${short(n[i])} ${short(n[i + 1])} ${short(n[i + 2])}\n`;
      for (let i = 0; uv && i < uv.length; i += 2)
        yield `vt ${floatText(uv[i])} ${floatText(Math.fround(1 - uv[i + 1]))}\n`;

      const finishes = this.finishesOf(copy);
      for (const [material, { vertices, indices }] of splitByMaterial(solid)) {
        const corner = (at: number): string => {
          const vertex = vertices[indices[at]];
          const own = firstVertex + vertex;
          return `${firstPoint + solid.pointOf[vertex]}/${uv ? own : ''}/${own}`;
        };
        yield `usemtl ${this.words.get(finishes[material].name)!}\n`;
        for (let i = 0; i < indices.length; i += 3)
          yield `f ${corner(i + order[0])} ${corner(i + order[1])} ${corner(i + order[2])}\n`;
      }
      firstPoint += p.length / 3;
      firstVertex += solid.pointOf.length;
    }
  }

  private finishesOf({ entry, body }: Copy): Finish[] {
    return body.palette.map((name) => finishOf(this.exported.stage, body, name, entry.color));
  }
}

function encode(exported: Exported): Encoded {
  const { output } = exported;
  const flat = flattened(exported);
  const writer = new ObjWriter(exported, flat.copies);
  const library = `${asWord(basename(output, extname(output)))}.mtl`;
  const files = [
    { path: output, blocks: textBlocks(writer.lines(library)) },
    { path: join(dirname(output), library), blocks: textBlocks(writer.materials) },
  ];
  return { ...flat, files };
}

/** An object for each solid of each placement, and an MTL file beside it. */
export const obj: Format = { sharesMeshes: false, hasGlass: true, encode };
