// A chime. A browser makes no sound until the person has asked for it, so a bell starts silent.

const HERTZ = [880, 660, 880, 660];
const NOTE_SECONDS = 0.25;

export class Bell {
  /** @type {AudioContext | undefined} */
  #audio;

  /** @param {boolean} on must be set from a tap */
  turn(on) {
    void this.#audio?.close();
    this.#audio = on ? new AudioContext() : undefined;
    this.ring();
  }

  ring() {
    const audio = this.#audio;
    if (!audio) return;
    void audio.resume();
    navigator.vibrate?.([200, 100, 200]);
    for (const [place, frequency] of HERTZ.entries()) {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.01, start + NOTE_SECONDS);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + NOTE_SECONDS);
    }
  }
}
