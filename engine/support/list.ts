/** An immutable list, newest first, whose tail is shared between the paths that forked from it. */
export type List<T> = { readonly item: T; readonly rest: List<T> } | undefined;

/** The items, oldest first. */
export function toArray<T>(list: List<T>): T[] {
  const items: T[] = [];
  for (let node = list; node; node = node.rest) items.push(node.item);
  return items.reverse();
}
