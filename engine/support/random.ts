/** Numbers that look random but are the same in every run, so that results are too. */
export class Random {
  private state = 1;

  /** A whole number from 0 up to but not including `count`. */
  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}
