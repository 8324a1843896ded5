// Frames that reach a watcher together are shown at the game's pace.

const MOST_WAITING = 16;
// Parts of a tick between frames: under one, so that a delay wears off.
const BRISK = 0.9;
const LATE = 0.5;

export class Pacer {
  /** @param {(frame: Message) => void} show */
  constructor(show) {
    this.show = show;
    /** @type {Message[]} */
    this.waiting = [];
    this.due = 0;
  }

  /** @param {Message} frame */
  add(frame) {
    if (this.waiting.length === 0) this.due = Math.max(this.due, performance.now());
    if (this.waiting.push(frame) > MOST_WAITING) this.hurry();
  }

  hurry() {
    for (const frame of this.waiting.splice(0)) this.show(frame);
    this.due = 0;
  }

  /**
   * Shows what is due, and says whether more waits.
   * @param {number} hz
   */
  play(hz) {
    while (this.waiting.length > 0 && this.due <= performance.now()) {
      this.due += (1000 * (this.waiting.length > MOST_WAITING / 2 ? LATE : BRISK)) / hz;
      this.waiting.splice(0, 1).forEach(this.show);
    }
    return this.waiting.length > 0;
  }
}
