import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from '../suite/support.ts';
import { expectError } from '../support/cli.ts';
import { repository } from './support.ts';

const adviceOf = (result, code, message) => expectError(result, code, message).recovery.next_action;

/** What a line prints as the build of one side, which it then fails. */
async function printedIn(here, side, ...flags) {
  const line = `sh build.sh; test "$(cat side)" != ${side}`;
  const result = await here.inProcess('diff', ...flags, '--prepare', line, '--', 'true');
  const { error } = expectError(result, 'prepare_failed', side === 'base' ? /^the base \(/ : /^the working tree/);
  return error.message.split('its last output:\n')[1];
}

function branch(build, files = {}) {
  const here = repository({ side: 'base', 'build.sh': build, ...files });
  here.sh('git checkout -qb work; echo head > side');
  return here;
}

test('the base is where the branch parted, and the working tree has its uncommitted and new files', async () => {
  const here = branch('cat text; git ls-files | xargs; git describe --dirty', { text: 'old\n', gone: '' });
  here.sh(`git tag -am one v1; git commit -qam work; git checkout -q main; echo later > text; git commit -qam later
    git checkout -q work; echo edited > text; rm gone; touch new; mkdir out; touch out/ignored`);
  assert.equal(await printedIn(here, 'head', 'main'), 'edited\n.gitignore build.sh new side text\nv1-dirty');
  assert.equal(await printedIn(here, 'base', 'main'), 'old\n.gitignore build.sh gone side text\nv1-dirty');
});

test('a build keeps its products, until a source goes or another command builds', async () => {
  const here = branch('mkdir -p out; touch "out/$(cat next)"; ls out | xargs', { next: 'a', spare: '' });
  assert.equal(await printedIn(here, 'head', 'main'), 'a');
  here.write('next', 'b');
  assert.equal(await printedIn(here, 'head', 'main'), 'a b');
  here.sh('rm spare');
  assert.equal(await printedIn(here, 'head', 'main'), 'b');
  // Were the old product still there, it would run in place of the edited source.
  assert.match(adviceOf(await here.inProcess('diff', 'main', '--', 'out/b'), 'prepare_failed'), /--prepare/);
});

test('an ignored folder is named when a build lacks it, and --copy gives it to both sides', async () => {
  const here = branch('cat out/tool');
  here.write('out/tool', 'fetched');
  const lacking = await here.inProcess('diff', 'main', '--prepare', 'sh build.sh', '--', 'true');
  assert.match(adviceOf(lacking, 'prepare_failed'), /lack what git ignores: out\..*--copy PATH/);
  assert.equal(await printedIn(here, 'base', 'main', '--copy', 'out'), 'fetched');
});

test('each side has its own commit of a submodule, and a missing one says how to fetch it', async () => {
  const library = repository({ version: 'one' });
  const here = repository({ side: 'base', 'build.sh': 'cat lib/version' });
  here.sh(`git -c protocol.file.allow=always submodule -q add ${library.cwd} lib; git commit -qm lib
    echo head > side; cd lib; echo two > version; git commit -qam two`);
  assert.equal(await printedIn(here, 'base', 'main'), 'one');
  assert.equal(await printedIn(here, 'head', 'main'), 'two');
  here.sh(`git update-index --cacheinfo 160000,${'1'.repeat(40)},lib; git commit -qm lost`);
  const advice = adviceOf(await here.inProcess('diff', 'main', '--', 'true'), 'base_unavailable', /submodule "lib"/);
  assert.match(advice, /git -C .*lib' fetch origin 1{40}/);
});

test('a base that git cannot give says what to do', async () => {
  const origin = repository({ a: '1' });
  origin.sh(
    'git checkout -qb work; git commit -qm b --allow-empty; git checkout -q main; git commit -qm c --allow-empty',
  );
  const refused = async (here, ref) => adviceOf(await here.inProcess('diff', ref, '--', 'true'), 'base_unavailable');
  assert.match(await refused(origin, 'mian'), /git branch --all/);
  assert.match(await refused(project(), 'main'), /in a git repository, or .* --base-dir/);
  const clone = project();
  origin.sh(`git clone -q --depth 1 --no-single-branch --branch work file://${origin.cwd} ${clone.cwd}`);
  assert.equal(await refused(clone, 'main'), 'Use "origin/main".');
  assert.match(await refused(clone, 'origin/main'), /--unshallow.*fetch-depth: 0/);
});

test("a command that names the working tree's files, or a base that is the working tree, is refused", async () => {
  const here = repository({ 'app.py': '' });
  const absolute = await here.inProcess('diff', 'main', '--', 'python3', here.path('app.py'));
  assert.equal(adviceOf(absolute, 'same_files'), 'Give it as a relative path: "./app.py".');
  expectError(await here.inProcess('diff', '--base-dir', '.', '--', 'true'), 'same_files', /the working tree itself/);
});

test('a mistake in the flags is told before anything is built or replaced', async () => {
  const here = repository({ 'README.md': 'Mine' });
  for (const [flags, message] of [
    [[], /REF|--base-dir/],
    [['main', '--base-dir', '..'], /--base-dir/],
    [['--base-dir', 'nowhere'], /is not a folder/],
    [['main', '--depth', '2'], /--depth goes with --explore/],
    [['main', '--explore', '--wait-text', 'Ready'], /--wait-text does not go with --explore/],
    [['main', '--picture-url', 'x'], /goes with --markdown/],
    [['main', '--copy', '..'], /--copy must name something inside/],
  ])
    expectError(
      await here.inProcess('diff', ...flags, '--prepare', 'false', '--', 'true'),
      'invalid_arguments',
      message,
    );
  expectError(await here.inProcess('diff', 'main'), 'invalid_arguments', /no seer.suite.json here/);
  assert.equal((await here.inProcess('diff', 'main', '--markdown', 'README.md', '--', 'true')).code, 2);
  assert.equal(here.read('README.md'), 'Mine');
});
