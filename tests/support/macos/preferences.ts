// cfprefsd and `defaults`. A domain is a file of KEY=VALUE lines in the user's real home, whatever HOME says.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const homeOf = (folder: string) => join(folder, 'ann');
const fileOf = (folder, domain) => join(homeOf(folder), 'Library/Preferences', `${domain}.plist`);

export function readPreferences(folder: string, domain: string): Record<string, string> {
  const lines = existsSync(fileOf(folder, domain)) ? readFileSync(fileOf(folder, domain), 'utf8').split('\n') : [];
  return Object.fromEntries(lines.filter((line) => line.includes('=')).map((line) => line.split('=')));
}

export function setPreference(folder: string, domain: string, key: string, value: unknown) {
  const all = Object.entries({ ...readPreferences(folder, domain), [key]: value });
  mkdirSync(dirname(fileOf(folder, domain)), { recursive: true });
  writeFileSync(fileOf(folder, domain), all.map((pair) => `${pair.join('=')}\n`).join(''));
}

/** A domain that is not there exports as an empty one, and importing merges. A file "defaults.refuses" names a verb that fails. */
export const DEFAULTS_PROGRAM = `#!/bin/sh
file="\${0%/bin/defaults}/ann/Library/Preferences/$2.plist"
[ "$1" != "$(cat "$0.refuses" 2>/dev/null)" ] || { echo "Could not $1 domain $2" >&2; exit 1; }
case "$1 $# $3" in
  'export 3 -') echo '<plist>'; [ ! -e "$file" ] || grep = "$file" | sort ;;
  'import 3 '*) grep = "$3" >>"$file"; true ;;
  'read 3 '*) grep "^$3=" "$file" | cut -d= -f2 | grep . ;;
  'delete 2 ') rm "$file" ;;
  *) exit 255 ;;
esac`;
