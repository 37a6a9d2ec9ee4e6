import { SeerError } from '../../base/errors.ts';

/** Tesseract's names that are not ISO 639 codes, which Intl reads by itself. */
const TESSERACT_NAMES: Record<string, string> = { 'chi-sim': 'zh-Hans', 'chi-tra': 'zh-Hant' };

/** Turns "eng", "en", "en_GB" and the like into the tags that this Mac's Vision lists, in the user's order. */
export function visionLanguages(typed: readonly string[], supported: readonly string[]): string[] {
  const tags = typed.map((name) => {
    const wanted = writtenLanguage(name);
    const exact = supported.find((tag) => tag.toLowerCase() === name.toLowerCase());
    const tag = exact ?? supported.find((candidate) => wanted !== null && writtenLanguage(candidate) === wanted);
    if (tag) return tag;
    throw new SeerError('dependency_missing', `text recognition on this Mac has no language ${JSON.stringify(name)}`, {
      nextAction: `Pass --lang with one of: ${supported.join(', ')}. Newer versions of macOS read more.`,
    });
  });
  return [...new Set(tags)];
}

/** The language and its script, without the region; null for what is no language tag. */
function writtenLanguage(name: string): string | null {
  const tag = name.trim().toLowerCase().replaceAll('_', '-');
  try {
    const { language, script } = new Intl.Locale(TESSERACT_NAMES[tag] ?? tag).maximize();
    return `${language}-${script}`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return null;
  }
}
