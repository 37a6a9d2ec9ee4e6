// Records what an app answers about its front window and its popups, on the desktop that this is run in:
//   node --import tsx tests/atspi/record.ts NAME
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { withBus } from '../../helpers/desktop/atspi/lines.ts';
import { connect } from '../../helpers/desktop/x11/connection.ts';
import { busHints } from '../../helpers/desktop/x11/reader.ts';
import { listWindows, locate } from '../../helpers/desktop/x11/windows.ts';
import { busOf, readTree, recordingPath } from './replay.ts';

const x = await connect(process.env);
const { windows, popups } = await listWindows(x);
const target = { window: windows[0], surface: (await locate(x, windows[0].id)).surface };
const answers = {};
popups.reverse();
await withBus(await busHints(x, process.env), undefined, async (real) => {
  const bus = busOf(async (question, ask) => (answers[question] = await ask(real)));
  for (const live of [undefined, 'all']) await readTree(bus, target, { popups, live });
});
writeFileSync(recordingPath(process.argv[2]), gzipSync(JSON.stringify({ target, popups, answers }), { level: 9 }));
x.close();
