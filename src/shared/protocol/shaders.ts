/** Shaders between the host, which reads and links them, and a view, which compiles them. */

export type BindingKind =
  | 'uniform'
  | 'read'
  | 'read-write'
  | 'float texture'
  /** A float texture that the program samples, by its own name. */
  | 'filtered texture'
  | 'uint texture'
  | 'depth texture'
  | 'storage texture'
  | 'sampler'
  | 'comparison sampler';

export interface Binding {
  readonly name: string;
  readonly binding: number;
  readonly kind: BindingKind;
  /** Of a storage texture. */
  readonly format?: string;
  /** Of a texture, unless it is `2d`. */
  readonly dimension?: '2d-array' | '3d' | 'cube';
}

/** A file with entry points, and all that it imports, as one piece of WGSL. */
export interface ProgramCode {
  /** Below `shaders/`. */
  readonly file: string;
  readonly code: string;
}

export interface Program extends ProgramCode {
  readonly isCompute: boolean;
  readonly bindings: readonly Binding[];
}

export interface StructLayout {
  readonly size: number;
  readonly members: readonly {
    name: string;
    type: string;
    offset: number;
    size: number;
    isFloat: boolean;
  }[];
}

/** The shaders that Kiln was built with. Their bindings and layouts hold for any that replace them. */
export interface ShaderSet {
  readonly programs: readonly Program[];
  readonly structs: Readonly<Record<string, StructLayout>>;
}

export interface CompileError {
  /** The program's. */
  readonly file: string;
  /** Into its code. Missing if the pipeline was refused as a whole. */
  readonly offset?: number;
  readonly message: string;
}

export interface ShaderFault {
  /** The one that has the fault, which may be an import. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  readonly column: number;
  /** One line, and whatever else the compiler had to say. */
  readonly message: string;
  readonly detail?: string;
}

export interface ShaderStatus {
  /** The programs that the last reload compiled, and those that it left as they were because of a fault. */
  readonly recompiled: readonly string[];
  readonly kept: readonly string[];
  readonly faults: readonly ShaderFault[];
  /** Where a user's own copies lie, and which there are. */
  readonly folder: string;
  readonly overridden: readonly string[];
  readonly files: readonly string[];
}

export function describeFault({ file, line, column, message }: ShaderFault): string {
  return `${file}:${line}:${column}: ${message}`;
}
