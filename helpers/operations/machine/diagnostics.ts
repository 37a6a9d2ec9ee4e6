import { existsSync, readFileSync } from 'node:fs';
import { machine } from 'node:os';
import type { DiagnosticsResult } from '../../base/contracts/evidence.ts';
import type { EmptyRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { seerVersion } from '../../base/install.ts';
import { findProgram } from '../../base/program.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { schemaErrors } from '../../base/validate.ts';
import { platformOf } from '../../desktop/registry.ts';

const MACOS_VERSION_FILE = '/System/Library/CoreServices/SystemVersion.plist';

/** Facts that are safe to paste anywhere: it looks at no window, and gives no path, user or host. */
export async function diagnostics(session: Session, request: EmptyRequest): Promise<DiagnosticsResult> {
  checkRequest('empty', request);
  const { deno, node } = process.versions;
  const tool = (name: string): { available: boolean } => ({ available: findProgram(session, name) !== null });
  return {
    ...envelope('diagnostics', 'pass'),
    seer_version: seerVersion(),
    diagnostics: {
      platform: { value: platformOf(session), macos_release: macosRelease(), architecture: machine() || null },
      python: { version: deno ?? node, implementation: deno ? 'Deno' : 'Node.js' },
      dependencies: {
        pillow: await builtIn(readsItsOwnImage),
        mcp: await builtIn(async () => {
          const [{ Server }, types] = await Promise.all([
            import('@modelcontextprotocol/sdk/server/index.js'),
            import('@modelcontextprotocol/sdk/types.js'),
          ]);
          return Boolean(Server && types.JSONRPCMessageSchema);
        }),
        jsonschema: await builtIn(async () => schemaErrors('error', {}).length > 0),
      },
      tools: { ffmpeg: tool('ffmpeg'), ffprobe: tool('ffprobe') },
    },
  };
}

/** Each part is tried, so that a damaged installation shows. Damage can throw anything, so any error is the answer. */
async function builtIn(works: () => Promise<boolean>): Promise<{ available: boolean; version: null }> {
  return { available: await works().catch(() => false), version: null };
}

async function readsItsOwnImage(): Promise<boolean> {
  const [{ encodePng }, { decodeImage }] = await Promise.all([
    import('../../core/image/png-encode.ts'),
    import('../../core/image/decode.ts'),
  ]);
  const data = Uint8Array.of(1, 2, 3, 4);
  const decoded = await decodeImage(await encodePng({ width: 1, height: 1, data }), 'a sample');
  return Buffer.compare(decoded.data, data) === 0;
}

function macosRelease(): string | null {
  const plist = existsSync(MACOS_VERSION_FILE) ? readFileSync(MACOS_VERSION_FILE, 'utf8') : '';
  return /<key>ProductVersion<\/key>\s*<string>([\d.]+)</.exec(plist)?.[1] ?? null;
}
