/**
 * A number for each creation, which its placements' records hold as their group and their geometry.
 * It stays while the creation's mesh changes, so a new bake touches no record.
 */
export class Groups {
  readonly names: string[] = [];
  private readonly ids = new Map<string, number>();

  idOf(creation: string): number {
    if (!this.ids.has(creation)) this.ids.set(creation, this.names.push(creation) - 1);
    return this.ids.get(creation)!;
  }
}
