const DECAY = 0.92;
const ABSENT = -1;

/** A SAT solver's variables, with those in recent conflicts first. */
export class ActivityHeap {
  private readonly activity: number[] = [];
  private readonly positions: number[] = [];
  private readonly heap: number[] = [];
  private increment = 1;

  addVariable(): void {
    this.activity.push(0.5);
    this.positions.push(ABSENT);
  }

  /** Holds just these variables, and prefers the earlier ones until conflicts say otherwise. */
  reset(variables: number[]): void {
    while (this.heap.length > 0) this.positions[this.heap.pop()!] = ABSENT;
    this.increment = 1;
    for (let i = 0; i < variables.length; i++) {
      this.activity[variables[i]] = 1 / (i + 2);
      this.positions[variables[i]] = i;
      this.heap.push(variables[i]);
    }
  }

  insert(variable: number): void {
    if (this.positions[variable] === ABSENT) this.siftUp(variable, this.heap.push(variable) - 1);
  }

  bump(variable: number): void {
    this.activity[variable] += this.increment;
    if (this.positions[variable] !== ABSENT) this.siftUp(variable, this.positions[variable]);
  }

  decay(): void {
    this.increment /= DECAY;
    if (this.increment < 1e100) return;
    for (let i = 0; i < this.activity.length; i++) this.activity[i] *= 1e-100;
    this.increment *= 1e-100;
  }

  /** Removes and returns the most active variable, or -1. */
  pop(): number {
    const { heap, activity, positions } = this;
    if (heap.length === 0) return -1;
    const top = heap[0];
    const last = heap.pop()!;
    positions[top] = ABSENT;
    if (top === last) return top;
    let at = 0;
    for (let child = 1; child < heap.length; child = at * 2 + 1) {
      if (child + 1 < heap.length && activity[heap[child + 1]] > activity[heap[child]]) child++;
      if (activity[heap[child]] <= activity[last]) break;
      positions[(heap[at] = heap[child])] = at;
      at = child;
    }
    positions[(heap[at] = last)] = at;
    return top;
  }

  private siftUp(variable: number, at: number): void {
    const { heap, activity, positions } = this;
    while (at > 0 && activity[heap[(at - 1) >> 1]] < activity[variable]) {
      positions[(heap[at] = heap[(at - 1) >> 1])] = at;
      at = (at - 1) >> 1;
    }
    positions[(heap[at] = variable)] = at;
  }
}
