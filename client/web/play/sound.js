// Short tones, off unless asked for. Every move sounds alike, right or wrong.
import { preferences } from "../site/preferences.js";

const NOTES_HZ = { move: [440], start: [523, 784], finish: [523, 659, 784, 1047] };

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof NOTES_HZ} name */
export function sound(name) {
  if (!preferences.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES_HZ[name].entries()) {
    const at = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.08, at).exponentialRampToValueAtTime(0.001, at + 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.12);
  }
}
