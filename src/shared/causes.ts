/** Whether what was made from one list of causes still holds for another. */
export function areSame(causes: readonly unknown[], others: readonly unknown[] = []): boolean {
  return causes.length === others.length && causes.every((each, i) => each === others[i]);
}
