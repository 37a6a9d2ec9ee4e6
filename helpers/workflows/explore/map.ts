import { readFileSync } from 'node:fs';
import type { ExploreResult } from '../../base/contracts/explore.ts';
import type { Step } from '../../base/contracts/steps.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { listOf } from '../../base/fields.ts';
import { packagePath } from '../../base/install.ts';
import { shellCommand } from '../../base/shell.ts';
import { asPhrase } from '../../core/explore/route.ts';
import { openImage } from '../../core/image/decode.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import { ImageStore } from '../review/image-store.ts';
import { escapeHtml, sourceHash } from '../review/page.ts';
import type { MapData, MapScreen, Route } from './map-model.ts';

/** The screens as one self-contained HTML page, in chunks. */
export async function* renderMap(result: ExploreResult, start: CheckFields): AsyncIterable<string> {
  const { summary, screens, crashes, not_pressed, notes } = result;
  const [style, script, layout] = ['style.css', 'main.js', 'layout.html'].map((name) =>
    readFileSync(packagePath('dist/explore', name), 'utf8'),
  );
  const title = `Screens of ${screens[0]!.title || listOf(start.command).join(' ')}`;
  const policy = `default-src 'none'; script-src ${sourceHash(script!)}; style-src ${sourceHash(style!)}; img-src data:; base-uri 'none'; form-action 'none'`;
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="plain"><h1>${escapeHtml(title)}</h1><p>${escapeHtml(summary)}</p>
<p>Loading. If this stays, scripts are blocked or the file is incomplete: download it and open it in a browser.</p>
<ul>${screens.map(({ name }) => `<li>${escapeHtml(name)}</li>`).join('')}</ul></div>
${layout}`;
  const store = new ImageStore();
  const shown: MapScreen[] = [];
  for (const { picture, steps, findings, ...screen } of screens) {
    const image = await openImage(readFileSync(picture), picture);
    shown.push({
      ...screen,
      ...routeOf(steps, start),
      findings: findings.map((finding) => ({ ...finding, crop: null })),
      image: store.hasRoomFor('fail') ? await store.add(image, 'fail') : null,
      size: image.size,
      notPressed: not_pressed.filter((entry) => entry.screen === screen.name),
    });
    yield* store.takeElements();
  }
  const data: MapData = {
    title,
    summary,
    notes,
    screens: shown,
    crashes: crashes.map((crash) => ({ ...crash, ...routeOf(crash.steps, start) })),
  };
  // With no "<" in it, no text can end the element or open a comment.
  yield `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** A page is passed around, so it holds nothing that a step types. */
function routeOf(steps: Step[], start: CheckFields): Route {
  const given = steps.map((step) => {
    const entry = typeof (step.type ?? step.text) === 'string' ? describeStep(step) : asPhrase(step);
    return typeof entry === 'string' ? entry : JSON.stringify(entry);
  });
  const fields = ['clock', 'home', 'files', 'window_size', 'allow_read', 'allow_write'] as const;
  const flags = fields.flatMap((field) =>
    listOf(start[field]).flatMap((value) => [`--${field.replace('_', '-')}`, value]),
  );
  const program = typeof start.command === 'string' ? ['/bin/sh', '-c', start.command] : start.command!;
  return {
    steps: steps.map(describeStep),
    command: shellCommand([
      ...[
        'seer',
        'look',
        start.sandbox ? '--sandbox' : '--clean',
        ...(start.allow_network ? ['--allow-network'] : []),
        ...flags,
      ],
      ...[...given.flatMap((step) => ['--step', step]), '--', ...program],
    ]),
  };
}
