// A state with its undo history.

// The most states that a history has.
const statesKept = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  states = [];
  at = -1;
  /** The kind of the last edit, if more of that kind are to be undone together with it. */
  #run = "";
  #changed;

  /** @param {(state: State) => void} changed is called after each change */
  constructor(changed) {
    this.#changed = changed;
  }

  get current() {
    return this.states[this.at];
  }

  /**
   * @param {State} state
   * @param {string} [run] joins this edit to the last one, if that had the same
   */
  commit(state, run = "") {
    const kept = run && run === this.#run ? this.at : this.at + 1;
    const states = [...this.states.slice(0, kept), state].slice(-statesKept);
    this.reset(states, states.length - 1, run);
  }

  /** @param {-1 | 1} by */
  canMove(by) {
    return this.at + by in this.states;
  }

  /** @param {-1 | 1} by */
  move(by) {
    if (this.canMove(by)) this.reset(this.states, this.at + by);
  }

  /**
   * @param {State[]} states
   * @param {number} at
   */
  reset(states, at, run = "") {
    [this.states, this.at, this.#run] = [states, at, run];
    this.#changed(this.current);
  }
}
