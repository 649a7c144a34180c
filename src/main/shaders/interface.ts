/** What a program and the host must agree on: bindings, the structs within them, and the workgroup. */
import {
  type ArrayInfo,
  type StructInfo,
  type TemplateInfo,
  type TypeInfo,
  type VariableInfo,
  WgslReflect,
} from 'wgsl_reflect';

import type {
  Binding,
  BindingKind,
  ShaderFault,
  StructLayout,
} from '../../shared/protocol/shaders';
import { messageOf } from '../../shared/refusal';
import type { Linked } from './linker';

export interface Interface {
  readonly bindings: readonly Binding[];
  /** By the binding's name, as WGSL writes it. */
  readonly types: Readonly<Record<string, string>>;
  readonly structs: Readonly<Record<string, StructLayout>>;
  /** Missing in a raster program. */
  readonly workgroup: string | undefined;
}

const DIMENSIONS = ['2d-array', '3d', 'cube'] as const;

/** The linker numbers a name that is also some function's local one, so no binding's own ends in a digit. */
function asWritten(name: string): string {
  return name.replace(/\d+$/, '');
}

function isSampledByName(name: string, code: string): boolean {
  return new RegExp(`texture(Sample\\w*\\(|Gather\\(\\w+,)\\s*${name}\\b`).test(code);
}

/** Also by a function that takes it as its first parameter. */
function isSampled(name: string, code: string): boolean {
  const takers = [...code.matchAll(/^fn (\w+)\((\w+): texture_[^]*?^\}/gm)];
  return (
    isSampledByName(name, code) ||
    takers.some(
      ([body, taker, own]) => isSampledByName(own, body) && code.includes(`${taker}(${name},`),
    )
  );
}

function kindOf(
  { name, type, access }: VariableInfo,
  isUniform: boolean,
  code: string,
): BindingKind {
  if (isUniform) return 'uniform';
  if (type.name === 'sampler') return 'sampler';
  if (type.name === 'sampler_comparison') return 'comparison sampler';
  if (type.name.startsWith('texture_storage')) return 'storage texture';
  if (type.name.startsWith('texture_depth')) return 'depth texture';
  if (type.name.startsWith('texture')) {
    if ((type as TemplateInfo).format?.name === 'u32') return 'uint texture';
    return isSampled(name, code) ? 'filtered texture' : 'float texture';
  }
  return access === 'read_write' ? 'read-write' : 'read';
}

function collectStructs(type: TypeInfo, structs: Record<string, StructLayout>): void {
  if (type.isArray) collectStructs((type as ArrayInfo).format, structs);
  if (!type.isStruct) return;
  const { name, size, members } = type as StructInfo;
  structs[name] = {
    size,
    members: members.map((member) => {
      collectStructs(member.type, structs);
      const type = member.type.getTypeName();
      return {
        name: member.name,
        type,
        offset: member.offset,
        size: member.type.size,
        isFloat: /f32|\df$/.test(type),
      };
    }),
  };
}

/** The linker writes each attribute on one line. Constants are given by their values. */
function workgroupOf(code: string): string | undefined {
  const valueOf = (name: string): string =>
    new RegExp(`const ${name}\\b[^=]*= ([^;]+);`).exec(code)?.[1] ?? name;
  const sides = /@workgroup_size\(([^)]*)\)/.exec(code)?.[1].split(',');
  const sizes = sides
    ?.filter((side) => side.trim())
    .map((side) => parseInt(side.replace(/\b[a-z_]\w*/gi, valueOf)));
  return sizes && [...sizes, 1, 1].slice(0, 3).join(' × ');
}

/** The reflection's parser refuses some valid statements, and needs neither them nor composite constants. The linker ends each function at a line's start. */
function declarationsOf(code: string): string {
  return code
    .replace(/^(?:@\w+(?:\([^)]*\))?\s+)*fn \w+\((?:.*\{\s*\}$|[^]*?^\})/gm, '')
    .replace(/^const \w+[^=]*= *(?:vec|mat|array)[^;]*;/gm, '');
}

export function interfaceOf(code: string): Interface {
  const reflected = new WgslReflect(declarationsOf(code));
  const variables = [
    ...reflected.uniforms,
    ...reflected.storage,
    ...reflected.textures,
    ...reflected.samplers,
  ];
  const structs: Record<string, StructLayout> = {};
  const bindings = variables.map((variable): Binding => {
    const { name, group, binding, type } = variable;
    collectStructs(type, structs);
    const kind = kindOf(variable, reflected.uniforms.includes(variable), code);
    const format = kind === 'storage texture' ? (type as TemplateInfo).format?.name : undefined;
    const dimension = DIMENSIONS.find((each) => type.name.endsWith(each.replace('-', '_')));
    return { name: asWritten(name), binding: group === 0 ? binding : NaN, kind, format, dimension };
  });
  const types = Object.fromEntries(
    variables.map(({ name, type }) => [asWritten(name), type.getTypeName()]),
  );
  return { bindings, types, structs, workgroup: workgroupOf(code) };
}

function layoutDifference(own: StructLayout, host: StructLayout): string | undefined {
  for (const [i, { name, offset, type }] of host.members.entries()) {
    if (JSON.stringify(own.members[i]) !== JSON.stringify(host.members[i]))
      return `the host has "${name}" at byte ${offset}, as ${type}`;
  }
  if (own.members.length > host.members.length)
    return `the host has no "${own.members[host.members.length].name}"`;
  return own.size === host.size
    ? undefined
    : `the host's has ${host.size} bytes, and this one ${own.size}`;
}

/** The first way in which a program differs from what the host was built for. It may leave bindings unused. */
export function faultOfInterface(program: Linked, host: Interface): ShaderFault | undefined {
  const at = (pattern: string, message: string): ShaderFault => {
    const offset = program.code.search(new RegExp(pattern));
    return program.faultAt(offset < 0 ? undefined : offset, message);
  };
  let own: Interface;
  try {
    own = interfaceOf(program.code);
  } catch (error) {
    return program.faultAt(undefined, `its layouts cannot be read: ${messageOf(error)}`);
  }
  for (const { name, binding, kind, format } of own.bindings) {
    const wanted = host.bindings.find((each) => each.name === name);
    const declaration = `(?<=var(<[^>]*>)? )${name}\\d*\\b`;
    if (!wanted) return at(declaration, `the host binds no "${name}" for ${program.file}`);
    if (
      wanted.binding !== binding ||
      (wanted.kind !== kind && !(wanted.kind === 'filtered texture' && kind === 'float texture')) ||
      wanted.format !== format ||
      host.types[name] !== own.types[name]
    )
      return at(
        declaration,
        `the host binds "${name}" at @group(0) @binding(${wanted.binding}), as ${wanted.kind} ${host.types[name]}`,
      );
  }
  for (const [name, layout] of Object.entries(own.structs)) {
    const difference = host.structs[name]
      ? layoutDifference(layout, host.structs[name])
      : 'the host has none of that name';
    if (difference)
      return at(`(?<=struct )${name}\\b`, `the layout of "${name}" differs: ${difference}`);
  }
  if (own.workgroup === host.workgroup) return undefined;
  return program.faultAt(
    undefined,
    `the host dispatches workgroups of ${host.workgroup ?? 'no size'}`,
  );
}
