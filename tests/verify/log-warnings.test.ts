import assert from 'node:assert/strict';
import { test } from 'node:test';
import { logWarnings } from '../../helpers/operations/verify/warnings.ts';

const warningsOf = (...lines) => logWarnings(Buffer.from(lines.join('\n')));

test("a warning quotes a message that stands on the line after its logger's", () => {
  const heading = '2030-01-15 10:00:00,123 CRITICAL Gtk: ';
  assert.deepEqual(warningsOf(heading, '', '(app:41): Gtk-\x1b[1;35mCRITICAL\x1b[0m **: 10:00:00.123: no such row'), [
    "The app's log has a critical message: CRITICAL Gtk: Gtk-CRITICAL **: no such row",
  ]);
  assert.deepEqual(warningsOf(heading, '(app:41): Gtk-CRITICAL **: atk_object_ref_state_set: assertion failed'), []);
});
