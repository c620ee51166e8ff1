// The quiet sound for a new post: one soft note that fades.
const SECONDS = 0.5;
let audio;

export function play() {
  audio ??= new AudioContext();
  audio.resume();
  const note = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.05, audio.currentTime).exponentialRampToValueAtTime(0.0001, audio.currentTime + SECONDS);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + SECONDS);
}
