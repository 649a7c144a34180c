import type { Accessor, Document, GLTF, TypedArray } from '@gltf-transform/core';

/** In the file's one buffer. */
export function accessorOf(
  document: Document,
  type: GLTF.AccessorType,
  array: TypedArray,
): Accessor {
  const buffer = document.getRoot().listBuffers().at(0) ?? document.createBuffer();
  return document.createAccessor('', buffer).setType(type).setArray(array);
}

/** The largest value of an index type is reserved. */
export function indicesOf(
  document: Document,
  indices: Uint32Array<ArrayBuffer>,
  vertices: number,
): Accessor {
  return accessorOf(document, 'SCALAR', vertices < 0xffff ? new Uint16Array(indices) : indices);
}
