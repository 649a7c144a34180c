import { makeShaderDataDefinitions, makeStructuredView } from 'webgpu-utils';
import { link } from 'wesl';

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
  const structs = new Map(
    linked.flatMap(({ code }) => Object.entries(makeShaderDataDefinitions(code).structs)),
  );
  return {
    modules: Object.fromEntries(
      linked.map(({ name, module }) => [name, module]),
    ) as Shaders['modules'],
    pack(struct, values = []) {
      const definition = structs.get(struct)!;
      const bytes = new ArrayBuffer(definition.size * Math.max(values.length, 1));
      values.forEach((value, i) =>
        makeStructuredView(definition, bytes, i * definition.size).set(value),
      );
      return bytes;
    },
  };
}
