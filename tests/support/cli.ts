import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SEER = join(ROOT, 'scripts/seer');

/** For a run that adds nothing to coverage, which costs a short command half as much again. */
export const UNCOUNTED = { NODE_V8_COVERAGE: '' };

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'seer-test-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

export function tempDir() {
  return mkdtempSync(join(scratch, 't'));
}

const FONTS = process.platform === 'linux' ? { FONTCONFIG_FILE: join(ROOT, 'tests/support/fonts.conf') } : {};

/** The developer's own desktop, fonts and Seer settings never reach a test. */
export function cleanEnv(extra = {}) {
  const personal = /^(SEE[RN]_|DISPLAY$|WAYLAND_|XDG_SESSION|XAUTHORITY|DBUS_|AT_SPI|NODE_TEST|NODE_EXTRA_CA)/;
  const kept = Object.entries(process.env).filter(([name]) => !personal.test(name));
  return { ...Object.fromEntries(kept), ...FONTS, ...extra };
}

const counted = new Set();

/** A command that this file has already run with the same flags adds little to coverage, and runs as it is shipped. */
function coverageFor(program, args) {
  const key = String([program, args[0], ...args.filter((word) => /^--\w/.test(word))]);
  return counted.has(key) ? UNCOUNTED : counted.add(key) && {};
}

/** Starts a program; `done` resolves to { code, signal, stdout, stderr, json }. Options: cwd, env, input. */
export function start(program, args, { cwd = tempDir(), env = {}, input = '', ...rest } = {}) {
  const child = spawn(program, args.map(String), {
    cwd,
    env: cleanEnv({ ...env, ...coverageFor(program, args) }),
    ...rest,
  });
  const stdout = [];
  const stderr = [];
  child.stdout.on('data', (chunk) => stdout.push(chunk));
  child.stderr.on('data', (chunk) => stderr.push(chunk));
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) =>
      resolve({
        code,
        signal,
        bytes: Buffer.concat(stdout),
        stdout: Buffer.concat(stdout).toString(),
        stderr: Buffer.concat(stderr).toString(),
        get json() {
          return JSON.parse(this.stdout);
        },
      }),
    );
  });
  return { child, done };
}

export function run(program, args, options = {}) {
  return start(program, args, options).done;
}

export function seer(args, options = {}) {
  return run(SEER, args, options);
}

/** Runs one of scripts/ by its own name. */
export function script(name, args, options = {}) {
  return run(join(ROOT, 'scripts', name), args, options);
}

/** Asserts the exit code, showing the output if it differs, and returns the JSON. */
export function expectExit(result, code) {
  assert.equal(result.code, code, `exit ${result.code}\n${result.stdout.slice(0, 3000)}\n${result.stderr}`);
  return result.json;
}

/** Asserts an error envelope with this code and message, and returns it. */
export function expectError(result, code, message = /./) {
  const json = expectExit(result, 2);
  assert.equal(json.error.code, code, json.error.message);
  assert.match(json.error.message, message);
  assert.match(result.stderr, /^error: /m);
  return json;
}

/** Polls until `probe` gives something truthy, and returns it. */
export async function eventually(probe, what, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    assert.ok(Date.now() < deadline, `timed out waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
