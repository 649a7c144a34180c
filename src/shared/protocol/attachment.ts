import type { JsonObject } from '../document/json';

/** What `world.attach` answers. */
export interface Attachment {
  /** The name by which the world can use the file. */
  readonly file: string;
  /** A node that is made from it. */
  readonly shape: JsonObject;
  /** That node's longest side, and a cell that suits it, in metres. */
  readonly size: number;
  readonly cell: number;
}
