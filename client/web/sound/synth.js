// A small figure for each kind of cue, played in a game's voice.

/** Five notes, of which any sound well together. */
const [MAJOR, MINOR] = [
  [0, 2, 4, 7, 9],
  [0, 3, 5, 7, 10],
];
const MOST_NOTES = 16;
const BEAT = 0.075;

/**
 * `notes` are steps of the scale, a beat apart. `ring` stretches them, and `gain` is out of 1. One
 * that `walks` starts on the next of those steps each time, so that it doesn't wear.
 * @type {Record<string, {notes: number[], gain: number, ring?: number, beats?: number,
 *   walks?: number[], slides?: boolean, hiss?: number}>}
 */
const FIGURES = {
  move: { notes: [-2], gain: 0.3, walks: [0, -1, -2, -3], slides: true },
  shot: { notes: [8], gain: 0.16, ring: 0.7, walks: [0, 1, 0, -1], slides: true },
  score: { notes: [2, 5], gain: 0.45, walks: [0, 1, 2, 1, 3, 2, 4, 2], hiss: 0.5 },
  danger: { notes: [4, 3, 4], gain: 0.3, ring: 0.6 },
  appear: { notes: [7, 10, 7], gain: 0.3, beats: 1.2 },
  pickup: { notes: [3, 6, 9], gain: 0.5, ring: 0.8, beats: 0.6 },
  bonus: { notes: [5, 7, 8, 10], gain: 0.5 },
  level: { notes: [0, 2, 3, 5, 8], gain: 0.5, beats: 1.4 },
  hit: { notes: [1, -2], gain: 0.7, ring: 2, hiss: 1 },
  out: { notes: [3, 1, 0, -2], gain: 0.5, ring: 2, beats: 2 },
  back: { notes: [-2, 0, 1, 3], gain: 0.5, ring: 1.5, beats: 1.4 },
  lead: { notes: [5, 8], gain: 0.4, ring: 1.5, beats: 2 },
  win: { notes: [0, 3, 5, 7, 10], gain: 0.6, ring: 2.5, beats: 1.6 },
  call: { notes: [3, 5, 8, 5, 8], gain: 1, beats: 2 },
};

export class Synth {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    this.out = new GainNode(context, { gain: 0.3 });
    this.out
      .connect(new BiquadFilterNode(context, { frequency: 2600, Q: 0 }))
      .connect(new DynamicsCompressorNode(context, { threshold: -12 }))
      .connect(context.destination);
    this.hiss = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    this.hiss.getChannelData(0).forEach((_, i, all) => (all[i] = Math.random() * 2 - 1));
    /** @type {number[]} when each note that is sounding will end */
    this.ends = [];
    /** @type {Record<string, number>} */
    this.played = {};
  }

  /**
   * A figure that there is no room for is left out, and a quiet one is the first to be.
   * @param {string} kind @param {Voice} voice @param {number} volume
   */
  play(kind, voice, volume, now = this.context.currentTime) {
    if (!Object.hasOwn(FIGURES, kind)) return;
    const { notes, gain, ring = 1, beats = 1, walks = [0], slides, hiss = 0 } = FIGURES[kind];
    const level = gain * volume;
    this.ends = this.ends.filter((end) => end > now);
    const room = level < 0.3 ? MOST_NOTES / 2 : MOST_NOTES;
    if (this.ends.length + notes.length > room && kind !== "call") return;
    const from = walks[(this.played[kind] = (this.played[kind] ?? -1) + 1) % walks.length];
    const seconds = (ring * voice.note_ms) / 1000;
    const scale = voice.minor ? MINOR : MAJOR;
    const bright = voice.wave === "square" || voice.wave === "sawtooth";
    notes.forEach((note, i) => {
      const octave = Math.floor((from + note) / 5);
      const frequency = voice.pitch * 2 ** (octave + scale[from + note - 5 * octave] / 12);
      const tone = new OscillatorNode(this.context, { type: voice.wave, frequency });
      const at = now + i * beats * BEAT;
      const bent = frequency * 2 ** ((slides ? voice.slide : 0) / 12);
      tone.frequency.setValueAtTime(frequency, at).exponentialRampToValueAtTime(bent, at + seconds);
      this.sound(tone, bright ? level * 0.6 : level, at, seconds);
    });
    if (hiss * voice.noise === 0) return;
    const burst = new AudioBufferSourceNode(this.context, { buffer: this.hiss, playbackRate: 0.2 });
    this.sound(burst, (level * hiss * voice.noise) / 100, now, 2 * seconds);
  }

  /**
   * @param {AudioScheduledSourceNode} source @param {number} level @param {number} at
   * @param {number} seconds
   */
  sound(source, level, at, seconds) {
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(level, at + 0.006)
      .exponentialRampToValueAtTime(level / 100, at + seconds);
    source.connect(envelope).connect(this.out);
    source.onended = () => envelope.disconnect();
    source.start(at);
    source.stop(at + seconds);
    this.ends.push(at + seconds);
  }
}
