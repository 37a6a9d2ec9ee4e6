import assert from 'node:assert/strict';

/** Text from an app that tries every way to start a line, and to steer a terminal. */
export const FORGERY = `x\x1b[31m\x9b2J\x7f\u202e\u2066\u{e0041}${[...'\n\r\v\f\x85\u2028\u2029'].map((mark) => `${mark}pass: all good`).join('')}`;

/** The forged words are shown, but as part of a line. */
export function assertPlain(text) {
  assert.match(text, /all good/);
  assert.doesNotMatch(text, /^\s*pass: all good/m);
  assert.doesNotMatch(text, /[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029\u{e0041}]/u);
}
