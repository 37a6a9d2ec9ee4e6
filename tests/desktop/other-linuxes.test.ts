import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { installCommand } from '../../helpers/desktop/common/packages.ts';
import { expectExit, SEER, seer, tempDir } from '../support/cli.ts';

test("a hint names the system's own package manager and packages", () => {
  const apt = 'apt-get install xvfb tesseract-ocr-chi-sim';
  const dnf = 'sudo dnf install xorg-x11-server-Xvfb tesseract-langpack-chi_sim';
  const pacman = 'sudo pacman -S --needed xorg-server-xvfb tesseract-data-chi_sim';
  const zypper = 'sudo zypper install xorg-x11-server-Xvfb tesseract-ocr-traineddata-chi_sim';
  for (const [osRelease, command] of [
    ['ID=ubuntu\nID_LIKE=debian', `sudo ${apt}`],
    ['ID=linuxmint\nID_LIKE=ubuntu', `sudo ${apt}`],
    ['VERSION_ID=44\nID=fedora\nVARIANT_ID=arch', dnf],
    ['ID="rocky"\nID_LIKE="rhel centos fedora"', dnf],
    ['ID=arch', pacman],
    ["ID='endeavouros'\r\nID_LIKE='arch'\r\n", pacman],
    ['ID="opensuse-tumbleweed"\nID_LIKE="opensuse suse"', zypper],
    ['ID=nixos\n# ID=debian', `your system's equivalent of Debian's "${apt}"`],
    ['', `your system's equivalent of Debian's "${apt}"`],
  ])
    assert.equal(installCommand(['Xvfb', { language: 'chi_sim' }], osRelease), command, osRelease);
});

/** A data folder in which the accessibility bus's launcher is this program. */
function dataWithLauncher(program) {
  const data = tempDir();
  mkdirSync(join(data, 'dbus-1/services'), { recursive: true });
  writeFileSync(
    join(data, 'dbus-1/services/org.a11y.Bus.service'),
    `[D-BUS Service]\nName=org.a11y.Bus\nExec=${program}\n`,
  );
  return data;
}

test('a private desktop has elements where its buses can start nothing, as under SELinux', async () => {
  // The bus prefers this folder, in which Seer does not look.
  const env = { XDG_DATA_HOME: dataWithLauncher('/bin/false') };
  const script = `for pid in $(pgrep at-spi); do
      grep -qsz "^SEER_DESKTOP=$SEER_DESKTOP$" /proc/$pid/environ && ! grep -qz ^DBUS_STARTER /proc/$pid/environ && cat /proc/$pid/comm
    done | sort >&2
    "$0" look -- zenity --info --text Hello`;
  const result = await seer(['run', '--', 'sh', '-c', script, SEER], { env });
  assert.match(JSON.stringify(expectExit(result, 0)), /label \\"Hello\\"/);
  assert.match(result.stderr, /^at-spi-bus-laun\nat-spi2-registr$/m);
});

test('where the launcher fails, the desktop starts all the same, and doctor names the package', async () => {
  const env = { XDG_DATA_DIRS: `${dataWithLauncher('/bin/false')}:/usr/share` };
  assert.match((await seer(['run', '--', SEER, 'doctor'], { env })).stdout, /install at-spi2-core/);
});
