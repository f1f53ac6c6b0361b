const DECAY = 0.92;
const ROOT = 1;

/** A SAT solver's variables, with those in recent conflicts first. */
export class ActivityHeap {
  private activity = new Float64Array(0);
  /** Zero for a variable that is not in the heap. */
  private positions = new Int32Array(0);
  private heap = new Int32Array(0);
  private last = 0;
  private increment = 1;

  /** Empties it, so it is only for use between queries. */
  makeRoom(variables: number): void {
    this.activity = new Float64Array(variables);
    this.positions = new Int32Array(variables);
    this.heap = new Int32Array(variables + ROOT);
    this.last = 0;
  }

  /** Holds just these variables, and prefers the earlier ones until conflicts say otherwise. */
  reset(variables: number[]): void {
    const { activity, positions, heap } = this;
    for (let at = ROOT; at <= this.last; at++) positions[heap[at]] = 0;
    this.increment = 1;
    this.last = variables.length;
    for (let at = ROOT; at <= variables.length; at++) {
      const variable = (heap[at] = variables[at - ROOT]);
      activity[variable] = 1 / (at + 1);
      positions[variable] = at;
    }
  }

  insert(variable: number): void {
    if (this.positions[variable] === 0) this.siftUp(variable, ++this.last);
  }

  bump(variable: number): void {
    this.activity[variable] += this.increment;
    if (this.positions[variable] !== 0) this.siftUp(variable, this.positions[variable]);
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
    if (this.last === 0) return -1;
    const top = heap[ROOT];
    const moved = heap[this.last--];
    let at = ROOT;
    for (let child = at * 2; child <= this.last; child = at * 2) {
      if (child < this.last && activity[heap[child + 1]] > activity[heap[child]]) child++;
      if (activity[heap[child]] <= activity[moved]) break;
      positions[(heap[at] = heap[child])] = at;
      at = child;
    }
    positions[(heap[at] = moved)] = at;
    positions[top] = 0;
    return top;
  }

  private siftUp(variable: number, at: number): void {
    const { heap, activity, positions } = this;
    for (; at > ROOT && activity[heap[at >> 1]] < activity[variable]; at >>= 1)
      positions[(heap[at] = heap[at >> 1])] = at;
    positions[(heap[at] = variable)] = at;
  }
}
