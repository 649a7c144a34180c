import { link } from 'wesl';
import { type StructInfo, WgslReflect } from 'wgsl_reflect';

const FOLDER = '../../../shaders/';

const SOURCES = Object.fromEntries(
  Object.entries(
    import.meta.glob<string>('../../../shaders/**/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  ).map(([path, source]) => [path.slice(FOLDER.length), source]),
);

/** The shaders with entry points. The rest of `shaders/` is what they import. */
const ENTRIES = {
  surface: 'surface/surface.wgsl',
  sky: 'sky/sky.wgsl',
  grid: 'grid/grid.wgsl',
  caster: 'shadow/caster.wgsl',
} as const;

export interface Shaders {
  readonly modules: Readonly<Record<keyof typeof ENTRIES, GPUShaderModule>>;
  /** Lays values out as the shaders' struct of this name, so no layout is written twice. None gives one of zeros. */
  pack(struct: string, values?: readonly object[]): ArrayBuffer;
}

export async function loadShaders(device: GPUDevice): Promise<Shaders> {
  const linked = await Promise.all(
    Object.entries(ENTRIES).map(async ([name, rootModuleName]) => {
      const { dest: code } = await link({ weslSrc: SOURCES, rootModuleName });
      return { name, code, module: device.createShaderModule({ label: rootModuleName, code }) };
    }),
  );
  const structs = linked.flatMap(({ code }) => new WgslReflect(code).structs);
  return {
    modules: Object.fromEntries(
      linked.map(({ name, module }) => [name, module]),
    ) as Shaders['modules'],
    pack: (name, values = []) =>
      pack(
        structs.find((struct) => struct.name === name)!,
        values,
      ),
  };
}

/** For structs of `u32` and of floats that lie side by side: scalars, vectors and `mat4x4f`. */
function pack({ name, size, members }: StructInfo, values: readonly object[]): ArrayBuffer {
  const bytes = new ArrayBuffer(size * Math.max(values.length, 1));
  const [floats, words] = [new Float32Array(bytes), new Uint32Array(bytes)];
  values.forEach((value, i) => {
    for (const member of members) {
      const given = (value as Record<string, number | ArrayLike<number> | undefined>)[member.name];
      if (given === undefined) throw new Error(`${name}.${member.name} has no value`);
      const target = member.type.name === 'u32' ? words : floats;
      target.set(typeof given === 'number' ? [given] : given, (i * size + member.offset) / 4);
    }
  });
  return bytes;
}
