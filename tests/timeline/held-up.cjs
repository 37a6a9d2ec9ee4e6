// Holds Seer up just after it has sent a press, as a busy machine can.
const { Socket } = require('node:net');

const FAKE_INPUT = 2;
const BUTTON_PRESS = 4;
const { uncork } = Socket.prototype;

Socket.prototype.uncork = function () {
  const presses = this.writableBuffer.some(({ chunk }) => chunk[1] === FAKE_INPUT && chunk[4] === BUTTON_PRESS);
  uncork.call(this);
  if (presses) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
};
