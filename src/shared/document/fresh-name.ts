/** `name-2`, `name-3` and so on. It adds the one that it gives to `taken`. */
export function freshName(name: string, taken: Set<unknown>): string {
  const [, stem, last = '1'] = /^(.*?)(?:-(\d{1,9}))?$/s.exec(name)!;
  let number = Number(last) + 1;
  while (taken.has(`${stem}-${number}`)) number++;
  taken.add(`${stem}-${number}`);
  return `${stem}-${number}`;
}

/** The name itself if it is free, and otherwise a fresh one. It adds that to `taken`. */
export function freeName(name: string, taken: Set<unknown>): string {
  if (taken.has(name)) return freshName(name, taken);
  taken.add(name);
  return name;
}
